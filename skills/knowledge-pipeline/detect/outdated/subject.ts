/** A changed value, with all that the code says of what it is. */

import { posix } from "node:path";
import type { Change, ChangedValue } from "../../../../lib/changes/change.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import { contentStems } from "../../extract/claims/grammar.ts";
import { unitNamed } from "../../extract/claims/units.ts";
import { isCommonplace } from "../../extract/claims/vocabulary.ts";
import { isComment, keyOf, namesAt, namesIn, neighboursOf, textAround, usesOf } from "./context.ts";
import { type OldValue, oldValueOf } from "./spellings.ts";

/** What a passage must be about to be outdated by a change. */
export interface Subject {
  change: Change;
  value: OldValue;
  /** What to call it. */
  name: string;
  /** Whether the code gives it a name, as against writing it in the middle of an expression. */
  isNamed: boolean;
  /** The ways to name it exactly, each as its lower-case words. */
  identifiers: string[][];
  /** The stems of its name: of the nearest ones, as far as it takes to say something particular. */
  words: string[];
  /** The stems of the names of what holds it: a plan, a class, a function. */
  holders: string[];
  /** The stems of what stands round it: comments, holders, uses and the file's name. */
  context: ReadonlySet<string>;
  /** The stems of each other name in its file that has the old value still. */
  rivals: string[][];
  /** For a member that left a list, the words that are still there. */
  siblings: string[];
}

const MAX_RIVALS = 40;
const MAX_NAMES = 3;

/** The subject of one value of `change`, or nothing if no document could state that value. */
export function subjectOf(
  changed: ChangedValue,
  { change, lines }: { change: Change & { endLine?: number }; lines: readonly string[] },
): Subject | undefined {
  const index = lineOf(changed, { change, lines });
  const line = lines[index] ?? "";
  const around = line && textAround(lines, index);
  const names = changed.names.filter((name) => /[a-z]/i.test(name));
  const value = oldValueOf(
    { ...changed, names },
    lines.slice(Math.max(index - 2, 0), index + 2).filter((it) => it === line || isComment(it))
      .join("\n"),
  );
  if (!value || names.length === 0) return undefined;

  const uses = /[_A-Z]/.test(names[0].slice(1)) ? usesOf(lines, { name: names[0], index }) : [];
  const key = keyOf(line);
  const isNamed = new RegExp(`${RegExp.escape(names[0])}["']?\\??\\s*[:=,]`).test(line) ||
    names.slice(0, 2).includes(key) || change.kind !== "literal" && change.kind !== "condition";
  const { dir, name: file } = posix.parse(change.path);
  const usage = uses.map((at) => textAround(lines, at));
  const variables = [line, ...uses.map((at) => lines[at])]
    .flatMap((text) => text.match(/(?<=["'.{])[A-Z][A-Z\d]*_\w+/g) ?? []);
  return {
    change,
    value,
    name: names.slice(0, MAX_NAMES).find((it) => it === key || /^[A-Z\d]+_/.test(it)) ??
      (isNamed ? names[0] : key || change.name),
    isNamed,
    identifiers: identifiersOf(
      names,
      /_|[a-z][A-Z]/.test(key) && isNamed && !/[{[(]\s*\w+:/.test(line)
        ? [key, ...variables]
        : variables,
    ),
    words: wordsOf(names),
    holders: stemsIn(names.slice(1, MAX_NAMES + 1).join(" ")),
    context: new Set(stemsIn([...names, around, ...usage, file, posix.basename(dir)].join("\n"))),
    rivals: rivalsIn(lines, { index, written: String(changed.before) }),
    siblings: changed.after === undefined && line
      ? neighboursOf(lines, index).flatMap(namesIn)
      : [],
  };
}

/** A change may cover many lines; the value is on the one that has its name or its new value. */
function lineOf(
  { names, after }: ChangedValue,
  { change, lines }: { change: Change & { endLine?: number }; lines: readonly string[] },
): number {
  const covered = lines.slice(change.line - 1, change.endLine ?? change.line);
  const [hasName, hasValue] = [names[0], after].map((it) => (line: string) =>
    line.includes(`${it}`)
  );
  const tests = [(line: string) => hasName(line) && hasValue(line), hasValue, hasName];
  return change.line - 1 + (tests.map((it) => covered.findIndex(it)).find((at) => at >= 0) ?? 0);
}

/** `ttl` under `cache` is also `cache.ttl`, and `DEFAULT_PAGE_SIZE` is what `page_size` has. */
function identifiersOf(names: readonly string[], variables: readonly string[]): string[][] {
  const chain = names.slice(0, MAX_NAMES + 1).map((name) =>
    splitIdentifier(name).filter((word) => word !== "default")
  ).filter((words) => words.length > 0);
  // In `length.max(80)` the nearest names say what sort of rule it is, and the next what it is on.
  const first = Math.max(chain.findIndex((words) => stemsIn(words.join(" ")).some(isOwnWord)), 0);
  return [
    ...chain.slice(0, first + 1),
    ...chain.map((_, at) => chain.slice(0, at + 1).reverse().flat()),
    ...variables.map(splitIdentifier),
  ];
}

function isOwnWord(stem: string): boolean {
  return !/^(max|min|length|size|valu|limit|int|number|string|field|coerc|option)$/.test(stem);
}

function wordsOf(names: readonly string[]): string[] {
  const words = new Set<string>();
  for (const name of names.slice(0, MAX_NAMES)) {
    const bare = splitIdentifier(name).filter((word) => word === "min" || !unitNamed(word));
    stemsIn(bare.join(" ")).forEach((word) => words.add(word));
    if ([...words].some((word) => !isCommonplace(word))) break;
  }
  return [...words];
}

function rivalsIn(lines: readonly string[], own: { index: number; written: string }): string[][] {
  const literal = new RegExp(`(?<![\\w.])${RegExp.escape(own.written)}(?![\\w.])`, "i");
  const rivals: string[][] = [];
  for (const [index, line] of lines.entries()) {
    const column = index === own.index || isComment(line) ? -1 : line.search(literal);
    if (column >= 0 && rivals.push(wordsOf(namesAt(lines, { index, column }))) > MAX_RIVALS) break;
  }
  return rivals;
}

function stemsIn(text: string): string[] {
  return contentStems(text).filter((stem) => stem.length > 1 && !/^\d/.test(stem));
}
