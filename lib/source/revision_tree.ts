import { foreignFolder } from "../files/foreign_folders.ts";
import { decodeText } from "../files/text.ts";
import type { Commit, Repository } from "../git/objects.ts";
import { filesOfTree, subtreeOf, type TrackedFile } from "../git/tracked_files.ts";
import type { FileTree } from "./file_tree.ts";

/**
 * A project as a commit has it.
 *
 * @param prefix The project's folder in the repository: empty, or ending in `/`.
 */
export function revisionTree(repository: Repository, commit: Commit, prefix = ""): FileTree {
  const tree = subtreeOf(repository, commit.tree, prefix);
  const files = tree ? filesOfTree(repository, tree) : new Map<string, TrackedFile>();
  const contentId = (path: string): string | undefined =>
    files.get(path)?.kind === "file" ? files.get(path)?.id : undefined;
  let listed: string[] | undefined;
  return {
    list: () => listed ??= ownFiles([...files.keys()].filter(contentId)),
    contentId,
    read(path): string | undefined {
      const id = contentId(path);
      return id && blobText(repository, id);
    },
  };
}

/** A blob's text, or nothing if it is too large to read. */
export function blobText(repository: Repository, id: string): string | undefined {
  const content = repository.blob(id);
  return content && decodeText(content);
}

/** Leaves out the folders that a walk of the disk would, and sorts the rest. */
export function ownFiles(paths: readonly string[]): string[] {
  const namesIn = new Map<string, Set<string>>();
  function add(path: string): void {
    const folder = folderOf(path);
    if (folder !== "" && !namesIn.has(folder)) add(folder);
    const name = folder === "" ? path : path.slice(folder.length + 1);
    namesIn.set(folder, (namesIn.get(folder) ?? new Set()).add(name));
  }
  paths.forEach(add);

  const verdicts = new Map([["", true]]);
  const namesOf = (folder: string): Set<string> => namesIn.get(folder) ?? new Set();
  function isOwn(folder: string): boolean {
    const parent = folderOf(folder);
    const verdict = verdicts.get(folder) ??
      (isOwn(parent) &&
        !foreignFolder(folder, { names: namesOf(folder), siblings: namesOf(parent) }));
    verdicts.set(folder, verdict);
    return verdict;
  }
  return paths.filter((path) => isOwn(folderOf(path))).sort();
}

/** The folder of a project's path; empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
