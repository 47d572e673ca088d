/** What all formats other than code have in common. */

import { InputError, messageOf } from "../../../../lib/errors.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { lineFinder } from "../../../../lib/text/lines.ts";
import { readSource } from "../source.ts";

const GENERATED_PATH = /(^|[/._-])(gen|generated)[/._-]/;
const GENERATED_HEADER = /generated (with|by|from)|auto-?generated|do not (edit|modify)/i;
const TEMPLATE = /^[ \t]*(\{\{|\{%|<%=)/m;

export type Scalar = string | number | boolean;

/** Where something is written. */
export interface FileLine {
  path: string;
  line: number;
}

/** Reads files that belong together. It throws a {@link FormatError} if one is broken. */
export type Reader<Model> = (paths: readonly string[], tree: FileTree) => Model;

/**
 * A kind of file that holds a contract, a schema or settings.
 *
 * To add one, list it in `table.ts` and its file ending in `names.ts`.
 */
export interface Format<Model> {
  /** Whether a file of this name may be one. */
  matches(path: string): boolean;
  /** Equal for the files that are read together. By default each is read by itself. */
  unitOf?(path: string): string;
  /** Set where a file of such a name may be only a part that others refer to, or something else. */
  parts?: {
    isWhole(text: string): boolean;
    /** The files to read in place of `path`. */
    wholesOf(path: string, tree: FileTree): string[];
  };
  /** Whether a file may well be something else, so that it is no news if it never could be read. */
  isIncidental?(path: string): boolean;
  load(): Promise<Reader<Model>>;
}

/** A file that is not what its name says. */
export class FormatError extends InputError {
  constructor(readonly place: { path: string; line?: number }, readonly reason: string) {
    super(`Cannot read "${place.path}": ${reason}`);
  }
}

/** What `parse` makes of a file. Whatever a library throws becomes a {@link FormatError}. */
export function parseFile<Result>(
  { tree, path }: { tree: FileTree; path: string },
  parse: (text: string) => Result,
): Result {
  try {
    const text = readSource(tree, path).replace(/\r\n?/g, "\n");
    // The lenient formats would read on, and lose what the markers stand before.
    const marker = text.search(/^<{7} /m);
    if (marker < 0) return parse(text);
    throw new FormatError(
      { path, line: lineFinder(text)(marker) },
      "it holds the markers of an unfinished merge",
    );
  } catch (error) {
    if (error instanceof FormatError || error instanceof Deno.errors.NotCapable) throw error;
    const { line, location, locations, reason, cause } = error as LibraryError;
    const problem = error instanceof RangeError
      ? "it nests too deeply"
      : reason ?? messageOf(error instanceof InputError ? cause ?? error : error).split("\n")[0];
    const at = line ?? location?.start?.line ?? locations?.[0]?.line ??
      (Number(/\bline (\d+)\)$/.exec(problem)?.[1]) || undefined);
    throw new FormatError({ path, line: at }, problem);
  }
}

/** Each library says in its own way where it stopped. */
interface LibraryError {
  line?: number;
  location?: { start?: { line: number } };
  locations?: { line: number }[];
  reason?: string;
  cause?: unknown;
}

/** A name without its case and separators, as generators and frameworks vary them. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[-_.:\s]/g, "");
}

/** Whether a tool wrote this file from another. */
export function isGenerated(path: string, tree: FileTree): boolean {
  return GENERATED_PATH.test(path) || GENERATED_HEADER.test(tree.read(path)?.slice(0, 300) ?? "");
}

/** Whether a file is the input of a template engine, and so need not be valid as it stands. */
export function isTemplate(path: string, tree: FileTree): boolean {
  return tree.contentId(path) !== undefined && TEMPLATE.test(tree.read(path) ?? "");
}
