/** Which names occur in a project's files, and which of them an earlier file defined. */

import { documentRoleOf, formatOf } from "../../../../../lib/documents/catalogue.ts";
import { languageOf } from "../../../../../lib/languages/table.ts";
import { allDeclarations } from "../../../../../lib/model/declarations.ts";
import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import { SourceRefused } from "../../../../../lib/syntax/limits.ts";

/** An alternation of more words than this is slower than looking each word of the text up. */
const MAX_ALTERNATIVES = 60;
const NOT_WRITTEN =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|ttf|otf|eot|pdf|zip|gz|jar|mp[34]|webm|wasm|map|po|mo|lock|sum|snap|csv)$|[-.]lock\.\w+$|\.min\.\w+$/i;
const COMMENT_LINE = /^\s*(\/\/|# |\/?\*)/;
/** Schemas and contracts. */
const DEFINITIONS = /\.(proto|prisma|graphql|gql)$/;
/** A type or a call, a numbered field, or a field with its type. */
const DEFINITION =
  /^ *(?:(?:model|enum|message|service|rpc|type|input) (\w+)|[\w .]*?(\w+) = \d+\b|(\w+)(?: +[A-Z]|[:(]))/gm;

/** Whether a file is part of what the project does, as against what it says or has installed. */
export function isWorkingFile(path: string): boolean {
  const format = formatOf(path);
  const isProse = format !== undefined && documentRoleOf(path) !== "page";
  return !isProse && !NOT_WRITTEN.test(path) && !/(^|\/)\.(harness|knowl)\//.test(path);
}

/** Finds some words in texts, outside comment lines. */
export class WordFinder {
  readonly #pattern: RegExp;

  constructor(readonly words: ReadonlySet<string>) {
    const many = words.size > MAX_ALTERNATIVES;
    this.#pattern = new RegExp(
      many ? String.raw`\w+(?:-\w+)*` : `\\b(?:${[...words].map(RegExp.escape).join("|")})\\b`,
      "g",
    );
  }

  foundIn(text: string): Set<string> {
    const found = new Set<string>();
    if (this.words.size === 0 || isBinary(text)) return found;
    for (const { 0: run, index } of text.matchAll(this.#pattern)) {
      for (const word of run.includes("-") ? [run, ...run.split("-")] : [run]) {
        if (!this.words.has(word) || found.has(word)) continue;
        const start = text.lastIndexOf("\n", index) + 1;
        if (!COMMENT_LINE.test(text.slice(start, Math.min(index, start + 80)))) found.add(word);
      }
    }
    return found;
  }
}

/** As git tells. */
export function isBinary(text: string): boolean {
  return text.slice(0, 8000).includes("\0");
}

/** Those of `words` that no working file of `tree` has, in its text or as its name. */
export function absentFrom(tree: FileTree, words: Iterable<string>): Set<string> {
  const absent = new Set(words);
  const finder = new WordFinder(absent);
  for (const path of tree.list()) {
    if (absent.size === 0) break;
    if (!isWorkingFile(path)) continue;
    for (const word of finder.foundIn(`${path}\n${tree.read(path) ?? ""}`)) absent.delete(word);
  }
  return absent;
}

/** Those of `words` that a file declares. What it only imports or calls is another project's. */
export async function declaredIn(
  source: { path: string; text: string },
  words: ReadonlySet<string>,
): Promise<string[]> {
  if (DEFINITIONS.test(source.path)) {
    const names = [...source.text.matchAll(DEFINITION)].map((match) => match.findLast(Boolean)!);
    return names.filter((name) => words.has(name));
  }
  if (!languageOf(source.path)) return [];
  const { lowerText } = await import("../../../../../lib/model/module.ts");
  try {
    const { body = [] } = await lowerText(source) ?? {};
    return [...allDeclarations(body, source)].map(({ declaration }) => declaration.name)
      .filter((name) => words.has(name));
  } catch (error) {
    if (error instanceof SourceRefused) return [];
    throw error;
  }
}

/** The new word that stands in `after` just where `word` stood in `before`. */
export function successorOf(
  word: string,
  texts: { before: string; after: string },
): string | undefined {
  const wordOf = (it: string): RegExp =>
    new RegExp(`(?<![\\w:-])${RegExp.escape(it)}(?![\\w-]|\\.[a-z]{2}\\b)`);
  const lines = texts.before.split("\n");
  const parts = new Set(splitIdentifier(word));
  for (const at of [...lines.keys()].filter((at) => wordOf(word).test(lines[at])).slice(0, 10)) {
    if (lines[at].length > 400) continue;
    const shape = lines[at].trim().split(wordOf(word)).map(RegExp.escape).join("([\\w:-]+)");
    const pattern = new RegExp(`^[ \\t]*${shape}[ \\t]*$(?=(\\n.*)?)`, "gm");
    // `export function x(` fits any function, so the name must be alike or the next line the same.
    const names = [...texts.after.matchAll(pattern)].filter((match) =>
      !wordOf(match[1]).test(texts.before) &&
      (splitIdentifier(match[1]).some((it) => parts.has(it)) ||
        (/\w/.test(lines[at + 1] ?? "") && match.at(-1) === `\n${lines[at + 1]}`))
    ).map(([, name]) => name);
    if (new Set(names).size === 1) return names[0];
  }
  return undefined;
}
