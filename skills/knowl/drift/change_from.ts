/** The merge base as a file tree. It comes through git, as `pr` may not read git's folders. */

import { decodeText, MIB } from "../../../lib/files/text.ts";
import type { FileTree, TreeChange } from "../../../lib/source/file_tree.ts";
import { compareTrees } from "../../../lib/source/tree_change.ts";
import { readBlobs } from "./blobs.ts";
import type { Git } from "./git.ts";
import type { Suspect } from "./suspects.ts";

/** The lines of a larger file are not compared. */
const MAX_BYTES = 2 * MIB;

/** The change that led to the working tree `after`, in which only `suspects` can differ. */
export async function changeFrom(
  git: Git,
  { suspects, after }: { suspects: ReadonlyMap<string, Suspect>; after: FileTree },
): Promise<TreeChange> {
  const changed = new Map(
    [...suspects].filter(([path, { object }]) => after.contentId(path) !== object),
  );
  const texts = new Map<string | undefined, string>();
  const objects = new Set([...changed.values()].flatMap(({ object }) => object ?? []));
  for await (const [object, bytes] of readBlobs(git, [...objects])) {
    if (bytes.length <= MAX_BYTES) texts.set(object, decodeText(bytes));
  }
  const paths = [...changed.keys()];
  const before: FileTree = {
    list: () =>
      [...new Set([...after.list(), ...paths])].filter((path) =>
        !changed.has(path) || changed.get(path)!.object
      ).sort(),
    read: (path) => changed.has(path) ? texts.get(changed.get(path)!.object) : after.read(path),
    contentId: (path) => changed.has(path) ? changed.get(path)!.object : after.contentId(path),
  };
  const narrowed = (tree: FileTree): FileTree => (
    {
      list: () => paths,
      read: (path) => tree.read(path),
      contentId: (path) => tree.contentId(path),
    }
  );
  return { before, after, files: compareTrees(narrowed(before), narrowed(after)).files };
}
