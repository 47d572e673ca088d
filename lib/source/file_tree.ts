/** The one way to a project's files, whether they lie on the disk or in a git revision. */

/** The files of a project at one moment. Paths are relative to the project, with `/`. */
export interface FileTree {
  /** The project's own files, sorted: not those that are ignored, vendored or built. */
  list(): readonly string[];
  /** A file's text, or nothing if there is no such file or it holds no text. */
  read(path: string): string | undefined;
  /** Equal for equal content, across trees too, or nothing if there is no such file. */
  contentId(path: string): string | undefined;
}

/** A file that differs between two trees. One side is missing if it was added or deleted. */
export interface FileChange {
  /** Its path in the earlier tree. */
  before?: string;
  /** Its path in the later tree, which is another if it moved. */
  after?: string;
}

/** Two states of a project, and the files that differ between them. */
export interface TreeChange {
  before: FileTree;
  after: FileTree;
  files: readonly FileChange[];
}

/** A file's text or, for a path that ends in a slash, the names in that folder, one a line. */
export function textOrNames(tree: FileTree, path: string): string | undefined {
  if (!path.endsWith("/")) return tree.read(path);
  return tree.list().filter((it) => it.startsWith(path)).map((it) => it.slice(path.length))
    .filter((name) => !name.includes("/")).sort().join("\n");
}
