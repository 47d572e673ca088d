import { createHash } from "node:crypto";
import { compareTrees } from "../../lib/source/tree_change.ts";

/** A file tree that holds these files. */
export function memoryTree(files: Record<string, string>) {
  const read = (path: string) => Object.hasOwn(files, path) ? files[path] : undefined;
  return {
    list: () => Object.keys(files).sort(),
    read,
    contentId(path: string) {
      const text = read(path);
      return text === undefined ? undefined : createHash("sha1").update(text).digest("hex");
    },
  };
}

/** The change from one set of files to another. */
export function changeOf(before: Record<string, string>, after: Record<string, string>) {
  return compareTrees(memoryTree(before), memoryTree(after));
}
