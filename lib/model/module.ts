/**
 * Source files to the intermediate form. Each function throws `SourceRefused` past the parser's
 * limits. A module's offsets index the text without a BOM and with `\n` line ends.
 * @module
 */
import { Lowerer } from "../languages/lowerer.ts";
import { extensionOf, languageOf } from "../languages/table.ts";
import { type Grammar, loadGrammar } from "../syntax/grammars.ts";
import { isStackOverflow, SourceRefused } from "../syntax/limits.ts";
import { type ParsedFile, parseWith, type Source, withParsed } from "../syntax/parser.ts";
import { buildTree, type Omits } from "../syntax/tree/build.ts";
import type { Syntax } from "../syntax/tree/syntax.ts";
import type { Module } from "./form.ts";

interface Lowered {
  file: ParsedFile;
  module: Module;
  tree: Syntax;
}

/** Files are worked on one at a time. A WeakMap would keep each tree until a full collection. */
let latest: Lowered | undefined;

/** A parsed file in the intermediate form. The work is done once, however many ask. */
export function lowerFile(file: ParsedFile): Module {
  return lower(file).module;
}

/** The form of a file without the nodes that a reader has no use for. */
export function lowerPart(file: ParsedFile, omits: Omits): Module {
  return moduleOf(file, buildTree(file, file.dialect.form, omits));
}

/** The canonical tree that a file's module is made from. */
export function treeOf(file: ParsedFile): Syntax {
  return lower(file).tree;
}

/** The module of text that is in hand, or nothing if `path` is in no known language. */
export async function lowerText(source: Source): Promise<Module | undefined> {
  return languageOf(source.path) && await withParsed(source, lowerFile);
}

/** Loads the grammars that `paths` need, and gives a `lowerText` for them that does not wait. */
export async function createLowerer(
  paths: Iterable<string>,
): Promise<(source: Source) => Module | undefined> {
  const grammars = new Map<string, Grammar>();
  for (const path of paths) {
    const extension = extensionOf(path);
    if (!grammars.has(extension) && languageOf(path)) {
      grammars.set(extension, await loadGrammar(path));
    }
  }
  return (source) => {
    const grammar = grammars.get(extensionOf(source.path));
    return grammar && parseWith(grammar, source, lowerFile);
  };
}

function lower(file: ParsedFile): Lowered {
  if (latest?.file === file) return latest;
  latest = undefined;
  const tree = buildTree(file, file.dialect.form);
  return latest = { file, module: moduleOf(file, tree), tree };
}

function moduleOf(file: ParsedFile, tree: Syntax): Module {
  try {
    const to = new Lowerer(file);
    const body = to.body(tree);
    const damaged = file.hasErrors ? damagedLines(file) : [];
    return { imports: to.imports, body, damaged };
  } catch (error) {
    throw isStackOverflow(error) ? SourceRefused.tooDeep() : error;
  }
}

function damagedLines({ root }: ParsedFile): number[] {
  const lines = new Set<number>();
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = node.isError ? [] : node.children.filter((child) => child.hasError);
    for (const child of broken) pending.push(child);
    if (broken.length > 0) continue;
    for (let row = node.startPosition.row; row <= node.endPosition.row; row++) lines.add(row + 1);
  }
  return [...lines].sort((a, b) => a - b);
}
