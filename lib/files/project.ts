/** Finding a project's root and its git directories without starting git. */

import { join, resolve } from "./path_names.ts";
import { ancestors, lstatIfPresent } from "./paths.ts";
import { MIB, readTextIfPresent } from "./text.ts";

/** Where git keeps a work tree's data. The two differ in a linked worktree. */
export interface GitDirectories {
  /** `HEAD` and the index. */
  gitDir: string;
  /** Objects, refs and configuration. */
  commonDir: string;
}

/**
 * The nearest folder from `start` upwards that holds one of `markers`. The search ends where the
 * sandbox does, so a skill finds the same root that its grant was computed from.
 */
export function findRoot(start: string, markers: readonly string[] = [".git"]): string | undefined {
  for (const folder of ancestors(start)) {
    for (const path of markers.map((marker) => join(folder, marker))) {
      const readable = Deno.permissions.querySync({ name: "read", path }).state === "granted";
      if (readable && lstatIfPresent(path)) return folder;
    }
  }
  return undefined;
}

/** The git directories of the work tree at `root`, if it is one. */
export function gitDirectories(root: string): GitDirectories | undefined {
  const dotGit = join(root, ".git");
  if (!lstatIfPresent(dotGit)) return undefined;
  const target = Deno.statSync(dotGit).isDirectory ? dotGit : pointer(dotGit);
  if (!target) return undefined;
  const gitDir = resolve(root, target);
  return { gitDir, commonDir: resolve(gitDir, pointer(join(gitDir, "commondir")) ?? ".") };
}

function pointer(path: string): string | undefined {
  return readTextIfPresent(path, { maxBytes: MIB })?.replace(/^gitdir:/, "").trim();
}
