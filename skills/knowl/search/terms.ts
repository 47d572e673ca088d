/** Cutting text into the terms that are indexed and searched for. FTS5 stems them afterwards. */

import { HUMP, isUnspaced, pairsOf, runsOf, STOP_WORDS } from "../../../lib/text/words.ts";

const SIMPLE_WORD = /^(?:[A-Za-z][a-z]*|\d+)$/;

const MAX_QUERY_CHARACTERS = 2000;
const MAX_QUERY_TERMS = 32;
const SHORTEST_PREFIX = 3;

/** Each identifier whole and in parts, and text without spaces as single letters and pairs. */
export function indexedText(texts: readonly string[]): string {
  const terms: string[] = [];
  for (const run of runsOf(texts.join("\n"))) {
    if (SIMPLE_WORD.test(run)) terms.push(run);
    else if (isUnspaced(run)) terms.push([...run].join(" "), pairsOf(run).join(" "));
    else terms.push(run, HUMP.test(run) ? run.split(HUMP).join(" ") : "");
  }
  return terms.join(" ");
}

/** One FTS5 expression for each term of a query. They hold only letters, so any text is safe. */
export function queryTerms(query: string): string[] {
  const runs = runsOf(query.slice(0, MAX_QUERY_CHARACTERS));
  const telling = runs.filter((run) => !STOP_WORDS.has(run.toLowerCase()));
  const terms = (telling.length > 0 ? telling : runs).flatMap((run) => {
    if (isUnspaced(run)) return ([...run].length > 1 ? pairsOf(run) : [run]).map(quoted);
    const whole = quoted(run) + (run.length >= SHORTEST_PREFIX && !/^\d/.test(run) ? "*" : "");
    const parts = run.split(HUMP);
    return parts.length > 1 ? `(${whole} OR (${parts.map(quoted).join(" AND ")}))` : whole;
  });
  return [...new Set(terms)].slice(0, MAX_QUERY_TERMS);
}

function quoted(term: string): string {
  return `"${term.toLowerCase()}"`;
}
