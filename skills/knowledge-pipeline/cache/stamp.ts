/** Telling that a file is unchanged without reading it. */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import type { WalkedFile } from "../../../lib/files/walk.ts";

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
