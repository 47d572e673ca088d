/** Telling from a `stat` that a file has not changed. */

import { lstatIfPresent } from "./paths.ts";

/** Change times come in whole seconds, and on some file systems in twos. */
const CLOCK_TICK_MS = 2100;

/** Stands for a file that is absent, or that must be read again next time. */
export const NO_STAMP = "";

/** Times in milliseconds. */
export interface FileTimes {
  size: number;
  mtime: number;
  ctime: number;
}

/** The times in the result of a `stat`. */
export function timesOf({ size, mtime, ctime }: Deno.FileInfo): FileTimes {
  return { size, mtime: mtime?.getTime() ?? Infinity, ctime: ctime?.getTime() ?? 0 };
}

/**
 * A value that an edit in a later tick of the clock changes. Nothing can set a file's `ctime`, so a
 * cache that was copied, restored or committed matches no file.
 */
export function rawStampOf({ size, mtime, ctime }: FileTimes): string {
  return `${size}:${mtime}:${ctime}`;
}

/** The raw stamp of whatever is at an absolute path. */
export function rawStampAt(path: string): string {
  const info = lstatIfPresent(path);
  return info ? rawStampOf(timesOf(info)) : NO_STAMP;
}

/**
 * A value that any later edit changes. A file touched within the last tick has none, since a second
 * edit of the same size could leave its times as they are. Take it before reading the file.
 */
export function stampOf(times: FileTimes, now = Date.now()): string {
  return Math.max(times.mtime, times.ctime) > now - CLOCK_TICK_MS ? NO_STAMP : rawStampOf(times);
}

/** Whether a file that has the stamp `now` is known to be as it was at `stored`. */
export function isUnchanged(stored: string | undefined, now: string): boolean {
  return now !== NO_STAMP && stored === now;
}
