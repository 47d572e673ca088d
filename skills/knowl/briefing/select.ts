/** Choosing atoms from the index. Most events find none, so nothing slow is loaded before one is. */

import type { StoredAtom } from "../atoms/atom.ts";
import { ANY_GLOB, isGlob, pathMatcher, selfAndFolders } from "../evidence/citations.ts";
import type { Store } from "../store.ts";

/** No notice has room for more. */
const MAX_CHOSEN = 30;

/** What people wrote comes before imported facts, and what binds before what only describes. */
const BY_WEIGHT = `key IN imported_facts,
  CASE json ->> 'category' WHEN 'constraint' THEN 0 WHEN 'decision' THEN 1 ELSE 2 END`;
const BY_TRUST = `json ->> 'freshness' <> 'fresh', json ->> 'tier' <> 'verified',
  json ->> 'provenance' IS NOT 'user_stated', json ->> 'confidence' DESC,
  json ->> 'updatedAt' DESC, json ->> 'id'`;

/**
 * The constraints and decisions that matter most. One that rests on a piece of code comes late,
 * since it is told when that code is written.
 */
export function foremost(store: Store): Promise<StoredAtom[]> {
  // LIKE comes first only because it rules most rows out without parsing them.
  const rows = store.vault.db.all<{ key: number }>(
    `SELECT key FROM atoms
     WHERE (json LIKE '%"category":"constraint"%' OR json LIKE '%"category":"decision"%')
       AND json ->> 'category' IN ('constraint', 'decision') AND json ->> 'status' = 'active'
     ORDER BY key IN imported_facts, json LIKE '%"locator":"symbol://%', ${BY_WEIGHT}, ${BY_TRUST}
     LIMIT ${MAX_CHOSEN}`,
  );
  return atomsOf(store, rows.map(({ key }) => key));
}

/** The keys of the atoms that cite a path, which need not exist, or have evidence in it. */
export async function keysAbout(store: Store, path: string): Promise<number[]> {
  const { db } = store.vault;
  const globs = db.all<{ target: string }>(
    `SELECT DISTINCT target FROM mentions
     WHERE key IN (SELECT key FROM mentions WHERE target = ?1) AND target <> ?1`,
    ANY_GLOB,
  ).map(({ target }) => target).filter((target) => isGlob(target) && mayMatch(target, path));
  const targets = [".", ...selfAndFolders(path)];
  for (const glob of globs) if ((await pathMatcher(glob))(path)) targets.push(glob);
  return db.all<{ key: number }>(
    `SELECT key FROM mentions JOIN atoms USING (key)
     WHERE target IN (SELECT value FROM json_each(?))
     GROUP BY key ORDER BY ${BY_WEIGHT}, max(length(target)) DESC, ${BY_TRUST}`,
    JSON.stringify(targets),
  ).map(({ key }) => key);
}

/** The keys of the atoms whose evidence depends on something in a file. */
export function keysUsing({ vault }: Store, path: string): number[] {
  return vault.db.all<{ key: number }>("SELECT key FROM mentions WHERE target = ?", `uses:${path}`)
    .map(({ key }) => key);
}

/** The active atoms with these keys, in their order and as their files have them now. */
export async function atomsOf(store: Store, keys: readonly number[]): Promise<StoredAtom[]> {
  const known = keys.flatMap((key) => store.atoms.where("key = ?", key));
  const hasChanged = await store.atoms.refresh(known.map(({ file }) => file));
  const atoms = hasChanged ? known.flatMap(({ atom }) => store.atoms.find(atom.id) ?? []) : known;
  return atoms.filter(({ atom }) => atom.status === "active");
}

/** Whether the path holds the plain text at both ends of a glob, which spares loading a matcher. */
function mayMatch(glob: string, path: string): boolean {
  const pieces = glob.split(/[*?[\]{}]/);
  return [pieces[0], pieces.at(-1)!].every((piece) => path.includes(piece.replace(/^\/|\/$/g, "")));
}
