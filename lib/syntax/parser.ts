/**
 * Source text to syntax trees. tree-sitter and each grammar load on first use, so importing this
 * module costs nothing.
 * @module
 */
import type { Node, Tree } from "web-tree-sitter";
import type { Dialect } from "../languages/dialect.ts";
import type { Language } from "../languages/language.ts";
import { type Grammar, loadGrammar } from "./grammars.ts";
import {
  assertShallow,
  isStackOverflow,
  MAX_PARSE_SECONDS,
  MAX_SOURCE_BYTES,
  SourceRefused,
} from "./limits.ts";

/** A tree-sitter node. It is valid only until the callback that was given its file returns. */
export type SyntaxNode = Node;

/** Text in a known language. */
export interface Source {
  /** The file's project-relative path. */
  readonly path: string;
  /** Its decoded text. */
  readonly text: string;
}

/** A source with its tree. The text has no BOM and only `\n` line ends; node offsets index it. */
export interface ParsedFile extends Source {
  /** The language that its name shows. */
  readonly language: Language;
  /** That language's rules for trees. */
  readonly dialect: Dialect;
  /** The tree, parsed on first use: looking at `text` first can save the parse. */
  readonly root: SyntaxNode;
  /** Whether part of the text did not parse. The rest of the tree is still good. */
  readonly hasErrors: boolean;
}

/**
 * Hands a parsed file to `use`, which must be synchronous, and frees the tree afterwards.
 * Throws `SourceRefused` past the limits on size, nesting and time.
 */
export async function withParsed<T>(source: Source, use: (file: ParsedFile) => T): Promise<T> {
  return parseWith(await loadGrammar(source.path), source, use);
}

/** The same, with a grammar that is loaded already. */
export function parseWith<T>(grammar: Grammar, source: Source, use: (file: ParsedFile) => T): T {
  if (source.text.length > MAX_SOURCE_BYTES) throw SourceRefused.tooLarge();
  const file = new LazilyParsedFile(source, grammar);
  try {
    return use(file);
  } finally {
    file.free();
  }
}

/** If one of its dialect's `laterRepairs` mended the file, hands `use` the file as it was before. */
export function withoutLaterRepairs<T>(
  file: ParsedFile,
  use: (file: ParsedFile) => T,
): T | undefined {
  return file instanceof LazilyParsedFile ? file.withoutLaterRepairs(use) : undefined;
}

/** Whether anything has asked for this file's tree and found errors in it. Never parses. */
export function sawErrors(file: ParsedFile): boolean {
  return file instanceof LazilyParsedFile && file.isParsed && file.hasErrors;
}

class LazilyParsedFile implements ParsedFile {
  readonly path: string;
  readonly language: Language;
  readonly text: string;
  readonly dialect: Dialect;
  readonly #grammar: Grammar;
  #tree: Tree | undefined;
  #hasLaterRepair = false;

  constructor({ path, text }: Source, grammar: Grammar) {
    this.path = path;
    this.language = grammar.language;
    this.dialect = grammar.dialect;
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.#grammar = grammar;
  }

  get root(): SyntaxNode {
    if (!this.#tree) {
      this.#tree = this.#bestTree();
      assertShallow(this.text, this.#tree);
    }
    return this.#tree.rootNode;
  }

  get hasErrors(): boolean {
    return this.dialect.hasErrors?.(this.root) ?? this.root.hasError;
  }

  get isParsed(): boolean {
    return this.#tree !== undefined;
  }

  free(): void {
    this.#tree?.delete();
  }

  withoutLaterRepairs<T>(use: (file: ParsedFile) => T): T | undefined {
    const isRepaired = this.root && this.#hasLaterRepair;
    if (!isRepaired) return undefined;
    const dialect = { ...this.dialect, laterRepairs: [] };
    return parseWith({ ...this.#grammar, dialect }, this, use);
  }

  #bestTree(): Tree {
    const { disguise, repairs = [], laterRepairs = [] } = this.dialect;
    let shown = disguise?.(this.text, this.path) ?? this.text;
    let best = this.#tree = this.#parse(shown);
    for (const [index, repair] of [...repairs, ...laterRepairs].entries()) {
      const repaired = best.rootNode.hasError ? repair(shown, errorsIn(best)) : shown;
      if (repaired === shown) continue;
      const other = this.#parse(repaired);
      // Stored fingerprints were made with the first repair even where it changed nothing.
      const isBetter = damageOf(other) < damageOf(best) + (index === 0 ? 1 : 0);
      (isBetter ? best : other).delete();
      this.#hasLaterRepair ||= isBetter && index >= repairs.length;
      if (isBetter) [best, this.#tree, shown] = [other, other, repaired];
    }
    return best;
  }

  #parse(input: string): Tree {
    const deadline = Date.now() + MAX_PARSE_SECONDS * 1000;
    const { parser } = this.#grammar;
    try {
      // The tree keeps this callback, and reads the text of its nodes through it.
      const tree = parser.parse((offset) => input.slice(offset), null, {
        progressCallback: () => Date.now() > deadline,
      });
      input = this.text;
      if (tree) return tree;
      // A cancelled parser would otherwise resume this text when given the next.
      parser.reset();
    } catch (error) {
      this.#grammar.replace();
      throw isStackOverflow(error) ? SourceRefused.tooDeep() : error;
    }
    throw new SourceRefused("too-slow", `not parsed within ${MAX_PARSE_SECONDS} seconds`);
  }
}

/** How much of a tree's text lies in error nodes. */
function damageOf(tree: Tree): number {
  if (!tree.rootNode.hasError) return 0;
  return errorsIn(tree).reduce((sum, [start, end]) => sum + end - start, 1);
}

function errorsIn({ rootNode }: Tree): [start: number, end: number][] {
  return rootNode.descendantsOfType("ERROR").map((error) => [error.startIndex, error.endIndex]);
}
