/**
 * Reviews that leave an atom's file alone. If two branches both rewrote the file to say that they
 * had seen their own changes under a folder, they would conflict. So each adds a receipt, a file of
 * its own with the buckets that it saw change, and an atom is read with its receipts laid over it.
 */

import { InputError } from "../../../lib/errors.ts";
import { join } from "node:path";
import { MIB, readText } from "../../../lib/files/text.ts";
import { assertConfined, writeAtomic } from "../../../lib/files/write.ts";
import { sha256 } from "../../../lib/hash.ts";
import { entryAt } from "../code/entry.ts";
import type { CodeView } from "../code/view.ts";
import { amended, amendmentOf } from "../evidence/baseline.ts";
import { KNOWL_FOLDER } from "../project.ts";
import type { Atom, Baseline } from "./atom.ts";
import { listOf, name, optional, record, text } from "./readers.ts";

const FOLDER = `${KNOWL_FOLDER}/reviews`;
const FORMAT = "1";

/** The buckets of a cited path that differ from the baseline whose digest is `over`. */
interface Amendment extends Baseline {
  over: string;
}

export interface Receipt {
  reviewedAt: string;
  reason?: string;
  paths: Amendment[];
}

const readReceipt = record<Receipt & { format: string }>({
  format: name,
  reviewedAt: name,
  reason: optional(text),
  paths: listOf(record<Amendment>({ path: name, over: name, state: name })),
});

/** The atom as its reviews leave it. */
export function withReceipts(code: CodeView, atom: Atom): Atom {
  const { root } = code.store;
  const reviewed = code.once("atoms with receipts", () => new Set(namesIn(join(root, FOLDER))));
  if (!reviewed.has(atom.id)) return atom;
  const states = new Map(atom.baselines.map(({ path, state }) => [path, state]));
  let { reviewedAt, reviewReason } = atom;
  for (const receipt of receiptsOf(root, atom.id)) {
    for (const { path, over, state } of receipt.paths) {
      if (over === digestOf(atom, path)) states.set(path, amended(states.get(path), state));
    }
    if (receipt.reviewedAt >= (reviewedAt ?? "")) {
      [reviewedAt, reviewReason] = [receipt.reviewedAt, receipt.reason];
    }
  }
  const baselines = [...states].map(([path, state]) => ({ path, state }));
  return { ...atom, baselines, ...reviewedAt && { reviewedAt }, reviewReason };
}

/** What a receipt must hold for `atom` to have the baselines `now`. */
export function amendmentsFor(code: CodeView, atom: Atom, now: readonly Baseline[]): Amendment[] {
  const { baselines } = withReceipts(code, atom);
  return now.flatMap(({ path, state }) => {
    const known = baselines.find((it) => it.path === path)?.state;
    return known === state
      ? []
      : { path, over: digestOf(atom, path), state: amendmentOf(known, state) };
  });
}

/** Call it within `store.writing`. */
export function saveReceipt(root: string, id: string, receipt: Receipt): void {
  const json = `${JSON.stringify({ format: Number(FORMAT), ...receipt }, null, 2)}\n`;
  // The number keeps a branch's own reviews in order, whatever its clocks said.
  const turn = String(namesIn(join(root, FOLDER, id)).length + 1).padStart(4, "0");
  writeAtomic(join(root, FOLDER, id, `${turn}-${sha256(json, 8)}.json`), json, { within: root });
}

/** The ids of the atoms that have receipts. */
export function idsWithReceipts(root: string): string[] {
  return namesIn(join(root, FOLDER)).filter((id) => entryAt(join(root, FOLDER, id))?.isDirectory);
}

/** Call it within `store.writing`. */
export function removeReceipts(root: string, id: string): void {
  assertConfined(root, join(root, FOLDER, id));
  Deno.removeSync(join(root, FOLDER, id), { recursive: true });
}

/** Oldest first. One that cannot be read vouches for nothing, so its changes are flagged again. */
function receiptsOf(root: string, id: string): Receipt[] {
  return namesIn(join(root, FOLDER, id)).sort().flatMap((file) => {
    try {
      const json = readText(join(root, FOLDER, id, file), { maxBytes: MIB, label: file });
      const receipt = readReceipt(JSON.parse(json), { path: [] });
      return receipt.format === FORMAT ? receipt : [];
    } catch (error) {
      if (error instanceof InputError || error instanceof SyntaxError) return [];
      throw error;
    }
  });
}

/** Once the atom has another baseline for the path, earlier receipts no longer apply to it. */
function digestOf({ baselines }: Atom, path: string): string {
  return sha256(baselines.find((it) => it.path === path)?.state ?? "", 8);
}

function namesIn(folder: string): string[] {
  if (!entryAt(folder)?.isDirectory) return [];
  return [...Deno.readDirSync(folder)].filter(({ isSymlink }) => !isSymlink).map(({ name }) =>
    name
  );
}
