/** The grammar of evidence: `[RELATIONSHIP:]LOCATOR`. Nothing here looks at the disk. */

import { InputError } from "../../../lib/errors.ts";
import { posix } from "node:path";
import { languageOf } from "../../../lib/languages/table.ts";
import { type Evidence, EVIDENCE_TYPES, RELATIONSHIPS } from "../atoms/atom.ts";

const SYMBOL_SCHEME = "symbol://";
const PREFIX = /^([a-z_-]{2,20}):/i;

const RANGE = /^L(\d{1,7})(?:-L?(\d{1,7}))?$/;
/** The files without a grammar that have named parts, by the module that reads them. */
const PART_FORMATS = {
  sections: /\.(mdx?|mdc|markdown)$/i,
  keys: /\.(ya?ml|jsonc?)$/i,
  toml: /\.toml$/i,
  models: /\.(prisma|graphqls?|gql|proto|sql)$/i,
};

/** A file, or a symbol, another named part or a range of lines in it. */
export interface Target {
  path: string;
  name?: string;
}

/** Reads a symbol locator, a URL, `TYPE:value` or a path, with or without a relationship. */
export function parseEvidence(written: string): Evidence {
  const [relationship = "supports", located] = takePrefix(written.trim(), RELATIONSHIPS);
  const [type, value] = takePrefix(located, EVIDENCE_TYPES);
  if (value === "") throw new InputError(`Cannot use the evidence "${written}": it names nothing`);
  if (type === undefined && /^[a-z][\w+.-]{1,30}:\/\//i.test(value)) {
    return { type: "url", locator: value, relationship };
  }
  if (type !== undefined && type !== "file" && type !== "symbol") {
    return { type, locator: value, relationship };
  }
  const location = type === undefined ? value : value.replace(/^(symbol:)?\/\//, "");
  const symbol = type === "file"
    ? undefined
    : splitSymbolLocator(location.replace(/^([^#]+)(?::L?|#(?=\d+-))(\d+(?:-L?\d+)?)$/, "$1#L$2"));
  const range = symbol && rangeOf(symbol.name);
  if (symbol && (type === "symbol" || range || hasParts(symbol.path))) {
    const name = range ? rangeName(range) : symbol.name;
    return { type: "symbol", locator: locatorOf({ ...symbol, name }), relationship };
  }
  if (type !== "symbol") return { type: "file", locator: location, relationship };
  throw new InputError(`Cannot use the evidence "${written}": expected symbol://src/a.ts#name`);
}

/** A path may hold a `#` and so may a name, so the cut is at the first one after a source file. */
export function splitSymbolLocator(locator: string): Required<Target> | undefined {
  const location = locator.startsWith(SYMBOL_SCHEME)
    ? locator.slice(SYMBOL_SCHEME.length)
    : locator;
  const first = location.indexOf("#");
  let cut = first;
  while (cut > 0 && !hasParts(location.slice(0, cut))) cut = location.indexOf("#", cut + 1);
  if (cut < 0) cut = first;
  if (cut <= 0 || cut === location.length - 1) return undefined;
  return { path: location.slice(0, cut), name: location.slice(cut + 1) };
}

/** The lines that a name such as `L10-L20` stands for. */
export function rangeOf(name: string): { line: number; endLine: number } | undefined {
  const [, first, last = first] = RANGE.exec(name) ?? [];
  return first === undefined ? undefined : { line: Number(first), endLine: Number(last) };
}

export function rangeName({ line, endLine }: { line: number; endLine: number }): string {
  return line === endLine ? `L${line}` : `L${line}-L${endLine}`;
}

export function partFormatOf(path: string): keyof typeof PART_FORMATS | undefined {
  return (Object.keys(PART_FORMATS) as (keyof typeof PART_FORMATS)[])
    .find((format) => PART_FORMATS[format].test(path));
}

function hasParts(path: string): boolean {
  return languageOf(path) !== undefined || partFormatOf(path) !== undefined;
}

/** Whether it is the fingerprint of a part of a file that is no declaration. */
export function isPartFingerprint(fingerprint: string): boolean {
  return /^(n1|l1):/.test(fingerprint);
}

export function locatorOf({ path, name }: Target): string {
  return name === undefined ? path : `${SYMBOL_SCHEME}${path}#${name}`;
}

/** What file or symbol evidence points at; `undefined` for the other types. */
export function targetOf(
  { type, locator }: Pick<Evidence, "type" | "locator">,
): Target | undefined {
  if (type === "file") return { path: tidyPath(locator.replace(/^file:\/\//, "")) };
  const symbol = type === "symbol" ? splitSymbolLocator(locator) : undefined;
  return symbol && { path: tidyPath(symbol.path), name: symbol.name };
}

/** A stored path as git spells it, however it was typed. The project itself is `.`. */
export function tidyPath(path: string): string {
  if (!/^\.|\\|\/[./]|\/$/.test(path)) return path;
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
}

/** Whether a tidy path leads out of the project. */
export function leavesProject(path: string): boolean {
  return /^(\.\.(\/|$)|\/|[a-z]:\/)/i.test(path) || path.includes("\0");
}

function takePrefix<T extends string>(
  text: string,
  choices: readonly T[],
): [T | undefined, string] {
  const word = PREFIX.exec(text)?.[1].toLowerCase().replace("-", "_");
  const choice = choices.find((known) => known === word);
  return [choice, choice ? text.slice(choice.length + 1).trim() : text];
}
