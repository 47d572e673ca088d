/** One language's files in both trees of a change, each parsed at most once and only if needed. */
import { newDamage } from "../../../../../lib/changes/versions.ts";
import { contentSkip } from "../../../../../lib/files/_content_skip.ts";
import { type Language, languageOf, roleOf } from "../../../../../lib/languages/table.ts";
import type { Import, Module } from "../../../../../lib/model/form.ts";
import { createLowerer } from "../../../../../lib/model/module.ts";
import {
  type FileTree,
  textOrNames,
  type TreeChange,
} from "../../../../../lib/source/file_tree.ts";
import { SourceRefused } from "../../../../../lib/syntax/limits.ts";
import { createResolver, type Resolver } from "../../../../../lib/syntax/resolve.ts";
import type { Sources } from "../../../extract/code/routes/program.ts";
import { isEntry, mentionsIn, signsOf } from "../../../extract/code/routes/scan.ts";
import { moduleName } from "../../../extract/code/routes/trials.ts";
import { loadFrameworks } from "../../../extract/frameworks/table.ts";
import type { FinderContext } from "../finder.ts";

/** A longer file is not looked into for what it passes on. */
const LARGEST_BARREL = 5000;

/** A file, and what has been worked out about it. */
interface SourceFile {
  path: string;
  text: string;
  form?: Module | null;
  isEntry?: boolean;
  mentions?: string[];
}

/** The two trees. A file that no longer parses is read as it was, so nothing seems gone from it. */
export class Trees {
  readonly #resolvers = new Map<FileTree, Resolver>();
  readonly #changed: ReadonlySet<string | undefined>;
  readonly #earlier = new Map<string, SourceFile | undefined>();
  readonly #later = new Map<string, SourceFile | undefined>();
  readonly #filter: RegExp;

  /** Reads the changed files, all of which must be in `language`. */
  static async open(
    language: Language,
    change: TreeChange,
    context: FinderContext,
  ): Promise<Trees> {
    await loadFrameworks([language]);
    const paths = new Map([change.before, change.after].map((tree) => [
      tree,
      tree.list().filter((path) => languageOf(path) === language && roleOf(path) === "source"),
    ]));
    const trees = new Trees(
      language,
      change,
      await createLowerer([...paths.values()].flat()),
      paths,
    );
    for (const { before, after } of change.files) {
      if (before && after) trees.#keepIfBroken(before, after, context);
    }
    return trees;
  }

  private constructor(
    readonly language: Language,
    readonly change: TreeChange,
    private readonly lower: Awaited<ReturnType<typeof createLowerer>>,
    private readonly paths: Map<FileTree, string[]>,
  ) {
    this.#changed = new Set(change.files.flatMap(({ before, after }) => [before, after]));
    this.#filter = signsOf(language).textFilter;
  }

  /** A file's form in one of the trees. */
  form(tree: FileTree, path: string | undefined): Module | undefined {
    const file = path === undefined ? undefined : this.#file(tree, path);
    if (!file || file.form !== undefined) return file?.form ?? undefined;
    try {
      file.form = this.lower(file) ?? null;
    } catch (error) {
      if (!(error instanceof SourceRefused)) throw error;
      file.form = null;
    }
    return file.form ?? undefined;
  }

  /** Whether tracing starts at a file. Its text is looked at first, which saves most parsing. */
  isEntry(tree: FileTree, path: string | undefined): boolean {
    const file = path === undefined ? undefined : this.#file(tree, path);
    if (!file || file.isEntry !== undefined) return file?.isEntry ?? false;
    const mayBe = signsOf(this.language).inPath(file.path) || this.#filter.test(file.text);
    const form = mayBe ? this.form(tree, path) : undefined;
    return file.isEntry = form !== undefined && isEntry(this.language, file.path, form);
  }

  /** Whether an import names a file at which tracing starts, or one that passes such a file on. */
  leadsToEntry(tree: FileTree, from: string, { specifier, names }: Import, depth = 0): boolean {
    return this.#resolver(tree).resolve(from, specifier, names[0]?.imported).some((path) => {
      if (this.isEntry(tree, path)) return true;
      const passesOn = depth < 1 && (this.#file(tree, path)?.text.length ?? 0) < LARGEST_BARREL;
      const imports = passesOn ? this.form(tree, path)?.imports ?? [] : [];
      return imports.some((it) =>
        it.names.some(({ local }) => names.some(({ imported }) => imported === local)) &&
        this.leadsToEntry(tree, path, it, depth + 1)
      );
    });
  }

  /** The files of the later tree that may use some names, or methods of `owners`, of the file at `path`. */
  readersOf(path: string, names: readonly string[], owners: readonly string[]): string[] {
    const { seesPackage, namespaced, importsPackages } = this.language.lookup;
    const imported = importOfAny([...names, ...owners, moduleName(path, importsPackages)]);
    const patterns = seesPackage || namespaced ? [anyWord(names)] : [anyWord(names), imported];
    return [path, ...this.#matching(this.change.after, ...patterns)];
  }

  /** One tree, for tracing. */
  sourcesOf(tree: FileTree): Sources {
    const paths = this.paths.get(tree)!;
    const readText = (path: string): string | undefined => textOrNames(tree, path);
    const whole = (path: string): Module | undefined =>
      roleOf(path) === "source" ? this.form(tree, path) : undefined;
    const mentions = (path: string): string[] => {
      const form = whole(path);
      return form ? this.#file(tree, path)!.mentions ??= mentionsIn(form) : [];
    };
    const { resolve } = this.#resolver(tree);
    return {
      paths,
      entries: paths.filter((path) => this.isEntry(tree, path)),
      outline: whole,
      whole,
      mentioning: (names) =>
        this.#matching(tree, anyWord(names), importOfAny(names)).filter((path) =>
          mentions(path).some((it) => names.has(it))
        ),
      resolve,
      readText,
    };
  }

  #matching(tree: FileTree, ...patterns: RegExp[]): string[] {
    return this.paths.get(tree)!.filter((path) => {
      const text = this.#file(tree, path)?.text ?? "";
      return patterns.every((pattern) => pattern.test(text));
    });
  }

  #resolver(tree: FileTree): Resolver {
    const readText = (path: string): string | undefined => tree.read(path);
    const resolver = this.#resolvers.get(tree) ??
      createResolver({ root: "", files: tree.list().filter(languageOf), readText });
    this.#resolvers.set(tree, resolver);
    return resolver;
  }

  #file(tree: FileTree, path: string): SourceFile | undefined {
    const isEarlier = tree === this.change.before && this.#changed.has(path);
    const files = isEarlier ? this.#earlier : this.#later;
    if (!files.has(path)) {
      const text = (isEarlier ? tree : this.change.after).read(path) ?? tree.read(path);
      // A bundle has no form, and a pattern would take seconds over its long lines.
      const isSkipped = text === undefined || contentSkip(path, text);
      files.set(path, isSkipped ? undefined : { path, text });
    }
    return files.get(path);
  }

  #keepIfBroken(before: string, after: string, context: FinderContext): void {
    const [old, now] = [[this.change.before, before] as const, [this.change.after, after] as const]
      .map(([tree, path]) => {
        const module = this.form(tree, path);
        return module &&
          { path, module, text: this.#file(tree, path)!.text.replace(/\r\n?/g, "\n") };
      });
    const line = newDamage(old, now);
    if (!old || (now && line === undefined)) return;
    if (this.isEntry(this.change.before, before)) {
      context.unreadable({
        path: after,
        line,
        reason: line ? "it has a syntax error" : "it cannot be parsed",
      });
    }
    this.#later.set(after, { path: after, text: old.text, form: old.module });
  }
}

/** Matches any of some names as a whole word. */
export function anyWord(names: Iterable<string>): RegExp {
  const words = [...names].filter((name) => /\w/.test(name)).map(RegExp.escape);
  return new RegExp(`(?<![\\w$])(?:${words.join("|") || "$^"})(?![\\w$])`);
}

/**
 * Matches where one of some names may be imported or extended: after a word that does so, at the
 * end of a specifier, or in a list of bare names.
 */
function importOfAny(names: Iterable<string>): RegExp {
  const word = anyWord(names).source;
  return new RegExp(
    [
      String
        .raw`^(?![ \t]*(?:\*|//|#\s)).*\b(?:import|from|export|use|using|mod|class|interface|extends|implements|include)\b.*${word}`,
      String.raw`${word}(?:(?:\.\w+)?["'](?:\)|;?$)|.*\brequire\b)`,
      String.raw`^[\w \t,:]*${word}[\w \t,:]*(?:[})].*|//.*|#.*)?$`,
    ].join("|"),
    "m",
  );
}
