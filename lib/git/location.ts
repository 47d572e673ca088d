/** Which folders hold a repository's data. */

import { join, resolve } from "node:path";
import { missingFlag } from "../errors.ts";
import { findRoot, isWithin, lstatIfPresent } from "../files/paths.ts";
import { MIB, readTextIfPresent } from "../files/text.ts";

/** As deep as git itself follows alternates. */
const MAX_ALTERNATE_DEPTH = 5;

/** Where a clone keeps its data. */
export interface GitLocation {
  /** The top of the work tree. */
  workTree: string;
  /** The git directory, or in a linked worktree or submodule the file that points at it. */
  dotGit: string;
  /** `HEAD` and the index. */
  gitDir: string;
  /** Refs and configuration. */
  commonDir: string;
  /** Its own object store, then those it borrows from. */
  objectDirs: string[];
}

/** The repository around `folder`, if there is one. */
export function locateGit(folder: string): GitLocation | undefined {
  const root = findRoot(resolve(folder));
  if (root === undefined) return undefined;
  const dotGit = join(root, ".git");
  const target = Deno.statSync(dotGit).isDirectory ? dotGit : pointer(dotGit);
  if (!target) return undefined;
  const gitDir = resolve(root, target);
  const commonDir = resolve(gitDir, pointer(join(gitDir, "commondir")) ?? ".");
  // These pointers decide the grant, so one that leads to an ordinary folder is not believed.
  const objects = join(commonDir, "objects");
  if (![join(gitDir, "HEAD"), objects].every((path) => lstatIfPresent(path))) return undefined;
  const objectDirs = new Set<string>();
  addWithAlternates(objects, objectDirs, 0);
  return { workTree: root, dotGit, gitDir, commonDir, objectDirs: [...objectDirs] };
}

/** As {@link locateGit}, for work that can do without history: a grant may leave git out. */
export function locateGitIfGranted(folder: string): GitLocation | undefined {
  try {
    return locateGit(folder);
  } catch (error) {
    if (missingFlag(error)) return undefined;
    throw error;
  }
}

/** What a grant must let a skill read for it to read the history of `folder`. */
export function gitReadPaths(folder: string): string[] {
  const clone = locateGit(folder);
  const paths = clone ? [clone.dotGit, clone.gitDir, clone.commonDir, ...clone.objectDirs] : [];
  return paths.filter((path) => !paths.some((other) => other !== path && isWithin(other, path)));
}

function pointer(path: string): string | undefined {
  return readTextIfPresent(path, { maxBytes: MIB })?.replace(/^gitdir:/, "").trim();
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
