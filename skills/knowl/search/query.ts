/** Answering a query: by words, and by meaning too where that is turned on. */

import { InputError } from "../../../lib/errors.ts";
import type { Category, StoredAtom } from "../atoms/atom.ts";
import { type AtomReport, freshnessNow, reportsOn } from "../atoms/show.ts";
import { withCode } from "../code/view.ts";
import { configured } from "../config.ts";
import { modelInUse } from "../embedding/setting.ts";
import type { Store } from "../store.ts";
import { logRetrieval } from "../usage/log.ts";
import { factNamed, searchWords, type Wanted } from "./words.ts";

/** An atom that changes between the search and the reading of its file is searched for again. */
const MOST_ATTEMPTS = 3;

/** How to search. */
export interface QueryOptions {
  /** The most hits to give. Default: the setting `query.limit`, which is 10. */
  limit?: number;
  /** Only this category. */
  category?: Category;
  /** Told when search by meaning is on, but could not be used for every atom. */
  onNotice?: (notice: string) => void;
}

/** Searches for any text, checks each hit against the disk and logs the retrieval. Best first. */
export async function queryAtoms(
  store: Store,
  text: string,
  options: QueryOptions & { surface?: string } = {},
): Promise<AtomReport[]> {
  const { limit = configured(store.root, "query.limit"), surface = "query" } = options;
  if (!Number.isSafeInteger(limit) || limit < 0) {
    throw new InputError(`Cannot use the limit ${limit}: expected a whole number`);
  }
  await store.atoms.sync();
  let hits: StoredAtom[] = [];
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    hits = await search(store, text, { ...options, limit });
    if (!await store.atoms.refresh(hits.map(({ file }) => file))) break;
  }
  logRetrieval(store, { ids: hits.map(({ atom }) => atom.id), query: text, surface });
  const reports = await withCode(store, (code) => reportsOn(code, hits));
  return reports.map((report) => ({ ...report, freshness: freshnessNow(report) }));
}

async function search(
  store: Store,
  text: string,
  { limit, category, onNotice = () => {} }: QueryOptions & Wanted,
): Promise<StoredAtom[]> {
  const { db } = store.vault;
  const wanted = { limit, category };
  const folder = modelInUse(db);
  const fused = folder === undefined
    ? undefined
    : await (await import("./meaning.ts")).searchMeaning(db, text, { ...wanted, folder, onNotice });
  const keys = fused ?? searchWords(db, text, wanted).map(({ key }) => key);
  // Written atoms that share a word with a fact's name must not hide it from who asks for that name.
  const named = limit > 1 ? factNamed(db, text.trim(), keys.slice(limit)) : undefined;
  const hits: StoredAtom[] = [];
  for (const key of named === undefined ? keys : keys.toSpliced(limit - 1, 0, named)) {
    if (hits.length < limit) hits.push(...store.atoms.where("key = ?", key));
  }
  return hits;
}
