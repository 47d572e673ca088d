/** Pieces that the sections of a report share. */

import { inlineCode } from "../../../../lib/markdown/write.ts";
import { oneLine, printable } from "../../../../lib/terminal/text.ts";

const MAX_QUOTED_CHARACTERS = 300;

/** Outside text as a code span on one line. */
export function quoted(text: string): string {
  return inlineCode(oneLine(text.slice(0, MAX_QUOTED_CHARACTERS * 10), MAX_QUOTED_CHARACTERS));
}

/** `path:line`, or the path alone. */
export function reference(path: string, line?: number): string {
  return inlineCode(printable(line === undefined ? path : `${path}:${line}`));
}

/** The first `limit` items with commas between them, and how many were left out. */
export function listed(items: readonly string[], limit: number): string {
  const rest = items.length > limit ? ` and ${items.length - limit} more` : "";
  return items.slice(0, limit).join(", ") + rest;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}
