/** Full-text search over active atoms. It gives their keys in the vault. */

import type { Database } from "../../../lib/sqlite.ts";
import type { Category } from "../atoms/atom.ts";
import { commonTerms } from "./common_terms.ts";
import { queryTerms } from "./terms.ts";

/** These take what to find, a limit, a category and whether to give imported facts or the rest. */
const MATCHING = `
  FROM atom_search JOIN atom_files ON key = atom_search.rowid
  WHERE atom_search MATCH ?1
    AND (?3 IS NULL OR ?3 = (SELECT json ->> 'category' FROM atoms WHERE key = atom_search.rowid))
    AND (?4 IS NULL OR ?4 = (key IN imported_facts))`;
/**
 * The weights are those of the title, the body, the tags and the cited code. Ties go by id, since
 * row numbers differ from one clone to the next.
 */
const RANKED = `
  SELECT key, -bm25(atom_search, 6, 1, 3, 1) AS score ${MATCHING} ORDER BY score DESC, id LIMIT ?2`;
const UNRANKED = `SELECT key, 0 AS score ${MATCHING} ORDER BY id LIMIT ?2`;
/** LIKE comes first only because it rules most rows out without parsing them. */
const AS_TYPED = `
  SELECT key FROM atoms
  WHERE json LIKE '%' || replace(trim(json_quote(?1), '"'), '%', '_') || '%'
    AND instr(lower(concat_ws(char(10), json ->> 'title', json ->> 'content')), lower(?1))
    AND json ->> 'status' = 'active' AND (?3 IS NULL OR json ->> 'category' = ?3)
  ORDER BY key IN imported_facts, json ->> 'id' LIMIT ?2`;

export interface Wanted {
  limit: number;
  category?: Category;
}

export interface WordHit {
  key: number;
  /** BM25, or 0 for a hit that was not scored. */
  score: number;
  hasEveryTerm: boolean;
}

/**
 * Up to `limit` written atoms, then up to `limit` imported facts. Text with no such hit is looked
 * for as it is.
 */
export function searchWords(db: Database, text: string, wanted: Wanted): WordHit[] {
  const terms = queryTerms(text);
  const groups = db.get("SELECT 1 FROM imported_facts") ? [0, 1] : [null];
  const common = commonTerms(db, terms);
  const hits = groups.flatMap((imported) => matches(db, { terms, common, imported }, wanted));
  const typed = text.trim().toWellFormed().slice(0, 200);
  if (hits.length > 0 || typed === "") return hits;
  return db.all<{ key: number }>(AS_TYPED, typed, wanted.limit, wanted.category ?? null)
    .map(({ key }) => ({ key, score: 0, hasEveryTerm: true }));
}

/** The first of `keys` that is an imported fact with exactly this title. */
export function factNamed(db: Database, title: string, keys: number[]): number | undefined {
  if (keys.length === 0) return undefined;
  return db.get<{ key: number }>(
    `SELECT atoms.key FROM json_each(?) AS given JOIN atoms ON atoms.key = given.value
     WHERE given.value IN imported_facts AND atoms.json ->> 'title' = ? ORDER BY given.key`,
    JSON.stringify(keys),
    title.toWellFormed(),
  )?.key;
}

/** Atoms with every term come before atoms with some. */
function matches(
  db: Database,
  { terms, common, imported }: { terms: string[]; common: string[]; imported: number | null },
  { limit, category }: Wanted,
): WordHit[] {
  const hits = new Map<number, WordHit>();
  const collect = (sql: string, match: string, hasEveryTerm: boolean): void => {
    if (match === "" || hits.size >= limit) return;
    const rows = db.all<WordHit>(sql, match, limit + hits.size, category ?? null, imported);
    for (const { key, score } of rows) {
      if (!hits.has(key)) hits.set(key, { key, score, hasEveryTerm });
    }
  };
  const telling = terms.filter((term) => !common.includes(term));
  if (telling.length > 0) collect(RANKED, terms.join(" AND "), true);
  if (terms.length > 1) collect(RANKED, telling.join(" OR "), false);
  if (common.length > 0) {
    const every = common.join(" AND ");
    for (const match of [`title: (${every})`, every]) {
      collect(UNRANKED, match, telling.length === 0);
    }
    collect(UNRANKED, common.join(" OR "), false);
  }
  return [...hits.values()].slice(0, limit);
}
