/**
 * Finds a query's terms in a text. Splitting every identifier of a project would take seconds, so
 * one pattern finds the few that could match, and only those are split.
 */

import { UNSPACED_SCRIPTS } from "../../../../lib/text/words.ts";
import type { Match, Query, Term } from "./query.ts";

/** Anything longer is data, such as a hash or an embedded image. */
const MAX_IDENTIFIER_LENGTH = 100;
const SPACED_LETTER = new RegExp(`[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED_SCRIPTS}]]`, "v");

/** Is told of each term found, with how well it matches and where its identifier starts. */
export type OnHit = (term: Term, strength: number, offset: number) => void;

/** Reports every term in `text`, in order. */
export function scan(text: string, query: Query, onHit: OnHit): void {
  const { probe } = query;
  let previous: Match | undefined;
  let previousEnd = 0;
  probe.lastIndex = 0;
  for (let found; (found = probe.exec(text));) {
    let start = found.index;
    let end = start;
    while (isInIdentifier(text, end)) end++;
    const isUnspaced = end === start;
    if (isUnspaced) end += found[0].length;
    else while (isInIdentifier(text, start - 1)) start--;
    // The pairs of letters of an unspaced script overlap.
    probe.lastIndex = isUnspaced ? start + 1 : end;
    if (end - start > MAX_IDENTIFIER_LENGTH) continue;

    const match = query.match(text.slice(start, end));
    if (match.strengths.size === 0) continue;
    for (const [term, strength] of match.strengths) onHit(term, strength, start);
    if (previous && start - previousEnd === 1) {
      const phrase = query.termOf(previous.words.at(-1) + match.words[0]);
      if (phrase) onHit(phrase, 1, start);
    }
    previous = match;
    previousEnd = end;
  }
}

/** Hyphens count, as in CSS classes and flags. */
function isInIdentifier(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  if (code > 0x7f) return SPACED_LETTER.test(text[index]);
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39) ||
    code === 0x5f || code === 0x2d;
}
