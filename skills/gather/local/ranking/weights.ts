/**
 * The constants of the ranking. They were tuned with scripts/eval/local_search.ts, except that
 * source and symbols count for a little more than commit subjects ask: a reader wants the
 * definition before its tests.
 */

import type { Term } from "./query.ts";
import type { Role } from "./roles.ts";

/** BM25's k1: how slowly further occurrences of a term stop counting. */
export const SATURATION = 1.2;
/** BM25's b: how much a file's length counts against it. */
export const LENGTH_PENALTY = 0.6;

/** What a term in each field adds, where one in a text of average length adds 1. */
export const FIELD_WEIGHTS = { folder: 0.6, fileName: 1, symbol: 0.3 };
/** What it adds besides, if the name holds no word that the query lacks. */
export const EXACT_NAME_WEIGHTS = { fileName: 1, symbol: 0.4 };

export const TERM_WEIGHTS: Record<Term["kind"], number> = { word: 1, phrase: 0.4, name: 1 };

export const ROLE_WEIGHTS: Record<Role, number> = {
  source: 1,
  documentation: 0.9,
  test: 0.85,
  data: 0.85,
  history: 0.8,
  derived: 0.3,
};
