/** Labels as a reader sees them, so that markup and line breaks are no part of a fact. */

import MarkdownIt from "markdown-it";

const { unescapeAll } = new MarkdownIt().utils;

const BREAK = /<\/?(?:br|p|div|hr|li|ul|tr|td|h\d)\b[^<>]{0,200}>|\\n/gi;
/** Known tags only: `List<Order>` is text. */
const TAG =
  /<\/?(?:[abiuswq]|em|strong|small|big|su[bp]|span|font|code|center|table|del|img|color|size|back|plain)(?:[\s:=][^<>]{0,500})?\/?>/gi;
const EMPHASIS =
  /(?<![\p{L}\p{N}*])(\*{1,3}|`)(?=[^\s*])([^*`]{1,500})(?<=\S)\1(?![\p{L}\p{N}*])/gu;

/** `text` on one line, without HTML, emphasis or character references. */
export function plainLabel(text: string): string {
  const bare = text.replace(BREAK, " ").replace(TAG, "").replace(EMPHASIS, "$2");
  return singleLine(bare.replace(/&#?\w{1,32};/g, unescapeAll));
}

/** `text` with single spaces for any white space. */
export function singleLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().normalize();
}

/** A member of a class or table, in which spaces around punctuation are layout. */
export function memberText(text: string): string {
  return singleLine(text).replace(/ ?([:,]) ?/g, "$1 ").replace(/ ?\( ?/g, "(")
    .replace(/ \)/g, ")").replace(/^([-+#~]) /, "$1").trim();
}

/** A label with its technology or condition, if it has one. */
export function qualified(label: string, qualifier: string): string {
  return qualifier ? `${label} [${qualifier}]`.trim() : label;
}
