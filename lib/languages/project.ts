import { posix } from "node:path";
import { rethrowIfDenied } from "../errors.ts";
import { decodeText } from "../files/text.ts";
import { parseJsonc } from "../jsonc.ts";
import { fieldsOf } from "../mapping.ts";
import { memoize } from "../memoize.ts";
import { ancestors } from "./paths.ts";

/** The project that imports are resolved in. */
export interface ProjectOptions {
  /** Its folder, from which tsconfig.json, package.json, go.mod and the like are read. */
  root: string;
  /** Its source files, relative to `root`. Nothing else is ever resolved to. */
  files: Iterable<string>;
  /** Reads a project-relative settings file in place of the disk; `undefined` if there is none. */
  readText?: (path: string) => string | undefined;
}

/** A parsed settings file, none of whose fields can be trusted to have the right type. */
export type Settings = Record<string, unknown>;

const MAX_SETTINGS_BYTES = 1024 * 1024;

/** The source files of a project by folder, and its settings files. The root folder is `.`. */
export class Project {
  readonly files: ReadonlySet<string>;
  readonly readText: (path: string) => string | undefined;
  #byFolder: Map<string, string[]> | undefined;

  constructor({ root, files, readText }: ProjectOptions) {
    this.files = new Set(files);
    this.readText = memoize((path) => {
      if (path.startsWith("../") || posix.isAbsolute(path)) return undefined;
      return readText ? readText(path) : readWithoutLinks(root, path);
    });
  }

  /** The first candidate that is a source file, as a list of one or none. */
  first(candidates: Iterable<string>): string[] {
    for (const candidate of candidates) if (this.files.has(candidate)) return [candidate];
    return [];
  }

  /** The source files directly in `folder`, sorted. */
  filesIn(folder: string): string[] {
    this.#byFolder ??= Map.groupBy([...this.files].sort(), (path) => posix.dirname(path));
    return this.#byFolder.get(folder) ?? [];
  }

  /** Every folder that has a file matching `pattern` somewhere below it, sorted. */
  foldersAbove(pattern: RegExp): string[] {
    const folders = new Set<string>();
    for (const path of this.files) {
      if (!pattern.test(path) || folders.has(posix.dirname(path))) continue;
      for (const folder of ancestors(path)) folders.add(folder);
    }
    return [...folders].sort();
  }

  /** A JSON file that may have comments. A broken one resolves nothing, like a missing one. */
  readonly readSettings: (path: string) => Settings | undefined = memoize((path) => {
    const text = this.readText(path);
    const value = text === undefined ? undefined : parseJsonc(text);
    return value === undefined ? undefined : fieldsOf(value);
  });
}

/** A link on the way could lead out of the project. */
function readWithoutLinks(root: string, path: string): string | undefined {
  try {
    const info = Deno.lstatSync(`${root}/${path}`);
    if (!info.isFile || info.size > MAX_SETTINGS_BYTES) return undefined;
    const folders = ancestors(path).slice(0, -1);
    if (folders.some((folder) => Deno.lstatSync(`${root}/${folder}`).isSymlink)) return undefined;
    return decodeText(Deno.readFileSync(`${root}/${path}`));
  } catch (error) {
    rethrowIfDenied(error);
    return undefined;
  }
}
