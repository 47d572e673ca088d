/** The lines of a file that hold a query's terms. */

import type { Query, Term } from "./query.ts";
import { scan } from "./scan.ts";

/** Enough for any file that people write; a table of data may match on every line. */
const MAX_LINES = 5000;

/** A line with at least one term. */
export interface MatchingLine {
  /** From 1. */
  line: number;
  text: string;
  /** Where in `text` the first match starts. */
  column: number;
  strengths: Map<Term, number>;
}

/** In order of appearance. */
export function matchingLines(text: string, query: Query): MatchingLine[] {
  const lines: MatchingLine[] = [];
  let line = 0;
  let end = -1;
  scan(text, query, (term, strength, offset) => {
    if (offset > end) {
      if (lines.length === MAX_LINES) return;
      let start = 0;
      for (; offset > end; line++) {
        start = end + 1;
        end = text.indexOf("\n", start);
        if (end < 0) end = text.length;
      }
      const column = offset - start;
      lines.push({ line, text: text.slice(start, end), column, strengths: new Map() });
    }
    const { strengths } = lines[lines.length - 1];
    strengths.set(term, Math.max(strength, strengths.get(term) ?? 0));
  });
  return lines;
}
