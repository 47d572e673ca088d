/** Compares a documented list with an enum, or with another list. */

import { stemsOf } from "../claims/words.ts";
import type { Member } from "../fact.ts";
import type { Verdict } from "./values.ts";

/** Members that exist for the program's sake, which no document lists. */
const SENTINEL = /^(?:unknown|unspecified|undefined|unset|invalid|unrecognized|none|default)$/i;

/** The verdict on `documented`; `undefined` if the two share too little to be one list. */
export function compareLists(
  documented: readonly Member[],
  declared: readonly Member[],
): Verdict | undefined {
  const names = new Set(documented.map(({ name }) => key(stemsOf(name))));
  const prefix = sharedPrefix(declared.map(({ name }) => stemsOf(name)));
  const found = new Set<string>();
  let absent = 0;
  for (const { name, value } of declared) {
    const words = stemsOf(name);
    const spellings = [words, words.slice(prefix), stemsOf(String(value ?? ""))].map(key);
    const listed = spellings.filter((spelling) => names.has(spelling));
    for (const spelling of listed) found.add(spelling);
    if (listed.length === 0 && !SENTINEL.test(name.split(/_|(?=\p{Lu}\p{Ll})/u).at(-1)!)) absent++;
  }
  if (found.size < 2 || found.size * 2 < names.size) return undefined;
  const value = declared.map(({ name }) => name).sort().join(", ");
  if (absent === 0 && found.size === names.size) return { outcome: "agree", value };
  // A short selection from a long enum is an excerpt.
  return { outcome: absent > found.size ? "unclear" : "differ", value };
}

function key(words: readonly string[]): string {
  return words.join("");
}

/** Go and protobuf repeat the enum's name in every member: `StatusPaid`, `STATUS_PAID`. */
function sharedPrefix(names: readonly string[][]): number {
  let length = 0;
  while (names.every((words) => words.length > length + 1 && words[length] === names[0][length])) {
    length++;
  }
  return length;
}
