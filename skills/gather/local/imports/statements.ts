/**
 * Imports, read by pattern. Finding who imports a file means looking at every file, and parsing
 * them all would take many times as long as the search.
 */

import type { Imported } from "../../../../lib/languages/language.ts";
import { languageOf } from "../../../../lib/languages/table.ts";

/** An import and where its module is named. */
export interface Statement extends Imported {
  offset: number;
}

const MAX_LINE_LENGTH = 300;

/** The imports of a file, in order; none if its language is unknown. */
export function* statementsIn(path: string, text: string): Generator<Statement> {
  const language = languageOf(path);
  if (!language) return;
  const { pattern, read } = language.importPattern;
  for (const match of text.matchAll(pattern)) {
    for (const { specifier, name } of read(match)) yield { specifier, name, offset: match.index };
  }
}

/** Whether the line that holds `offset` is commented out. */
export function isCommented(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - MAX_LINE_LENGTH), offset);
  return /^\s*(\/\/|\/?\*|# )/.test(before.slice(before.lastIndexOf("\n") + 1));
}
