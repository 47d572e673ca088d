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
  const count = (from: string, ...values: string[]): number =>
    db.get<{ rows: number }>(`SELECT count(*) AS rows FROM ${from}`, ...values)!.rows;
  // FTS5's own table of sizes has a row for each active atom, and is the quickest to count.
  const indexed = count("atom_search_docsize");
  const most = Math.max(FEW_MATCHES, indexed / 2);
  if (indexed <= most) return [];
  // A term that is wrongly kept, after edits that leave the size as it was, only loses its score.
  if (known.get(db)?.indexed !== indexed) known.set(db, { indexed, common: new Set() });
  const { common } = known.get(db)!;
  for (const term of terms.filter((term) => !common.has(term))) {
    if (count("atom_search WHERE atom_search MATCH ?", term) > most) common.add(term);
  }
  return terms.filter((term) => common.has(term));
}
