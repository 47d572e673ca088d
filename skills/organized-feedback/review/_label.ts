/** The line that names a unit, such as `### Comment 42.1.1 (NAME)`. */

import type { Unit } from "../types.ts";

/** A line that reads as the start of a unit. */
export interface Label {
  level: Unit["level"];
  number: string;
  style: "heading" | "bold" | "item";
  /** What follows the number. */
  rest: string;
}

const LEVELS: Readonly<Record<string, Unit["level"]>> = {
  review: "review",
  comment: "comment",
  reply: "reply",
  评审: "review",
  审查: "review",
  评论: "comment",
  回复: "reply",
};

const LIST_MARK = /^(?:[-*+•]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?/;
const HEADING_MARK = /^#{1,6}\s*/;
const UNDERLINE = /^\s*(?:={3,}|-{3,})\s*$/;
const NAME = new RegExp(
  String.raw`^[*_\x60\[↳└─→\s\p{Extended_Pictographic}\ufe0f]{0,12}(${
    Object.keys(LEVELS).join("|")
  })` +
    String.raw`[\s*_\x60#:：]{0,6}R?(\d{1,12}(?:\.\d{1,9}){1,11})(?![\p{Nd}a-z]|\.\d)`,
  "iu",
);
// The marks that close the label's own emphasis, code span or link.
const CLOSING_MARKS = /^[*_`]*(?:\]\([^)\s]*\)|\])?[*_`]*/;

/** The label on `line`, if it has one. `next` is the line below, which may underline it. */
export function labelOn(line: string, next = ""): Label | undefined {
  const trimmed = line.trimStart();
  const unlisted = trimmed.replace(LIST_MARK, "");
  const content = unlisted.replace(HEADING_MARK, "");
  const name = NAME.exec(content);
  if (!name) return undefined;
  const isItem = unlisted !== trimmed;
  const isHeading = content !== unlisted || (!isItem && UNDERLINE.test(next));
  const isBold = /^[^\p{L}]*(?:\*\*|__)/u.test(name[0]);
  if (!isHeading && !isItem && !isBold) return undefined;
  const after = content.slice(name[0].length);
  const closing = CLOSING_MARKS.exec(after)?.[0] ?? "";
  const rest = after.slice(closing.length).trimEnd().replace(/ #{1,6}$/, "");
  return {
    level: LEVELS[name[1].toLowerCase()],
    number: name[2],
    style: isHeading ? "heading" : isItem ? "item" : "bold",
    rest: isBold && !/\*\*|__/.test(closing) ? rest.replace(/\*\*|__/, "") : rest,
  };
}

/** Whether `number` is the one that a document would use right after `previous`. */
export function follows(previous: string, number: string): boolean {
  const before = previous.split(".").map(Number);
  const after = number.split(".").map(Number);
  const fork = after.findIndex((part, depth) => part !== before[depth]);
  return fork > 0 && after[fork] === (before[fork] ?? 0) + 1 &&
    after.slice(fork + 1).every((part) => part === 1);
}
