/** Full-text search over active atoms. */

import { InputError } from "../../../lib/errors.ts";
import type { Category, StoredAtom } from "../atoms/atom.ts";
import { type AtomReport, freshnessNow, reportsOn } from "../atoms/show.ts";
import { withCode } from "../code/view.ts";
import { configured } from "../config.ts";
import type { Store } from "../store.ts";
import { logRetrieval } from "../usage/log.ts";
import { commonTerms } from "./common_terms.ts";
import { queryTerms } from "./terms.ts";

/**
 * These take what to find, a limit and a category. The weights are those of the title, the body, the
 * tags and the cited code. Ties go by id, since row numbers differ from one clone to the next.
 */
const MATCHING = `
  SELECT key FROM atom_search JOIN atom_files ON key = atom_search.rowid
  WHERE atom_search MATCH ?1
    AND (?3 IS NULL OR ?3 = (SELECT json ->> 'category' FROM atoms WHERE key = atom_search.rowid))`;
const RANKED = `${MATCHING} ORDER BY bm25(atom_search, 6, 1, 3, 1), id LIMIT ?2`;
const UNRANKED = `${MATCHING} ORDER BY id LIMIT ?2`;
/** LIKE comes first only because it rules most rows out without parsing them. */
const AS_TYPED = `
  SELECT key FROM atoms
  WHERE json LIKE '%' || replace(trim(json_quote(?1), '"'), '%', '_') || '%'
    AND instr(lower(concat_ws(char(10), json ->> 'title', json ->> 'content')), lower(?1))
    AND json ->> 'status' = 'active' AND (?3 IS NULL OR json ->> 'category' = ?3)
  ORDER BY json ->> 'id' LIMIT ?2`;
/** An atom that changes between the search and the reading of its file is searched for again. */
const MOST_ATTEMPTS = 3;

/** How to search. */
export interface QueryOptions {
  /** The most hits to give. Default: the setting `query.limit`, which is 10. */
  limit?: number;
  /** Only this category. */
  category?: Category;
}

/** Searches for any text, checks each hit against the disk and logs the retrieval. Best first. */
export async function queryAtoms(
  store: Store,
  text: string,
  options: QueryOptions & { surface?: string } = {},
): Promise<AtomReport[]> {
  const { limit = configured(store.root, "query.limit"), category, surface = "query" } = options;
  if (!Number.isSafeInteger(limit) || limit < 0) {
    throw new InputError(`Cannot use the limit ${limit}: expected a whole number`);
  }
  await store.atoms.sync();
  let hits: StoredAtom[] = [];
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    hits = search(store, text, { limit, category });
    if (!await store.atoms.refresh(hits.map(({ file }) => file))) break;
  }
  logRetrieval(store, { ids: hits.map(({ atom }) => atom.id), query: text, surface });
  const reports = await withCode(store, (code) => reportsOn(code, hits));
  return reports.map((report) => ({ ...report, freshness: freshnessNow(report) }));
}

/** Atoms with every term come before atoms with some; text with no such hit is looked for as is. */
function search(
  store: Store,
  text: string,
  { limit, category }: QueryOptions & { limit: number },
): StoredAtom[] {
  const { db } = store.vault;
  const terms = queryTerms(text);
  const keys = new Set<number>();
  const collect = (sql: string, wanted: string): void => {
    if (wanted === "" || keys.size >= limit) return;
    const rows = db.all<{ key: number }>(sql, wanted, limit + keys.size, category ?? null);
    for (const { key } of rows) keys.add(key);
  };
  const common = commonTerms(db, terms);
  const telling = terms.filter((term) => !common.includes(term));
  if (telling.length > 0) collect(RANKED, terms.join(" AND "));
  if (terms.length > 1) collect(RANKED, telling.join(" OR "));
  if (common.length > 0) {
    const every = common.join(" AND ");
    for (const wanted of [`title: (${every})`, every, common.join(" OR ")]) {
      collect(UNRANKED, wanted);
    }
  }
  if (keys.size === 0) collect(AS_TYPED, text.trim().toWellFormed().slice(0, 200));
  return [...keys].flatMap((key) => store.atoms.where("key = ?", key)).slice(0, limit);
}
