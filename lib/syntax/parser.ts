/**
 * Source text to syntax trees. tree-sitter and each grammar load on first use, so importing this
 * module costs nothing.
 * @module
 */
import type { Node, Tree } from "web-tree-sitter";
import { damageOf, hasGoErrors, withSafeNames, withSeparatedSignatures } from "./_grammar_traps.ts";
import { loadParser, type ParserSlot } from "./_grammars.ts";
import {
  assertShallow,
  isStackOverflow,
  MAX_PARSE_SECONDS,
  MAX_SOURCE_BYTES,
  SourceRefused,
} from "./limits.ts";
import { familyOf, type Language } from "./languages.ts";

/** A tree-sitter node. It is valid only until the callback that was given its file returns. */
export type SyntaxNode = Node;

/** Text in a known language. */
export interface Source {
  /** The file's project-relative path. */
  readonly path: string;
  /** Its grammar. */
  readonly language: Language;
  /** Its decoded text. */
  readonly text: string;
}

/** A source with its tree. The text has no BOM and only `\n` line ends; node offsets index it. */
export interface ParsedFile extends Source {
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
  if (source.text.length > MAX_SOURCE_BYTES) throw SourceRefused.tooLarge();
  const file = new LazilyParsedFile(source, await loadParser(source.language));
  try {
    return use(file);
  } finally {
    file.free();
  }
}

/** Whether anything has asked for this file's tree and found errors in it. Never parses. */
export function sawErrors(file: ParsedFile): boolean {
  return file instanceof LazilyParsedFile && file.isParsed && file.hasErrors;
}

class LazilyParsedFile implements ParsedFile {
  readonly path: string;
  readonly language: Language;
  readonly text: string;
  readonly #slot: ParserSlot;
  #tree: Tree | undefined;

  constructor({ path, language, text }: Source, slot: ParserSlot) {
    this.path = path;
    this.language = language;
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.#slot = slot;
  }

  get root(): SyntaxNode {
    if (!this.#tree) {
      this.#tree = this.#bestTree();
      assertShallow(this.text, this.#tree);
    }
    return this.#tree.rootNode;
  }

  get hasErrors(): boolean {
    return this.language === "go" ? hasGoErrors(this.root) : this.root.hasError;
  }

  get isParsed(): boolean {
    return this.#tree !== undefined;
  }

  free(): void {
    this.#tree?.delete();
  }

  #bestTree(): Tree {
    if (familyOf(this.language) !== "javascript") return this.#parse(this.text);
    const safe = withSafeNames(this.text);
    const tree = this.#tree = this.#parse(safe);
    const separated = tree.rootNode.hasError ? withSeparatedSignatures(safe) : safe;
    if (separated === safe) return tree;
    const other = this.#parse(separated);
    const [best, worse] = damageOf(other) <= damageOf(tree) ? [other, tree] : [tree, other];
    worse.delete();
    return best;
  }

  #parse(input: string): Tree {
    const deadline = Date.now() + MAX_PARSE_SECONDS * 1000;
    const { parser } = this.#slot;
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
      this.#slot.replace();
      throw isStackOverflow(error) ? SourceRefused.tooDeep() : error;
    }
    throw new SourceRefused("too-slow", `not parsed within ${MAX_PARSE_SECONDS} seconds`);
  }
}
