/** Which folders hold a repository's data: all that this skill is ever allowed to read. */

import { join, resolve } from "node:path";
import { lstatIfPresent } from "../files/paths.ts";
import { findRoot, gitDirectories } from "../files/project.ts";
import { MIB, readTextIfPresent } from "../files/text.ts";

/** As deep as git itself follows alternates. */
const MAX_ALTERNATE_DEPTH = 5;

/** Where a clone keeps its data. */
export interface GitLocation {
  /** The git directory, or in a linked worktree or submodule the file that points at it. */
  dotGit: string;
  gitDir: string;
  /** Refs and configuration. */
  commonDir: string;
  /** Its own object store, then those it borrows from. */
  objectDirs: string[];
}

/** The repository around `folder`, if there is one. */
export function locateGit(folder: string): GitLocation | undefined {
  const root = findRoot(resolve(folder));
  const directories = root === undefined ? undefined : gitDirectories(root);
  if (root === undefined || !directories) return undefined;
  // These pointers decide the grant, so one that leads to an ordinary folder is not believed.
  const { gitDir, commonDir } = directories;
  const objects = join(commonDir, "objects");
  if (![join(gitDir, "HEAD"), objects].every((path) => lstatIfPresent(path))) return undefined;
  const objectDirs = new Set<string>();
  addWithAlternates(objects, objectDirs, 0);
  return { dotGit: join(root, ".git"), gitDir, commonDir, objectDirs: [...objectDirs] };
}

function addWithAlternates(objects: string, found: Set<string>, depth: number): void {
  if (found.has(objects) || depth > MAX_ALTERNATE_DEPTH) return;
  found.add(objects);
  const alternates = readTextIfPresent(join(objects, "info", "alternates"), { maxBytes: MIB });
  for (const line of alternates?.split("\n") ?? []) {
    const path = resolve(objects, line.replace(/^"(.*)"$/, "$1"));
    if (!line.startsWith("#") && /[\\/]objects$/.test(path)) {
      addWithAlternates(path, found, depth + 1);
    }
  }
}
