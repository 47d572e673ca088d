import { join, resolve } from "node:path";
import { locateGitIfGranted } from "../git/location.ts";
import { IgnoreFile } from "./_ignore_file.ts";
import { ancestors, isGranted, isWithin, projectPath } from "./paths.ts";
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
    return new IgnoreRules(
      ignoreFilesAbove(root).flatMap(({ file, prefix }) => {
        const patterns = readPatterns(file)?.admitting(prefix);
        return patterns ? { patterns, strip: 0, prefix } : [];
      }),
    );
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

/** The ignore files outside `root` that apply in it, innermost first, each with the way from it. */
export function ignoreFilesAbove(root: string): { file: string; prefix: string }[] {
  const git = locateGitIfGranted(root);
  if (!git) return [];
  const prefixFrom = (folder: string): string => projectPath(folder, root).replace(/.$/, "$&/");
  const folders = [...ancestors(resolve(root))].slice(1).filter((it) => isWithin(git.workTree, it));
  return [
    ...folders.map((folder) => ({ file: join(folder, ".gitignore"), prefix: prefixFrom(folder) })),
    { file: join(git.commonDir, "info", "exclude"), prefix: prefixFrom(git.workTree) },
  ];
}

/** Files above the project are often outside the grant. Missing one only lists more files. */
function readIfPossible(file: string): string | undefined {
  if (!isGranted(file)) return;
  try {
    return decodeText(Deno.readFileSync(file));
  } catch {
    return undefined;
  }
}
