/** The vault's vectors: keeping them up with the atoms, and comparing a query with them. */

import { sleep } from "../../../lib/sleep.ts";
import type { Database } from "../../../lib/sqlite.ts";
import type { Atom } from "../atoms/atom.ts";
import { sha256 } from "../../../lib/hash.ts";
import { parseCached } from "../vault/open.ts";
import type { Embed } from "./embedder.ts";
import { passagesOf } from "./passages.ts";
import { modelInUse } from "./setting.ts";

/**
 * A vector is stored as bytes, each a component times this. That takes a quarter of the room, and
 * moves a cosine by about 0.001. With hundreds of components, hardly any is beyond 0.5.
 */
const SCALE = 254;

/** An active atom with the vectors of its passages, end to end. */
export interface EmbeddedAtom {
  key: number;
  id: string;
  category: string;
  imported: number;
  vectors: Int8Array;
}

/** The keys of the active atoms that have no vectors, written knowledge first. */
export function pendingAtoms(db: Database): number[] {
  // Counting is far quicker than the join, and nearly every query ends here.
  const { behind } = db.get<{ behind: number }>(
    `SELECT (SELECT count(*) FROM atom_search_docsize) - (SELECT count(*) FROM embedded_atoms)
     AS behind`,
  )!;
  if (behind === 0) return [];
  return db.all<{ key: number }>(
    `SELECT key FROM atom_files WHERE active AND key NOT IN (SELECT key FROM embedded_atoms)
     ORDER BY key IN imported_facts, id`,
  ).map(({ key }) => key);
}

/**
 * Gives an atom its vectors, and says whether the model had to run: they are stored by the text's
 * digest, so a review or a switch of branches costs nothing. Each atom is a commit of its own.
 */
export async function embedAtom(
  db: Database,
  key: number,
  { embed, folder }: { embed: Embed; folder: string },
): Promise<boolean> {
  const read = (): string | undefined =>
    db.get<{ json: string }>("SELECT json FROM atoms WHERE key = ?", key)?.json;
  const json = read();
  const atom = json === undefined ? undefined : parseCached<Atom>(json);
  if (atom?.status !== "active") return false;
  const passages = passagesOf(atom);
  const digest = sha256(JSON.stringify(passages), 32);
  const isKnown = db.get("SELECT 1 FROM vectors WHERE digest = ?", digest) !== undefined;
  const values: number[] = [];
  for (const passage of isKnown ? [] : passages) values.push(...await embed(passage));
  db.transaction(() => {
    // Meanwhile another process may have changed the atom or the model.
    if (read() !== json || modelInUse(db) !== folder) return;
    const bytes = Uint8Array.from(values, toByte);
    if (!isKnown) db.run("REPLACE INTO vectors VALUES (?, ?)", digest, bytes);
    db.run(
      "REPLACE INTO embedded_atoms SELECT NULL, ?, digest, ?, ? FROM vectors WHERE digest = ?",
      key,
      atom.id,
      atom.category,
      digest,
    );
  });
  // The model never yields, and progress is drawn on a timer.
  if (!isKnown) await sleep(0);
  return !isKnown;
}

function toByte(component: number): number {
  return Math.max(-127, Math.min(127, Math.round(component * SCALE)));
}

/** Drops the vectors of texts that no active atom has now. */
export function pruneVectors(db: Database): void {
  db.run("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM embedded_atoms)");
}

const inMemory = new WeakMap<Database, { turn: number; atoms: Map<number, EmbeddedAtom> }>();

/** Every atom that has vectors, by key. A server reads only the rows that are new to it. */
export function embeddedAtoms(db: Database): ReadonlyMap<number, EmbeddedAtom> {
  const known = inMemory.get(db) ?? { turn: 0, atoms: new Map<number, EmbeddedAtom>() };
  inMemory.set(db, known);
  const rows = db.all<Omit<EmbeddedAtom, "vectors"> & { turn: number; bytes: Uint8Array }>(
    `SELECT turn, key, id, category, key IN imported_facts AS imported, bytes
     FROM embedded_atoms JOIN vectors USING (digest) WHERE turn > ? ORDER BY turn`,
    known.turn,
  );
  for (const { turn, key, id, category, imported, bytes } of rows) {
    known.atoms.set(key, { key, id, category, imported, vectors: new Int8Array(bytes.buffer) });
    known.turn = turn;
  }
  const { count } = db.get<{ count: number }>("SELECT count(*) AS count FROM embedded_atoms")!;
  if (count !== known.atoms.size) {
    const present = db.all<{ key: number }>("SELECT key FROM embedded_atoms");
    const kept = new Set(present.map(({ key }) => key));
    for (const key of known.atoms.keys()) if (!kept.has(key)) known.atoms.delete(key);
  }
  return known.atoms;
}

/** The cosine between a query and the nearest of an atom's passages. */
export function similarity(query: Float32Array, vectors: Int8Array): number {
  let best = -SCALE;
  for (let start = 0; start < vectors.length; start += query.length) {
    let product = 0;
    for (let at = 0; at < query.length; at++) product += query[at] * vectors[start + at];
    if (product > best) best = product;
  }
  return best / SCALE;
}
