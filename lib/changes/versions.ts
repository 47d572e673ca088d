/** Parses the changed files on both sides of a change, and on demand the constants they import. */
import { languageOf } from "../languages/table.ts";
import { Binder } from "../model/binder.ts";
import { Folder } from "../model/folder.ts";
import type { Module } from "../model/form.ts";
import { createLowerer } from "../model/module.ts";
import type { FileTree, TreeChange } from "../source/file_tree.ts";
import { isStackOverflow, SourceRefused } from "../syntax/limits.ts";
import { createResolver, type Resolver } from "../syntax/resolve.ts";
import { Version } from "./compare/version.ts";
import { settleIdioms } from "./idioms/settle.ts";
import type { Owner, Source } from "./part.ts";
import { readFile } from "./read/file.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Is told of a changed file that could not be compared. */
export type Unreadable = (source: { path: string; line?: number; reason: string }) => void;

/** No more unchanged files than this are parsed for their constants. */
const MAX_IMPORTED_FILES = 60;

/** One side of a changed file. */
export interface Parsed {
  path: string;
  /** As the parser saw it, so that the offsets of nodes index it. */
  text: string;
  module: Module;
}

/** Both sides of a change. */
export interface Versions {
  before: Version;
  after: Version;
  /** The lines that do not parse, of each file that has gained some. */
  damaged: Map<string, readonly number[]>;
}

/** Reads the changed files. One that cannot be read on one side is on neither. */
export async function readVersions(
  change: TreeChange,
  unreadable: Unreadable,
): Promise<Versions> {
  const files = change.files.filter(({ before, after }) => languageOf(after ?? before!));
  const paths = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const parser = new Parser(await createLowerer(paths), new Set(paths));
  const folders = [change.before, change.after].map((tree) => folderFor(tree, parser));
  const owners: [Owner[][], Owner[][]] = [[], []];
  const declared = [new Set<string>(), new Set<string>()];
  const damaged: Versions["damaged"] = new Map();
  for (const { before, after } of files) {
    const id = after ?? before!;
    try {
      const old = before === undefined ? undefined : parser.parse(change.before, before);
      const now = after === undefined ? undefined : parser.parse(change.after, after);
      if (after && !now) {
        unreadable({ path: id, reason: "it is not text" });
        continue;
      }
      const line = newDamage(old, now);
      if (line !== undefined) {
        unreadable({ path: id, line, reason: "it has a syntax error" });
        damaged.set(id, now!.module.damaged);
      }
      const tree = now ? change.after : change.before;
      const surroundings = surroundingsOf(id, tree) ?? "product";
      const read = settled(old, now).map((file, side) =>
        file ? ownersOf(file, { id, surroundings, declared: declared[side] }, folders[side]) : []
      );
      read.forEach((it, side) => owners[side].push(it));
    } catch (error) {
      const refusal = isStackOverflow(error) ? SourceRefused.tooDeep() : error;
      if (!(refusal instanceof SourceRefused)) throw error;
      unreadable({ path: id, reason: `it is ${refusal.message}` });
    }
  }
  const [before, after] = owners.map((it, side) => new Version(it.flat(), declared[side]));
  return { before, after, damaged };
}

function settled(old: Parsed | undefined, now: Parsed | undefined): (Parsed | undefined)[] {
  if (!old || !now || old.text === now.text) return [old, now];
  const [before, after] = settleIdioms(old.module, now.module);
  return [{ ...old, module: before }, { ...now, module: after }];
}

function ownersOf(
  { path, text, module }: Parsed,
  file: Pick<Source, "id" | "surroundings" | "declared">,
  folder: Folder,
): Owner[] {
  const fold: Source["fold"] = (node, owner) => folder.fold(node, { path, scope: owner.scope });
  return readFile(module, { ...file, path, text, fold });
}

/** Parses each content once, for both trees. */
class Parser {
  readonly #parsed = new Map<string, Parsed | undefined>();
  #imported = 0;

  constructor(
    private readonly lower: Awaited<ReturnType<typeof createLowerer>>,
    private readonly changed: ReadonlySet<string>,
  ) {}

  parse(tree: FileTree, path: string): Parsed | undefined {
    const key = `${tree.contentId(path)} ${path}`;
    if (!this.#parsed.has(key)) {
      if (!this.changed.has(path) && this.#imported++ >= MAX_IMPORTED_FILES) return undefined;
      const text = tree.read(path)?.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
      const module = text === undefined ? undefined : this.lower({ path, text });
      this.#parsed.set(key, module && { path, text: text!, module });
    }
    return this.#parsed.get(key);
  }
}

function folderFor(tree: FileTree, parser: Parser): Folder {
  const modules = new Map<string, Module | undefined>();
  function module(path: string): Module | undefined {
    if (modules.has(path)) return modules.get(path);
    modules.set(path, undefined);
    try {
      modules.set(path, parser.parse(tree, path)?.module);
    } catch (error) {
      // A constant in a file past the parser's limits is compared by its name.
      if (!(error instanceof SourceRefused)) throw error;
    }
    return modules.get(path);
  }
  let resolver: Resolver | undefined;
  const resolve: Resolver["resolve"] = (...lookup) => {
    const readText = (path: string): string | undefined => tree.read(path);
    resolver ??= createResolver({ root: ".", files: tree.list().filter(languageOf), readText });
    return resolver.resolve(...lookup);
  };
  return new Folder(new Binder({ module, resolve }));
}

/** The first line that no longer parses. What a grammar never understood is no news. */
export function newDamage(old: Parsed | undefined, now: Parsed | undefined): number | undefined {
  if (!old || !now || now.module.damaged.length <= old.module.damaged.length) return undefined;
  const [oldLines, lines] = [old.text.split("\n"), now.text.split("\n")];
  const known = new Set(old.module.damaged.map((line) => oldLines[line - 1]));
  return now.module.damaged.find((line) => !known.has(lines[line - 1]));
}
