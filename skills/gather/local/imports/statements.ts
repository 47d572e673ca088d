/**
 * Imports, read by pattern. Finding who imports a file means looking at every file, and parsing
 * them all would take many times as long as the search.
 */

import { languageOf } from "../../../../lib/languages/table.ts";

/** One module, or one name from it, as the resolver takes them. */
export interface Imported {
  specifier: string;
  name?: string;
}

/** An import and where its module is named. */
export interface Statement extends Imported {
  offset: number;
}

interface Form {
  pattern: RegExp;
  read(match: RegExpExecArray): Imported[];
}

const MAX_LINE_LENGTH = 300;
const MAX_USE_NESTING = 16;

const FORMS: Record<string, Form> = {
  javascript: {
    pattern: /\b(?:from|import|require)\s{0,9}\(?\s{0,40}["']([^"'\n]{1,300})["']/g,
    read: ([, specifier]) => [{ specifier }],
  },
  python: {
    pattern: /^[ \t]{0,40}(?:from +([\w.]+) +)?import +(\([^()]*\)|.+)/gm,
    read: ([, specifier, list]) =>
      list.replace(/#.*|[()]/g, "").split(",").flatMap((item) => /[\w.*]+/.exec(item) ?? [])
        .map((name) => specifier ? { specifier, name } : { specifier: name }),
  },
  go: {
    pattern: /^(?:import |[ \t]{1,8})(?:[\w.]+ )?"([^"\s]+)"[ \t]*(?:\/\/.*)?$/gm,
    read: ([, specifier]) => [{ specifier }],
  },
  java: {
    pattern: /^import +(?:static +)?([\w.]+?)(?:\.\*)?;/gm,
    read: ([, specifier]) => [{ specifier }],
  },
  rust: {
    pattern: /^[ \t]{0,40}(?:pub(?:\(\w+\))? )?(?:use ([^;]{1,4000})|mod (\w+);)/gm,
    read: ([, tree, module]) =>
      (tree ? usePaths(tree) : [`self::${module}`]).map((specifier) => ({ specifier })),
  },
};

/** The imports of a file, in order; none if its language is unknown. */
export function* statementsIn(path: string, text: string): Generator<Statement> {
  const language = languageOf(path);
  if (!language) return;
  const { pattern, read } = FORMS[language.name];
  for (const match of text.matchAll(pattern)) {
    for (const { specifier, name } of read(match)) yield { specifier, name, offset: match.index };
  }
}

/** Whether the line that holds `offset` is commented out. */
export function isCommented(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - MAX_LINE_LENGTH), offset);
  return /^\s*(\/\/|\/?\*)/.test(before.slice(before.lastIndexOf("\n") + 1));
}

/** `a::{b, c::{d as e}}` as `a::b` and `a::c::d`. */
function usePaths(tree: string): string[] {
  const paths: string[] = [];
  const prefixes = [""];
  for (const [, path, mark] of `${tree},`.matchAll(/([\w:*]*)[^{},]*([{},])\s*/g)) {
    const whole = prefixes[prefixes.length - 1] + path;
    if (mark === "{" && prefixes.push(whole) > MAX_USE_NESTING) break;
    if (mark !== "{" && path) paths.push(whole.replace(/::(self|\*)$/, ""));
    if (mark === "}" && prefixes.length > 1) prefixes.pop();
  }
  return paths;
}
