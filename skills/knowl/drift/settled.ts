/**
 * Sparing `pr` the atoms that it has nothing to say about. Evidence that is neither stale nor moved
 * stays so while its atom and its files are as they were, so the vault notes those files' hashes.
 */

import type { StoredAtom } from "../atoms/atom.ts";
import { outlineKey } from "../code/outline_cache.ts";
import type { CodeView } from "../code/view.ts";
import type { CheckedEvidence } from "../evidence/check.ts";
import { ANY_GLOB, selfAndFolders } from "../evidence/citations.ts";
import { lacksRecord, recordedOf } from "../evidence/depends_on.ts";
import { targetOf } from "../evidence/locator.ts";

/** Stands in for the files of an atom that has none. */
const NO_FILE = "";

/** The active atoms that are not settled, or that mention one of the paths that may have changed. */
export function atomsToCheck(code: CodeView, suspects: Iterable<string>): StoredAtom[] {
  const { atoms, vault } = code.store;
  const outdated = vault.db.all<{ path: string; state: string }>(
    "SELECT DISTINCT path, state FROM settled_atoms",
  ).filter(({ path, state }) => state !== stateOf(code, path));
  const paths = [...suspects];
  return atoms.where(
    `active AND (key NOT IN (SELECT key FROM settled_atoms) OR key IN (
       SELECT settled.key FROM json_each(?1) AS outdated CROSS JOIN settled_atoms AS settled
         ON settled.path = outdated.value ->> 'path' AND settled.state = outdated.value ->> 'state'
       UNION SELECT key FROM mentions WHERE target IN (SELECT value FROM json_each(?2))
       UNION SELECT mentions.key FROM json_each(?3) CROSS JOIN mentions
         ON target > value || '/' AND target < value || '0'))`,
    JSON.stringify(outdated),
    JSON.stringify([ANY_GLOB, ".", ...new Set(paths.flatMap(selfAndFolders))]),
    JSON.stringify(paths),
  );
}

/** Notes which of these atoms are settled now, given the verdicts on their evidence and those with a dead path. */
export function noteSettled(
  code: CodeView,
  atoms: readonly StoredAtom[],
  { checks, unwatched }: { checks: readonly CheckedEvidence[][]; unwatched: ReadonlySet<string> },
): void {
  const { db } = code.store.vault;
  // By hash as well, since another process may have indexed a newer version of the atom meanwhile.
  const keyOf = "SELECT key FROM atom_files WHERE file = ? AND hash = ?";
  db.transaction(() => {
    for (const [index, { atom, file, hash }] of atoms.entries()) {
      const key = db.get<{ key: number }>(keyOf, file, hash)?.key;
      if (key === undefined) continue;
      db.run("DELETE FROM settled_atoms WHERE key = ?", key);
      const isOpen = checks[index].some(({ state }) => state === "stale" || state === "moved");
      if (isOpen || unwatched.has(atom.id) || atom.evidence.some(lacksRecord)) continue;
      const targets = atom.evidence.flatMap((it) => [targetOf(it) ?? [], recordedOf(it)].flat());
      const paths = new Set(targets.map(({ path }) => path));
      for (const path of paths.size > 0 ? paths : [NO_FILE]) {
        db.run("INSERT INTO settled_atoms VALUES (?, ?, ?)", key, path, stateOf(code, path));
      }
    }
  });
}

/** The outline's key holds the fingerprint scheme too, so a new scheme unsettles everything. */
function stateOf(code: CodeView, path: string): string {
  const file = path === NO_FILE ? undefined : code.files.at(path);
  if (!file) return "absent";
  return "hash" in file ? outlineKey(path, file.hash) : file.problem;
}
