/** The files that may differ between a commit and the working tree. */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { KNOWL_FOLDER } from "../project.ts";
import type { Git } from "./git.ts";

const PROJECT_ONLY = ["--", ".", `:(exclude)${KNOWL_FOLDER}`];
const NO_FILE = "000000";

/** A file's object at the base; absent if there was no such file. */
export interface Suspect {
  object?: string;
}

/**
 * Suspects by project-relative path, committed or not. Git goes by file times here, as refreshing
 * its index would write it, so some of them are unchanged. `plain` turns the filters off.
 */
export async function listSuspects(
  git: Git,
  { root, base, plain }: { root: string; base: string; plain: readonly string[] },
): Promise<Map<string, Suspect>> {
  const options = ["--raw", "-z", "--no-abbrev", "--no-renames", "--relative"];
  const [differing, listed] = await Promise.all([
    git.fields([
      ...plain,
      "diff-index",
      ...options,
      "--ignore-submodules=dirty",
      base,
      ...PROJECT_ONLY,
    ]),
    git.fields([
      "ls-files",
      "-z",
      "-v",
      "--stage",
      "--others",
      "--exclude-standard",
      ...PROJECT_ONLY,
    ]),
  ]);
  const suspects = new Map<string, Suspect>();
  for (let index = 0; index < differing.length; index += 2) {
    const [mode, , object] = differing[index].slice(1).split(" ");
    suspects.set(differing[index + 1], mode === NO_FILE ? {} : { object });
  }
  for (const entry of listed.filter((line) => !line.startsWith("H "))) {
    const isUntracked = entry.startsWith("? ");
    const path = isUntracked
      ? entry.slice(2).replace(/\/$/, "")
      : entry.slice(entry.indexOf("\t") + 1);
    // Git does not look at files marked assume-unchanged or skip-worktree. A sparse checkout
    // leaves the latter out, which is no deletion.
    const [tag, , object] = entry.split(" ");
    if (suspects.has(path) || (/s/i.test(tag) && !lstatIfPresent(`${root}/${path}`))) continue;
    suspects.set(path, isUntracked ? {} : { object });
  }
  return suspects;
}
