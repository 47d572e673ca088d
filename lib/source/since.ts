/** What a branch has changed: the working tree against the point where it left another. */

import { join } from "node:path";
import { InputError } from "../errors.ts";
import { lstatIfPresent } from "../files/paths.ts";
import { locateGit } from "../git/location.ts";
import { type Commit, Repository } from "../git/objects.ts";
import { mergeBase, resolveRevision } from "../git/revisions.ts";
import type { FileTree, TreeChange } from "./file_tree.ts";
import { folderOf, revisionTree } from "./revision_tree.ts";
import { compareTrees } from "./tree_change.ts";
import { prefixOf, workingTree } from "./working_tree.ts";

/** A change, with the commit that it starts from. */
export interface BranchChange extends TreeChange {
  repository: Repository;
  base: Commit;
  head: Commit;
}

/** The repository round a folder, if there is one. */
export function repositoryOf(folder: string): Repository | undefined {
  const location = locateGit(folder);
  return location && new Repository(location);
}

/**
 * Compares the merge base of `revision` and `HEAD` with the files on the disk.
 *
 * @param root The project: absolute, with links resolved.
 * @throws {InputError} If the history is not there to read, saying what to do.
 */
export function changeSince(root: string, revision: string): BranchChange {
  try {
    const repository = repositoryOf(root);
    if (!repository) throw new InputError(`"${root}" is in no git repository`);
    const head = resolveRevision(repository, "HEAD");
    const base = mergeBase(repository, resolveRevision(repository, revision), head);
    const before = revisionTree(repository, base, prefixOf(repository, root));
    const after = withoutNestedRepositories(workingTree(root, { repository }), root);
    return { ...compareTrees(before, after), repository, base, head };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(`Cannot compare with "${revision}": ${cause.message}`, { cause });
  }
}

/** A submodule's files, or those of a worktree kept in the project, are in no commit of it. */
function withoutNestedRepositories(tree: FileTree, root: string): FileTree {
  const verdicts = new Map([["", true]]);
  function isOwn(folder: string): boolean {
    const verdict = verdicts.get(folder) ??
      (isOwn(folderOf(folder)) && !lstatIfPresent(join(root, folder, ".git")));
    verdicts.set(folder, verdict);
    return verdict;
  }
  const listed = tree.list().filter((path) => isOwn(folderOf(path)));
  return {
    list: () => listed,
    read: (path) => tree.read(path),
    contentId: (path) => tree.contentId(path),
  };
}
