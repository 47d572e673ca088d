/**
 * Imports, read by pattern. Finding who imports a file means looking at every file, and parsing
 * them all would take many times as long as the search.
 */

import { posix } from "node:path";
import type { Imported } from "../../../../lib/languages/language.ts";
import { languageOf, lookupAt } from "../../../../lib/languages/table.ts";
import { createResolver } from "../../../../lib/syntax/resolve.ts";
import type { Corpus } from "../corpus.ts";
import type { Link } from "./links.ts";

/** Files that are imported under the name of a folder or a package. */
const ENTRY_NAME = /^(index|main|mod|lib|__init__)$/;
const MAX_LINE_LENGTH = 300;

/** Every import that seems to start or end at a `wanted` file, once for each pair of files. */
export function linksByLook(corpus: Corpus, wanted: ReadonlySet<string>): Link[] {
  const files = corpus.files.map(({ path }) => path).filter(languageOf);
  const resolver = createResolver({ root: corpus.root, files, readText: corpus.read });
  const mayLeadThere = nameTest([...wanted]);
  const links: Link[] = [];
  for (const from of files) {
    const text = corpus.text(from);
    const isWanted = wanted.has(from);
    const seen = new Set([from]);
    for (const { specifier, name, offset } of statementsIn(from, text)) {
      if (!isWanted && !mayLeadThere(from, name ? `${specifier}.${name}` : specifier)) continue;
      for (const to of resolver.resolve(from, specifier, name)) {
        if (seen.has(to) || !(isWanted || wanted.has(to)) || isCommented(text, offset)) continue;
        seen.add(to);
        links.push({ from, line: text.slice(0, offset).split("\n").length, to });
      }
    }
  }
  return links;
}

/** Resolving is slow, so it is tried only on imports that name one of the files or its folder. */
function nameTest(paths: readonly string[]): (from: string, module: string) => boolean {
  const names = new Set<string>();
  const entryFolders: string[] = [];
  for (const path of paths) {
    const folder = posix.dirname(path);
    const [stem] = posix.basename(path).split(".");
    names.add(stem);
    if (lookupAt(path).seesPackage) names.add(posix.basename(folder));
    if (!ENTRY_NAME.test(stem)) continue;
    entryFolders.push(folder === "." ? "" : `${folder}/`);
    names.add(posix.basename(folder.replace(/\/src$/, "")));
  }
  const spellings = [...names].flatMap((
    name,
  ) => [name, name.replaceAll("-", "_"), pascalCase(name)]);
  const named = new RegExp(`(?:^|[/.:@~#])(?:${spellings.map(RegExp.escape).join("|")})(?![\\w-])`);
  // A package at the root of the project is imported by a name that no path shows.
  const hasRootPackage = paths.some((path) => /^([^/]+\.go|src\/lib\.rs)$/.test(path));
  return (from, module) =>
    hasRootPackage || named.test(module) ||
    (/^(\.[./]*\w*$|crate|super)/.test(module) && entryFolders.some((it) => from.startsWith(it)));
}

/** The class that a file such as `line_item` may hold. */
function pascalCase(name: string): string {
  return name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function* statementsIn(path: string, text: string): Generator<Imported & { offset: number }> {
  const { pattern, read } = languageOf(path)!.importPattern;
  for (const match of text.matchAll(pattern)) {
    for (const { specifier, name } of read(match)) yield { specifier, name, offset: match.index };
  }
}

function isCommented(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - MAX_LINE_LENGTH), offset);
  return /^\s*(\/\/|\/?\*|# )/.test(before.slice(before.lastIndexOf("\n") + 1));
}
