/** Names as parts of ids. Ids are committed, so what these functions give must never change. */

import { spaceCamelCase } from "../../../../lib/text/words.ts";

const MAX_SLUG_LENGTH = 80;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;

/** The lower-case words of an identifier or of any text. */
export function wordsOf(text: string): string[] {
  return spaceCamelCase(text.normalize()).toLowerCase().match(WORD) ?? [];
}

/** `refund-window` for `REFUND_WINDOW` or `refundWindow`. A long one keeps both its ends. */
export function slugOf(text: string): string {
  const slug = wordsOf(text).join("-");
  if (slug.length <= MAX_SLUG_LENGTH) return slug;
  const start = slug.slice(0, MAX_SLUG_LENGTH / 3).replace(/-[^-]*$/, "");
  const end = slug.slice(start.length - MAX_SLUG_LENGTH).replace(/^[^-]*-/, "");
  return `${start}..${end}`.toWellFormed();
}

/** Orders by code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Orders anything with an id. */
export function byId(a: { id: string }, b: { id: string }): number {
  return compareText(a.id, b.id);
}

/** A file's name without folders and its last ending. */
export function fileStem(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");
}
