/** A changed value, with all that the code says of what it is. */

import { posix } from "node:path";
import type { Change, ChangedValue, FoundChange } from "../../../../lib/changes/change.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import { contentStems } from "../../extract/claims/grammar.ts";
import { NUMBER } from "../../extract/claims/numbers.ts";
import { unitNamed } from "../../extract/claims/units.ts";
import { isCommonplace } from "../../extract/claims/vocabulary.ts";
import { stemSet } from "../../extract/claims/words.ts";
import {
  holdersOf,
  isComment,
  keyOf,
  namesIn,
  neighboursOf,
  recordOf,
  textAround,
  usesOf,
} from "./context.ts";
import { type OldValue, oldValuesOf } from "./spellings.ts";

/** What a passage must be about to be outdated by a change. */
export interface Subject {
  change: Change;
  value: OldValue;
  /** What to call it. */
  name: string;
  /** Whether the code gives it a name, as against writing it in the middle of an expression. */
  isNamed: boolean;
  /** For a word or switch whose name its file uses many times, the stems of its record's names. */
  record?: string[][];
  /** The ways to name it exactly, each as its lower-case words. */
  identifiers: string[][];
  /** The environment variables that set it. */
  variables: string[];
  /** The stems of its name: of the nearest ones, as far as it takes to say something particular. */
  words: string[];
  /** The stems of the names of what holds it: a plan, a class, a function, a file. */
  holders: string[];
  /** The stems of what stands round it: comments, holders, uses and the file's name. */
  context: ReadonlySet<string>;
  /** See {@link ChangedValue.isLone}. */
  isLone?: boolean;
  /** Whether the code calls it a default. */
  isDefault: boolean;
  /** For a member that left a list or was replaced in it, the words that are still there. */
  siblings: string[];
}

const MAX_NAMES = 3;
const NUMERAL = new RegExp(`^(?:${NUMBER})$`);
const QUOTED_WORD = /(?<=["'])[A-Za-z][\w-]+(?=["'])/g;
/** A list that is all on the line that names it. */
const INLINE_LIST = /(?<=[:=] *)\[[^\]]+,[^\]]+\]/;
const GENERIC = stemSet(
  "max min length size value limit default env int number string field coerce optional",
);

/** What a document could state of the values of `change`, whose file now has these lines. */
export function subjectsOf(change: FoundChange, lines: readonly string[]): Subject[] {
  return (change.values ?? []).flatMap((changed) => {
    const index = lineOf(changed, { change, lines });
    const comments = lines.slice(Math.max(index - 2, 0), index + 2)
      .filter((it) => it === lines[index] || isComment(it));
    const names = changed.names.filter((name) => /[a-z]/i.test(name));
    // A word that one call passes is not what a document says of the product.
    const isDeclared = !["literal", "condition", "query"].includes(change.kind) ||
      /default|env|\?\?/i.test(lines[index] ?? "") ||
      (keyOf(lines[index] ?? "") !== "" && isListed(changed, lines[index]));
    const values = oldValuesOf({ ...changed, names }, comments.join("\n"))
      .filter((it) =>
        names.length > 0 && names[0] !== it.before && !isNowNamed(it, lines[index] ?? "") &&
        (it.kind === "number" ? it.unit || !isOperand(it, lines[index] ?? "") : isDeclared)
      );
    const described = values.length > 0 &&
      describe({ ...changed, names }, { change, lines, index });
    return described ? values.map((value) => ({ ...described, change, value })) : [];
  });
}

/** `"profile"` has not left a list that now has `oidc.ScopeProfile`. */
function isNowNamed({ before, after }: OldValue, line: string): boolean {
  const constants = line.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<=\.|::)[A-Z]\w+/g) ?? [];
  return after === undefined && constants.some((it) => splitIdentifier(it).at(-1) === before);
}

/** The `100` of `part / whole * 100` and the `2` of `x.round(2)` are arithmetic, and no rule. */
function isOperand({ before, after }: { before: number; after: number }, line: string): boolean {
  const isScale = /^(10+|1024|60|24)$/.test(`${before}`);
  const lead = String.raw`[a-z)\]] ${isScale ? "[*/%]" : "[/%]"} |(round|toFixed)\(|\w\[(\d+, )?`;
  return new RegExp(`(${lead})(${before}|${after})\\b(?!\\.[a-z]| ?\\*)`).test(line);
}

function describe(
  changed: ChangedValue,
  { change, lines, index }: { change: Change; lines: readonly string[]; index: number },
): Omit<Subject, "change" | "value"> {
  const line = lines[index] ?? "";
  const key = keyOf(line);
  const names = withoutMachinery(changed.names, { lines, index });
  const isNamed = (!spellsValue(key) || unitNamed(key) !== undefined) &&
    (!["literal", "condition"].includes(change.kind) || names.slice(0, 2).includes(key) ||
      new RegExp(`${RegExp.escape(names[0])}["']?\\??\\s*[:=,]`).test(line));
  const uses = /[_A-Z]/.test(names[0].slice(1)) ? usesOf(lines, { name: names[0], index }) : [];
  const variables = [line, ...uses.map((at) => lines[at])]
    .flatMap((text) => text.match(/(?<=["'.{])[A-Z][A-Z\d]*_\w+/g) ?? [])
    .filter((it) => it !== changed.after);
  const { dir, name: file } = posix.parse(change.path);
  const neighbours = line ? neighboursOf(lines, index) : [];
  // A bare `max` is explained by the entries beside it.
  const beside = isGeneric(names[0]) && neighbours.length < 10 ? neighbours : [];
  const around = line ? [index, ...uses].map((at) => textAround(lines, at)) : [];
  const isAddress = /\w:\d{4,5}\b/.test(`${changed.before} ${line}`) ||
    (/^\d{4,5}\b/.test(`${changed.before}`) && stemsIn(names[0]).includes("port"));
  const isPlain = typeof changed.before !== "number" && key === names[0] && !/default/i.test(key);
  const record = isPlain ? recordOf(lines, index) : undefined;
  const words = [...wordsOf(names), ...record ? stemsIn(names[1] ?? "") : []];
  return {
    record: record?.map(stemsIn).filter(({ length }) => length > 0),
    name: nameOf(names, isNamed || (key !== "" && isGeneric(key)) ? undefined : key || change.name),
    isNamed,
    isLone: changed.isLone,
    identifiers: identifiersOf(names, variables),
    variables,
    words: isAddress ? ["port"] : [...new Set(words)],
    holders: stemsIn([...names.slice(0, MAX_NAMES + 1), file].join(" ")),
    context: new Set(
      stemsIn([...changed.names, ...around, ...beside, file, posix.basename(dir)].join("\n")),
    ),
    isDefault: /default/i.test(`${line} ${changed.names.join(" ")} ${file}`),
    siblings: changed.after === undefined
      ? (line.match(INLINE_LIST) ?? neighbours).flatMap(namesIn)
      : fellowMembersOf(changed, { line, neighbours }),
  };
}

/** For a word of a list or an enum that another has replaced, the words beside it. */
function fellowMembersOf(
  changed: ChangedValue,
  { line, neighbours }: { line: string; neighbours: readonly string[] },
): string[] {
  const isConstant = keyOf(line).toLowerCase() === `${changed.before}`.toLowerCase();
  if (!isConstant && !isListed(changed, line)) return [];
  const isAlone = line.match(QUOTED_WORD)?.length === 1;
  return (isAlone ? neighbours : [line]).flatMap((it) => it.match(QUOTED_WORD) ?? []);
}

function isListed({ before, after }: ChangedValue, line: string): boolean {
  const word = `["'](${[before, after].map((it) => RegExp.escape(`${it}`)).join("|")})["']`;
  return new RegExp(String.raw`[[{]\s*${word},|["'],\s*${word}\s*[,\]}]|^\s*${word},?\s*$`).test(
    line,
  );
}

/**
 * In `grace = Field(ge=60)` and `TTL = timedelta(days=1)` the function that is called and the unit
 * say nothing of what the value is, and `ge` says `min`.
 */
function withoutMachinery(
  names: readonly string[],
  place: { lines: readonly string[]; index: number },
): string[] {
  const { lines, index } = place;
  const declarations = (lines[index] ? [index, ...holdersOf(lines, index).slice(0, 1)] : [])
    .map((at) => lines[at]).filter((line) => keyOf(line) !== "");
  const isCalled = (name: string): boolean =>
    declarations.some((line) => line.includes(`${name}(`));
  const kept = names.map((name) =>
    name.replace(/^(g[et]e?|min)$/i, "min").replace(/^(lte?|le|max)$/i, "max")
  )
    .filter((name) => /^(max|min)$/.test(name) || !(isCalled(name) || spellsValue(name)));
  return kept.length > 0 ? kept : [...names];
}

/** `days`, `thirtyDaysAgo`, `TWO_HOURS`. */
function spellsValue(name: string): boolean {
  const words = splitIdentifier(name).filter((word) => !/^(ago|in)$/.test(word));
  return words.some(unitNamed) && words.every((word) => unitNamed(word) || NUMERAL.test(word));
}

/** `apiLimit.max` for a `max`. */
function nameOf(names: readonly string[], otherwise: string | undefined): string {
  const variable = names.slice(0, MAX_NAMES).find((it) => /^[A-Z\d]+_/.test(it));
  const holder = names.find((it) => !isGeneric(it));
  if (variable || otherwise) return variable ?? otherwise!;
  return holder && isGeneric(names[0]) ? `${holder}.${names[0]}` : names[0];
}

/** Whether a name says only what sort of rule it is. */
function isGeneric(name: string): boolean {
  return stemsIn(name).every((stem) => GENERIC.has(stem));
}

/** A change may cover many lines; the value is on the one that has its name or its new value. */
function lineOf(
  { names, after }: ChangedValue,
  { change, lines }: { change: FoundChange; lines: readonly string[] },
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
  const first = Math.max(chain.findIndex((words) => !isGeneric(words.join(" "))), 0);
  return [
    ...chain.slice(0, first + 1),
    ...chain.map((_, at) => chain.slice(0, at + 1).reverse().flat()),
    ...variables.map(splitIdentifier),
  ];
}

function wordsOf(names: readonly string[]): string[] {
  const words = new Set<string>();
  for (const name of names.slice(0, MAX_NAMES)) {
    const bare = splitIdentifier(name).filter((word) =>
      word === "min" || (word !== "env" && !unitNamed(word))
    );
    stemsIn(bare.join(" ")).forEach((word) => words.add(word));
    if ([...words].some((word) => !isCommonplace(word))) break;
  }
  return [...words];
}

function stemsIn(text: string): string[] {
  return contentStems(text).filter((stem) => stem.length > 1 && !/^\d/.test(stem));
}
