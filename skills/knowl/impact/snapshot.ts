/** A project file's content at one moment. */

import { join } from "node:path";
import { isGranted, isWithin, projectPath, realPath } from "../../../lib/files/paths.ts";
import { stampOf, timesOf } from "../../../lib/files/stamp.ts";
import { decodeText, MIB } from "../../../lib/files/text.ts";
import { bytesHash, textHash } from "../code/content.ts";
import { entryAt } from "../code/entry.ts";

/** A larger file is compared as a whole, by its hash. */
const MAX_TEXT_BYTES = 2 * MIB;
/** A larger one still is compared by its size and time. */
const MAX_HASHED_BYTES = 64 * MIB;
const ABSENT = "absent";
/** No file can have such a path, and asking for it is an error. */
const IMPOSSIBLE = /\0|[\\/][^\\/]{256}|^[^]{4096}/;
const BOOKKEEPING = /^\.knowl(\/|$)|(^|\/)\.git(\/|$)/;

export interface Snapshot {
  hash: string;
  /** Absent for a binary or very large file. */
  text?: string;
}

/** It is hashed on demand, since the first hash of a run takes as long as starting Deno. */
export function snapshotOf(text: string): Snapshot {
  let hash: string | undefined;
  return {
    get hash(): string {
      return hash ??= textHash(text);
    },
    text,
  };
}

/** Take it before the snapshot, so that a change in between is found next time. */
export function stampNow(root: string, path: string): string {
  const info = entryAt(`${root}/${path}`);
  return info ? stampOf(timesOf(info)) : ABSENT;
}

/** What is at a project-relative path, if that is a file of the project. */
export function takeSnapshot(root: string, path: string): Snapshot | undefined {
  const location = join(root, path);
  try {
    const { isFile, size, mtime } = Deno.statSync(location);
    if (!isFile || !isWithin(realPath(root), realPath(location))) return undefined;
    if (size > MAX_HASHED_BYTES) return { hash: `${size}:${mtime?.getTime()}` };
    const bytes = Deno.readFileSync(location);
    const text = size > MAX_TEXT_BYTES ? undefined : decodeText(bytes);
    return text === undefined || text.includes("\0")
      ? { hash: bytesHash(bytes) }
      : snapshotOf(text);
  } catch (error) {
    const { NotFound, NotADirectory, FilesystemLoop } = Deno.errors;
    if ([NotFound, NotADirectory, FilesystemLoop].some((kind) => error instanceof kind)) return;
    throw error;
  }
}

/** The one name that an absolute path is tracked under, or none if it is not the project's. */
export function trackedPath(root: string, location: string): string | undefined {
  if (IMPOSSIBLE.test(location) || !isGranted(location)) return undefined;
  const realRoot = realPath(root);
  const real = realPath(location);
  const path = isWithin(realRoot, real) ? projectPath(realRoot, real) : "";
  return path === "" || BOOKKEEPING.test(path) ? undefined : path;
}

/** A text's lines, without the spaces at their ends. Every file has at least one. */
export function linesOf({ text = "" }: Snapshot): string[] {
  return text.replace(/\n$/, "").split("\n").map((line) => line.trimEnd());
}
