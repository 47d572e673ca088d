/** Telling that a file is unchanged without reading it. */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import type { WalkedFile } from "../../../lib/files/walk.ts";

/** More than the step of a file system's clock, where it keeps fractions of a second. */
const FINE_TICK_MS = 20;
/** The step of the coarsest clock, FAT's. */
const COARSE_TICK_MS = 2000;
/** How far a file server's clock is allowed to be behind ours. */
const CLOCK_SKEW_MS = 60_000;

/**
 * Any write changes a file's `ctime`, and nothing can set it. So a cache that was copied, restored
 * or committed matches no file.
 */
export function stampOf({ size, mtime, ctime }: Omit<WalkedFile, "path">): string {
  return `${size} ${mtime} ${ctime}`;
}

/** The stamp of whatever is at an absolute path; empty if nothing is. */
export function stampAt(path: string): string {
  const info = lstatIfPresent(path);
  if (!info) return "";
  const { size, mtime, ctime } = info;
  return stampOf({ size, mtime: mtime?.getTime() ?? 0, ctime: ctime?.getTime() ?? 0 });
}

/**
 * Two writes within one tick of the file system's clock leave the same stamp. This waits out the
 * tick, so that what is read afterwards holds every write that the stamps cannot show.
 */
export async function outlastStamps(files: readonly WalkedFile[]): Promise<void> {
  const newest = files.reduce((time, file) => Math.max(time, file.ctime || file.mtime), 0);
  if (Date.now() - newest > CLOCK_SKEW_MS) return;
  const isCoarse = files.every(({ mtime, ctime }) => mtime % 1000 === 0 && ctime % 1000 === 0);
  await new Promise((resume) => setTimeout(resume, isCoarse ? COARSE_TICK_MS : FINE_TICK_MS));
}
