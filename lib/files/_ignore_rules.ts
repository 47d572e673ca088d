import { basename, dirname, join, resolve } from "node:path";
import { IgnoreFile } from "./_ignore_file.ts";
import { decodeText } from "./text.ts";

/** One ignore file, and how a project-relative path becomes relative to that file's folder. */
interface Layer {
  patterns: IgnoreFile;
  strip: number;
  prefix: string;
}

/** The ignore files in force in one folder. The innermost with an opinion decides, as in git. */
export class IgnoreRules {
  readonly #innermostFirst: readonly Layer[];

  private constructor(innermostFirst: readonly Layer[]) {
    this.#innermostFirst = innermostFirst;
  }

  /** The rules that reach `root` from the repository round it, as far as they can be read. */
  static above(root: string): IgnoreRules {
    const layers: Layer[] = [];
    const addLayer = (file: string, prefix: string): void => {
      const patterns = readPatterns(file);
      if (patterns) layers.push({ patterns: patterns.admitting(prefix), strip: 0, prefix });
    };
    let prefix = "";
    for (let folder = resolve(root);; folder = dirname(folder)) {
      if (prefix !== "") addLayer(join(folder, ".gitignore"), prefix);
      const git = commonGitDirectory(folder);
      if (git !== undefined) {
        addLayer(join(git, "info", "exclude"), prefix);
        return new IgnoreRules(layers);
      }
      if (dirname(folder) === folder) return new IgnoreRules([]);
      prefix = `${basename(folder)}/${prefix}`;
    }
  }

  /** The rules inside `folder`, given the location of its own ignore file if it has one. */
  enter(folder: string, ignoreFile: string | undefined): IgnoreRules {
    const base = folder === "" ? "" : `${folder}/`;
    const layers = this.#innermostFirst.map((layer) => admitting(layer, base));
    const patterns = ignoreFile === undefined ? undefined : readPatterns(ignoreFile);
    if (patterns) layers.unshift({ patterns, strip: base.length, prefix: "" });
    return new IgnoreRules(layers);
  }

  /** Whether git ignores this project-relative path. A folder's path ends with `/`. */
  ignores(path: string): boolean {
    for (const { patterns, strip, prefix } of this.#innermostFirst) {
      const opinion = patterns.opinionOn(prefix + path.slice(strip));
      if (opinion !== undefined) return opinion;
    }
    return false;
  }
}

/**
 * A folder is entered against a layer's will when an inner file lets it in again. Left as it is,
 * that layer would go on to ignore everything in the folder.
 */
function admitting(layer: Layer, base: string): Layer {
  const relative = layer.prefix + base.slice(layer.strip);
  if (relative === "" || !layer.patterns.opinionOn(relative)) return layer;
  return { ...layer, patterns: layer.patterns.admitting(relative) };
}

function readPatterns(file: string): IgnoreFile | undefined {
  const text = readIfPossible(file);
  return text === undefined ? undefined : new IgnoreFile(text);
}

/** In a linked worktree `.git` is a file, and `info/exclude` lives with the main checkout. */
function commonGitDirectory(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  if (readIfPossible(join(dotGit, "HEAD")) !== undefined) return dotGit;
  const pointer = readIfPossible(dotGit)?.match(/^gitdir: (.+)/)?.[1];
  if (pointer === undefined) return undefined;
  const own = resolve(folder, pointer.trim());
  return resolve(own, readIfPossible(join(own, "commondir"))?.trim() ?? ".");
}

/** Files above the project are often outside the grant. Missing one only lists more files. */
function readIfPossible(file: string): string | undefined {
  if (Deno.permissions.querySync({ name: "read", path: file }).state !== "granted") return;
  try {
    return decodeText(Deno.readFileSync(file));
  } catch {
    return undefined;
  }
}
