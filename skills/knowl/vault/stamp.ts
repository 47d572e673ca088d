/** Telling from a `stat` that a file has not changed. */

/** Change times come in whole seconds, and on some file systems in twos. */
const CLOCK_TICK_MS = 2100;

/** Stands for a file that must be read again next time. */
export const NO_STAMP = "";

/** Times in milliseconds. */
export interface FileTimes {
  size: number;
  mtime: number;
  ctime: number;
}

/**
 * A value that any later edit changes. A file touched within the last tick has none, since a second
 * edit of the same size could leave its times as they are. Take it before reading the file.
 */
export function stampOf({ size, mtime, ctime }: FileTimes, now = Date.now()): string {
  return Math.max(mtime, ctime) > now - CLOCK_TICK_MS ? NO_STAMP : `${size}:${mtime}:${ctime}`;
}

export function timesOf({ size, mtime, ctime }: Deno.FileInfo): FileTimes {
  return { size, mtime: mtime?.getTime() ?? Infinity, ctime: ctime?.getTime() ?? 0 };
}

/** Whether a file that has the stamp `now` is known to be as it was at `stored`. */
export function isUnchanged(stored: string | undefined, now: string): boolean {
  return now !== NO_STAMP && stored === now;
}
