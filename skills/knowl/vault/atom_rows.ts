/** Writing the vault's rows for one atom file. */

import type { Database } from "../../../lib/sqlite.ts";
import type { Atom, AtomProblem } from "../atoms/atom.ts";
import { identityOf } from "../atoms/fields.ts";
import { ANY_GLOB, citationsOf, isGlob } from "../evidence/citations.ts";
import { recordedOf } from "../evidence/depends_on.ts";
import { targetOf } from "../evidence/locator.ts";
import { indexedText } from "../search/terms.ts";

/** What reading a file gave. Without `parsed` only its stamp is new. */
export interface FileReading {
  file: string;
  stamp: string;
  hash: string;
  parsed?: Atom | AtomProblem;
}

export function recordReading(db: Database, { file, stamp, hash, parsed }: FileReading): void {
  if (!parsed) {
    return db.run("UPDATE atom_files SET stamp = ? WHERE file = ? AND hash = ?", stamp, file, hash);
  }
  forgetFile(db, file);
  const atom = "id" in parsed ? parsed : undefined;
  const [{ key }] = db.all<{ key: number }>(
    "INSERT INTO atom_files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING key",
    file,
    stamp,
    hash,
    atom?.id ?? null,
    atom ? identityOf(atom) : null,
    Number(atom?.status === "active"),
    atom ? null : JSON.stringify(parsed),
  );
  if (!atom) return;
  db.run("INSERT INTO atoms VALUES (?, ?)", key, JSON.stringify(atom));
  if (atom.status !== "active") return;
  for (const target of mentionsOf(atom)) db.run("INSERT INTO mentions VALUES (?, ?)", key, target);
  db.run(
    "INSERT INTO atom_search (rowid, title, body, tags, code) VALUES (?, ?, ?, ?, ?)",
    key,
    indexedText([atom.title]),
    indexedText([atom.content, atom.reasoning ?? "", ...atom.alternatives]),
    indexedText(atom.tags),
    indexedText([
      ...atom.affectedPaths,
      ...atom.evidence.map(({ locator }) => locator.replace("symbol://", "")),
    ]),
  );
}

export function forgetFile(db: Database, file: string): void {
  const [row] = db.all<{ key: number }>(
    "DELETE FROM atom_files WHERE file = ? RETURNING key",
    file,
  );
  if (!row) return;
  db.run("DELETE FROM atoms WHERE key = ?", row.key);
  db.run("DELETE FROM settled_atoms WHERE key = ?", row.key);
  db.run("DELETE FROM mentions WHERE key = ?", row.key);
  db.run("DELETE FROM atom_search WHERE rowid = ?", row.key);
}

/**
 * What an atom can be found by. Fingerprints find evidence at the place it moved to, and `uses:PATH`
 * the evidence that depends on a file.
 */
function mentionsOf(atom: Atom): Set<string> {
  const mentions = new Set<string>();
  for (const { path } of citationsOf(atom)) {
    mentions.add(path);
    if (isGlob(path)) mentions.add(ANY_GLOB);
  }
  for (const evidence of atom.evidence) {
    mentions.add(targetOf(evidence)?.path ?? evidence.locator);
    for (const { path } of recordedOf(evidence)) mentions.add(`uses:${path}`);
    const likeness = evidence.body ?? evidence.fingerprint;
    if (likeness) mentions.add(likeness);
  }
  return mentions;
}
