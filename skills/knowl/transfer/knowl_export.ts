/** Importing an export of lorekit or of knowl, keeping ids. */

import { isMapping } from "../../../lib/mapping.ts";
import type { Atom, Evidence } from "../atoms/atom.ts";
import { isSameAtom } from "../atoms/save.ts";
import type { CodeView } from "../code/view.ts";
import { anchorEvidence } from "../evidence/anchor.ts";
import { targetOf } from "../evidence/locator.ts";
import { sha256 } from "../../../lib/hash.ts";
import type { ImportKind, ImportPlan } from "./kind.ts";
import { FORMAT } from "./knowl_jsonl.ts";
import { readRecords } from "./read_records.ts";

export const knowlExport: ImportKind = {
  name: FORMAT,
  description: "a knowl export, which starts with a header line",
  recognises(head): boolean {
    const first: unknown = Array.isArray(head) ? head[0] : head;
    return isMapping(first) && first.type === "header" && first.format === FORMAT;
  },
  async plan(code, input): Promise<ImportPlan> {
    const { atoms, isOurs, skipped } = readRecords(input);
    const plan: ImportPlan = { changes: [], unchanged: 0, skipped };
    const local = new Map(code.store.atoms.catalogue().atoms.map((each) => [each.atom.id, each]));
    for (const given of atoms) {
      const after = isOurs ? given : await withMatchingHashesAnchored(code, given);
      const before = local.get(after.id);
      if (!before || touchedAt(after) > touchedAt(before.atom)) {
        plan.changes.push({ before, after });
      } else if (isSameAtom(before.atom, after)) plan.unchanged++;
      else skipped.push(`${after.id}: the atom here differs and is not older`);
    }
    return plan;
  },
};

function touchedAt({ updatedAt, createdAt }: Atom): number {
  return Date.parse(updatedAt ?? createdAt ?? "") || 0;
}

/**
 * knowl's file hash shows that the file is as it was, so a fingerprint can take its place. Its
 * symbol hash covers a signature only and cannot vouch for a body, so symbols stay unanchored.
 */
async function withMatchingHashesAnchored(code: CodeView, atom: Atom): Promise<Atom> {
  const evidence: Evidence[] = [];
  for (const given of atom.evidence) {
    evidence.push(matchesItsHash(code, given) ? await anchorEvidence(code, given) : given);
  }
  return { ...atom, evidence };
}

function matchesItsHash(code: CodeView, evidence: Evidence): boolean {
  if (evidence.type !== "file" || evidence.contentHash === undefined) return false;
  const { path } = targetOf(evidence)!;
  const file = code.files.at(path);
  if (!file || "problem" in file) return false;
  // The export may come from a checkout with other line ends.
  const bytes = Deno.readFileSync(`${code.store.root}/${path}`);
  const unix = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  return [bytes, unix, unix.replaceAll("\n", "\r\n")]
    .some((content) => sha256(content) === evidence.contentHash);
}
