/** What the lines round a value say that it is. Layout tells this alike in every language. */

import { indentOf } from "../../../../lib/text/lines.ts";
import { wordSet } from "../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";

const MAX_HOLDERS = 4;
/** How far above a line its holders and comments are looked for. */
const MAX_DISTANCE = 300;
const MAX_USES = 6;
const NAME = /[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)*/g;
const KEYWORDS = wordSet(`
  const let var val final static public private protected internal readonly export default async
  await return if else elif def func fn function class new self this int long float double bool
  boolean string str number true false none null nil os env environ getenv get set process err error
  from import as in is not and or do end arg run
`);

/** The names that the value at a place goes by, nearest first: on its line, then of its holders. */
export function namesAt(
  lines: readonly string[],
  place: { index: number; column: number },
): string[] {
  // The earlier words of a list do not name the next.
  const lead = lines[place.index].slice(0, place.column)
    .replace(/([[{])\s*(["'][\w-]+["'],\s*)+["']?$/, "$1");
  // In `mode: oneOf("a", "b").default("a")` the other values are no names, and the key is the best.
  const [nearest, ...rest] = namesIn(lead.replace(/(["'])[a-z]+\1(?!\s*[:=\]]) ?,?/g, ""))
    .reverse();
  const own = nearest ? [nearest, ...namesIn(keyOf(lead)), ...rest] : namesIn(lead).reverse();
  const above = own.length === 0 ? /["'](\w+_\w+)["'],$/.exec(lines[place.index - 1] ?? "") : null;
  const outer = holdersOf(lines, place.index).flatMap((at) => namesIn(lines[at]).slice(0, 3));
  return [...new Set([...own, ...above?.slice(1) ?? [], ...outer])];
}

/** The name that a line declares or sets, if it does. */
export function keyOf(line: string): string {
  return /^[\w\s$<>[\]?"'.-]*?([\w.-]+)["']?\??\s*(?::=|=>?|:)(?![=:/])/.exec(line.slice(0, 200))
    ?.[1] ?? "";
}

/** The identifiers and keys of a line, without the words that any code has. */
export function namesIn(line: string): string[] {
  return (line.slice(0, 400).match(NAME) ?? [])
    .map((name) => name.split(".").filter((part) => !KEYWORDS.has(part.toLowerCase())).join("."))
    .filter((name) => name.length > 1);
}

/** The lines that open the blocks round a line, innermost first. */
export function holdersOf(lines: readonly string[], index: number): number[] {
  const holders: number[] = [];
  let indent = indentOf(lines[index]);
  for (let at = index - 1; at >= Math.max(0, index - MAX_DISTANCE) && indent > 0; at--) {
    const line = lines[at];
    if (indentOf(line) >= indent || !/[a-z]/i.test(line) || isComment(line)) continue;
    if (/^\s*[)\]}]/.test(line)) continue;
    indent = indentOf(line);
    if (holders.push(at) === MAX_HOLDERS) break;
  }
  return holders;
}

/** A line with the comment above it, its holders, and the first lines that it governs. */
export function textAround(lines: readonly string[], index: number): string {
  const commented = (at: number): string[] => {
    let first = at;
    while (first > 0 && at - first < 8 && isComment(lines[first - 1])) first--;
    return lines.slice(first, at + 1);
  };
  const below = lines.slice(index + 1, index + 4);
  const end = below.findIndex((it) =>
    indentOf(it) <= indentOf(lines[index]) && !/^\s*"""/.test(it)
  );
  const [holder, ...outer] = holdersOf(lines, index);
  return [
    ...commented(index),
    ...end < 0 ? below : below.slice(0, end),
    ...holder === undefined ? [] : commented(holder),
    ...outer.map((at) => lines[at]),
  ].map((line) => line.slice(0, 400)).join("\n");
}

/** The other lines of a file that use `name`. They say what a constant is for. */
export function usesOf(lines: readonly string[], { name, index }: { name: string; index: number }) {
  const word = new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-])`);
  return [...lines.keys()].filter((at) => at !== index && word.test(lines[at])).slice(0, MAX_USES);
}

/** The lines of the list, table or block that a line is part of. */
export function neighboursOf(lines: readonly string[], index: number): string[] {
  const isInside = (line: string | undefined): boolean =>
    line !== undefined && line.trim() !== "" && indentOf(line) >= indentOf(lines[index]);
  let [first, last] = [index, index];
  while (index - first < 20 && isInside(lines[first - 1])) first--;
  while (last - index < 20 && isInside(lines[last + 1])) last++;
  return lines.slice(first, last + 1);
}

/**
 * What tells a line from the others of its file with the same one-word key, such as `enabled`: the
 * name of its holder or, where they share that too, the words that its record has as values.
 */
export function recordOf(lines: readonly string[], index: number): string[] | undefined {
  const key = keyOf(lines[index]);
  if (!/^[A-Za-z][a-z]+$/.test(key)) return undefined;
  const alike = [...lines.keys()].filter((at) =>
    lines[at].includes(key) && keyOf(lines[at]) === key
  );
  const [holder] = holdersOf(lines, index);
  const isBareSwitch = holder !== undefined && /^((en|dis)abled?|active)$/i.test(key);
  if (alike.length < 3 && !isBareSwitch) return undefined;
  const next = alike.indexOf(index);
  const isShared = [alike[next - 1], alike[next + 1]].some((at) =>
    at !== undefined && holdersOf(lines, at)[0] === holder
  );
  if (!isShared) return namesIn(lines[holder] ?? "").flatMap(splitIdentifier);
  return neighboursOf(lines, index).filter((line) =>
    indentOf(line) === indentOf(lines[index]) && line !== lines[index]
  )
    .flatMap((line) => /[:=>] *["']([^"']+)["']/.exec(line)?.[1] ?? []);
}

/** Whether a line is a comment, or starts a docstring. */
export function isComment(line: string): boolean {
  return /^\s*(\/\/|#(?!\[)|\/?\*|-- |<!--|""")/.test(line);
}

/** A line without the comment at its end. */
export function withoutComment(line: string): string {
  return line.replace(/\s(\/\/|#) .*/, "");
}
