/** Compares a documented list with an enum, or with another list. */

import { stemsOf } from "../../extract/claims/words.ts";
import type { Member } from "../../fact.ts";
import type { Verdict } from "./values.ts";

/** Members that exist for the program's sake, which no document lists. */
const SENTINEL = /(?:unknown|unspecified|undefined|unset|unrecognized|none)$/i;

/** What turns a word into its opposite: "unpaid" is no label of `PAID`. */
const NEGATING = /^(?:un|in|non|not|dis|de|re|partial)$/;

/** The verdict on `documented`; `undefined` if the two share too little to be one list. */
export function compareLists(
  documented: readonly Member[],
  declared: readonly Member[],
): Verdict | undefined {
  const listed = new Set(documented.map(({ name }) => key(name)));
  const prefix = sharedPrefix(declared.map(({ name }) => stemsOf(name)));
  // "PayPal" and `PAYPAL` are one word that is split in two ways.
  const byLetters = new Map(documented.map(({ name }) => [letters(name), key(name)]));
  const unmatched = new Set(listed);
  const unlisted: string[] = [];
  for (const { name, value } of declared) {
    const bare = stemsOf(name).slice(prefix).join("");
    const found = [key(name), bare, key(String(value ?? "")), byLetters.get(letters(name)) ?? ""]
      .filter((form) => listed.has(form));
    for (const form of found) unmatched.delete(form);
    if (found.length === 0 && !SENTINEL.test(name)) unlisted.push(bare);
  }
  const shared = listed.size - unmatched.size;
  if (shared < 2 || shared * 2 < listed.size) return undefined;
  const value = declared.map(({ name }) => name).sort().join(", ");
  // "Import started" is the label of `IMPORT`, if nothing else is left for either.
  const isLabel = (label: string, name: string): boolean =>
    label.startsWith(name) || name.startsWith(label) ||
    (label.endsWith(name) && !NEGATING.test(label.slice(0, -name.length)));
  const extra = [...unmatched].filter((label) => !unlisted.some((name) => isLabel(label, name)));
  const absent = unlisted.filter((name) => ![...unmatched].some((label) => isLabel(label, name)));
  if (extra.length + absent.length === 0) return { outcome: "agree", value };
  const isExcerpt = absent.length > shared;
  const isOpen = declared.some(({ name }) => name === "" || name.startsWith("..."));
  return { outcome: isExcerpt || isOpen ? "unclear" : "differ", value };
}

function letters(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function key(name: string): string {
  return stemsOf(name).join("");
}

/** Go and protobuf repeat the enum's name in every member: `StatusPaid`, `STATUS_PAID`. */
function sharedPrefix(names: readonly string[][]): number {
  let length = 0;
  while (names.every((words) => words.length > length + 1 && words[length] === names[0][length])) {
    length++;
  }
  return length;
}
