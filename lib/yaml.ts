/** The only module that knows which YAML library lorekit uses. It is slow to load: do so lazily. */

import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  parseDocument,
  stringify,
  visit,
} from "yaml";
import { InputError, messageOf } from "./errors.ts";

const MAX_CHARACTERS = 4 * 1024 * 1024;
const MAX_ALIASES = 100;
const MAX_STREAM_ALIASES = 10_000;
const MAX_NESTING = 100;

/** YAML that cannot be read. The message starts with `label:line`. */
export class YamlError extends InputError {
  constructor(label: string, readonly line: number, readonly reason: string) {
    super(`${label}:${line}: ${reason}`);
  }
}

/** Where a piece of YAML comes from. */
export interface YamlSource {
  label: string;
  /** The line of its file on which the YAML starts. Default 1. */
  firstLine?: number;
  /** Reads every scalar as a string, so that an id such as `1e10` or `0123` stays as written. */
  stringsOnly?: boolean;
}

/** A parsed YAML document. */
export interface Yaml {
  value: unknown;
  /** The file's line for the value at `path`, or for the nearest value above it that exists. */
  lineOf(path: readonly PropertyKey[]): number;
}

/**
 * Parses one YAML document.
 *
 * @throws {YamlError} On a syntax error, a repeated key, or past the limits above.
 */
export function parseYaml(text: string, { label, firstLine = 1, stringsOnly }: YamlSource): Yaml {
  const excess = excessOf(text);
  if (excess) throw new YamlError(label, firstLine, excess);
  const lineCounter = new LineCounter();
  const schema = stringsOnly ? "failsafe" : "core";
  const document = parseDocument(text, { lineCounter, schema, prettyErrors: false });
  const lineAt = (offset: number): number => firstLine + lineCounter.linePos(offset).line - 1;
  const [error] = document.errors;
  if (error) throw new YamlError(label, lineAt(error.pos[0]), error.message);
  const lineOf = (path: readonly PropertyKey[]): number => {
    if (path.length === 0) return firstLine;
    const node = document.getIn(path, true) as { range?: number[] } | undefined;
    return node?.range ? lineAt(node.range[0]) : lineOf(path.slice(0, -1));
  };
  try {
    return { value: document.toJS({ maxAliasCount: MAX_ALIASES }), lineOf };
  } catch (cause) {
    throw new YamlError(label, firstLine, messageOf(cause));
  }
}

/**
 * Parses every document of a file that is written for another program: merge keys apply, and the
 * last of two equal keys counts. `lineOf` gives the line of a value's key.
 *
 * @throws {YamlError} On a syntax error, or past the limits above.
 */
export function parseYamlStream(text: string, label: string): Yaml[] {
  const excess = excessOf(text);
  if (excess) throw new YamlError(label, 1, excess);
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false };
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  return parseAllDocuments(text, { ...options, logLevel: "error" }).map((document) => {
    const [error] = document.errors;
    if (error) throw new YamlError(label, lineAt(error.pos[0]), error.message);
    try {
      const value: unknown = document.toJS({ maxAliasCount: MAX_STREAM_ALIASES });
      return { value, lineOf: (path) => lineAt(offsetOfKey(document, path)) };
    } catch (cause) {
      throw new YamlError(label, 1, messageOf(cause));
    }
  });
}

function offsetOfKey(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.findLast(({ key }) => `${key}` === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = ((pair?.key ?? node) as { range?: number[] } | undefined)?.range?.[0] ?? offset;
  }
  return offset;
}

/** `value` as YAML, with no folded lines or aliases, so that it reads well in a diff. */
export function stringifyYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** The documents of `text` without comments, layout and choice of quotes, if they are valid. */
export function canonicalYaml(text: string): string | undefined {
  if (excessOf(text)) return undefined;
  // Many programs read the older version, in which `no` and `"no"` differ.
  const documents = parseAllDocuments(text, { version: "1.1", uniqueKeys: false });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  return JSON.stringify(documents.map(({ contents }) => plainOf(contents)));
}

/** Numbers stay as written, since `1.10` may be a version. */
function plainOf(node: unknown): unknown {
  if (isPair(node)) return { pair: [plainOf(node.key), plainOf(node.value)] };
  if (isAlias(node)) return { alias: node.source };
  if (isCollection(node)) {
    return [node.anchor, node.tag, isSeq(node), node.items.map(plainOf)];
  }
  return isScalar(node) ? [node.anchor, node.tag, typeof node.value, node.source] : null;
}

/** Checked before parsing, because the parser recurses and keeps every token in memory. */
function excessOf(text: string): string | undefined {
  if (text.length > MAX_CHARACTERS) return "The YAML is larger than the limit of 4 MiB";
  const tooDeep = `The YAML nests deeper than the limit of ${MAX_NESTING}`;
  if (new RegExp(`^ *(?:[-?] +){${MAX_NESTING}}`, "m").test(text)) return tooDeep;
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\n]*"|'[^'\n]*'|[[\]{}]|\n(?=\S)/g)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth = Math.max(0, depth - 1);
    else if (token === "\n") depth = 0;
    if (depth > MAX_NESTING) return tooDeep;
  }
  return undefined;
}

/** A value that a key or an index leads to, with the offsets from that key to the value's end. */
export interface YamlEntry {
  path: string[];
  start: number;
  end: number;
  /** As {@link canonicalYaml} gives it, with what its aliases stand for. */
  canonical(): string;
}

/** Every entry of every document, each before those inside it, if the text is valid. */
export function yamlEntries(text: string): YamlEntry[] | undefined {
  if (excessOf(text)) return undefined;
  const documents = parseAllDocuments(text, { version: "1.1", uniqueKeys: false });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  const entries: YamlEntry[] = [];
  const rangeOf = (node: unknown): number[] | undefined => isNode(node) && node.range || undefined;
  const enter = (node: unknown, above: string[], document: Document): void => {
    for (const [index, item] of isCollection(node) ? node.items.entries() : []) {
      const [key, value] = isPair(item) ? [item.key, item.value] : [undefined, item];
      const path = [...above, isScalar(key) ? key.source ?? String(key.value) : String(index)];
      const [start, end] = [rangeOf(key ?? value)?.[0], (rangeOf(value) ?? rangeOf(key))?.[1]];
      if (start === undefined || end === undefined) continue;
      const canonical = (): string => JSON.stringify(withAliased(value, document).map(plainOf));
      entries.push({ path, start, end, canonical });
      enter(value, path, document);
    }
  };
  for (const document of documents) enter(document.contents, [], document);
  return entries;
}

function withAliased(node: unknown, document: Document): unknown[] {
  const nodes = new Set([node]);
  for (const each of nodes) {
    if (isNode(each)) visit(each, { Alias: (_, alias) => void nodes.add(alias.resolve(document)) });
  }
  return [...nodes];
}
