/**
 * Terms that most atoms have. BM25 gives them no weight, yet would spend most of a query's time
 * scoring every atom that has one.
 */

import type { Database } from "../../../lib/sqlite.ts";

/** Up to this many matches, scoring them all is quick. */
const FEW_MATCHES = 2000;

/** An index has few common terms, and they are the slow ones to count, so a server keeps them. */
const known = new WeakMap<Database, { indexed: number; common: Set<string> }>();

/** Those of the FTS5 expressions `terms` that match over half of a large index. */
export function commonTerms(db: Database, terms: readonly string[]): string[] {
  const indexed = countIndexed(db);
  const most = Math.max(FEW_MATCHES, indexed / 2);
  if (indexed <= most) return [];
  // A term that is wrongly kept, after edits that leave the size as it was, only loses its score.
  if (known.get(db)?.indexed !== indexed) known.set(db, { indexed, common: new Set() });
  const { common } = known.get(db)!;
  for (const term of terms.filter((term) => !common.has(term))) {
    if (countMatches(db, term) > most) common.add(term);
  }
  return terms.filter((term) => common.has(term));
}

/** How many atoms are searched. FTS5's own table of sizes is the quickest to count. */
export function countIndexed(db: Database): number {
  return db.get<{ rows: number }>("SELECT count(*) AS rows FROM atom_search_docsize")!.rows;
}

/** How many atoms match an FTS5 expression. */
export function countMatches(db: Database, term: string): number {
  const sql = "SELECT count(*) AS rows FROM atom_search WHERE atom_search MATCH ?";
  return db.get<{ rows: number }>(sql, term)!.rows;
}
