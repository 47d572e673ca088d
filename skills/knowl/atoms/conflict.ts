/** Settling a merge conflict that two reviews left in an atom's file. */

import { InputError } from "../../../lib/errors.ts";
import { withoutAnchor } from "../evidence/anchor.ts";
import type { Store } from "../store.ts";
import type { Atom } from "./atom.ts";
import { conflictLine } from "./fields.ts";
import { readAtomText } from "./files.ts";
import { parseAtom } from "./format.ts";
import { applyEdits } from "./journal.ts";

/** Our side, the common ancestor's if git shows it, and theirs. */
const CONFLICT = /^<{7} .*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7} .*\n?/gm;

/** An atom file with a conflict in it. */
export interface Conflict {
  id: string;
  file: string;
  text: string;
  /** The file with our side of each conflict. Absent if the sides differ in what people wrote. */
  ours?: string;
}

/** The conflicts among the files that cannot be read. */
export async function listConflicts(store: Store): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  for (const { file } of store.atoms.problems()) {
    const read = readAtomText(store.root, file);
    if (!read || !("text" in read) || conflictLine(read.text) === undefined) continue;
    const sides = ["$1", "$2"].map((side) => read.text.replace(CONFLICT, side));
    const [ours, theirs] = await Promise.all(sides.map((text) => parseAtom(text, file)));
    if (!("id" in ours)) continue;
    const agree = "id" in theirs && writtenOf(ours) === writtenOf(theirs);
    conflicts.push({ id: ours.id, file, text: read.text, ours: agree ? sides[0] : undefined });
  }
  return conflicts;
}

/** Keeps our side, whose anchors the review that follows replaces. Call it within `store.writing`. */
export async function settleConflict(
  store: Store,
  { id, file, text, ours }: Conflict,
): Promise<void> {
  if (ours === undefined) {
    throw new InputError(
      `Cannot review "${id}": both branches changed what it says. Resolve the conflict in ${file} first`,
    );
  }
  applyEdits(store.root, [{ file, from: text, to: ours }]);
  await store.atoms.refresh([file]);
}

/** All of an atom but what a review or `pr` computes. */
function writtenOf(atom: Atom): string {
  const computed = [
    "freshness",
    "version",
    "updatedAt",
    "lastDriftAt",
    "reviewedAt",
    "reviewReason",
    "baselines",
  ];
  const evidence = atom.evidence.map((each) => (
    { ...withoutAnchor(each), locator: each.locator.replace(/#L[\dL-]+$/, "#L") }
  ));
  return JSON.stringify(
    Object.entries({ ...atom, evidence }).filter(([key]) => !computed.includes(key)),
  );
}
