/** Writing that survives a kill, a full disk, a second writer and a planted symbolic link. */

import { InputError, messageOf, rethrowIfDenied } from "../errors.ts";
import { basename, dirname, join, relative, sep } from "node:path";
import { isWithin, lstatIfPresent, realPath } from "./paths.ts";

/** Text or bytes, whole or in pieces. */
export type Content = string | Uint8Array | readonly Uint8Array[];

/** Where a write must stay. */
export interface WriteOptions {
  /**
   * A trusted folder above the file. Missing folders below it are created, and none may be a link.
   * Leave it out only for a path that the user named, in a folder that exists.
   */
  within?: string;
  /** Whether to wait for the disk. Turn it off for caches and bulk writes. Default true. */
  flush?: boolean;
}

/**
 * Throws unless `path` lies below `folder` with no symbolic link on the way. The runtime follows
 * links out of an allowed folder, so a repository could otherwise aim our writes anywhere.
 */
export function assertConfined(folder: string, path: string): void {
  if (!isWithin(folder, path)) {
    throw new InputError(`Cannot use "${path}": it is outside "${folder}"`);
  }
  let current = folder;
  for (const name of relative(folder, path).split(sep).filter(Boolean)) {
    current = join(current, name);
    const info = lstatIfPresent(current);
    if (!info) return;
    if (info.isSymlink) {
      throw new InputError(`Cannot use "${current}": it is a symbolic link; remove it`);
    }
  }
}

/** Creates the folder `path` below the trusted folder `within`. */
export function ensureFolder(within: string, path: string): void {
  assertConfined(within, path);
  if (!lstatIfPresent(path)) Deno.mkdirSync(path, { recursive: true });
}

/** The file that {@link writeAtomic} fills first. Its name is fixed so that a grant can hold it. */
export function temporarySibling(path: string): string {
  return join(dirname(path), `.${basename(path)}.tmp`);
}

/** Every name that a grant needs for {@link writeAtomic} to write a file that the user named. */
export function outputPaths(path: string): string[] {
  // The runtime judges an open file by its real path, and the folder may lie behind a link.
  const real = join(realPath(dirname(path)), basename(path));
  return [...new Set([path, real])].flatMap((name) => [name, temporarySibling(name)]);
}

/**
 * Replaces the file at `path` in one step. It needs read and write access to both names.
 *
 * @throws {InputError} If that fails; the earlier file is then untouched.
 */
export function writeAtomic(
  path: string,
  content: Content,
  { within, flush = true }: WriteOptions = {},
): void {
  const temporary = temporarySibling(path);
  const pieces = typeof content === "string"
    ? [new TextEncoder().encode(content)]
    : [content].flat();
  try {
    if (within !== undefined) ensureFolder(within, dirname(path));
    using file = claim(temporary);
    try {
      file.truncateSync();
      for (let rest of pieces) while (rest.length > 0) rest = rest.subarray(file.writeSync(rest));
      if (flush) file.syncDataSync();
      Deno.renameSync(temporary, path);
    } catch (error) {
      Deno.removeSync(temporary);
      throw error;
    }
  } catch (error) {
    rethrowIfDenied(error);
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot write "${path}": ${messageOf(error)}`, { cause: error });
  }
}

/** Opens and locks the temporary file, taking over one that a killed writer left. */
function claim(temporary: string): Deno.FsFile {
  while (true) {
    if (lstatIfPresent(temporary)?.isSymlink) Deno.removeSync(temporary);
    const file = Deno.openSync(temporary, { write: true, create: true });
    file.lockSync(true);
    // While we waited for the lock, its holder may have renamed this very file into place.
    if (lstatIfPresent(temporary)?.ino === file.statSync().ino) return file;
    file.close();
  }
}

/** Runs `work` while holding the lock file `path`. The system frees it if the process dies. */
export async function withLock<T>(
  { path, within }: { path: string; within: string },
  work: () => T | Promise<T>,
): Promise<T> {
  ensureFolder(within, dirname(path));
  assertConfined(within, path);
  using file = Deno.openSync(path, { write: true, create: true });
  await file.lock(true);
  return await work();
}
