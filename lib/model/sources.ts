/**
 * A file tree as the binder's sources.
 * @module
 */
import { languageOf } from "../languages/table.ts";
import { memoize } from "../memoize.ts";
import type { FileTree } from "../source/file_tree.ts";
import { SourceRefused } from "../syntax/limits.ts";
import { createResolver } from "../syntax/resolve.ts";
import type { Sources } from "./binder.ts";
import { createLowerer } from "./module.ts";

/** Loads the grammars that a tree needs. A file is lowered when it is first asked for. */
export async function sourcesOf(tree: Pick<FileTree, "list" | "read">): Promise<Sources> {
  const files = tree.list().filter(languageOf);
  const lower = await createLowerer(files);
  const { resolve } = createResolver({ root: ".", files, readText: (path) => tree.read(path) });
  const module = memoize((path) => {
    const text = tree.read(path);
    try {
      return text === undefined ? undefined : lower({ path, text });
    } catch (error) {
      if (!(error instanceof SourceRefused)) throw error;
    }
  });
  return { module, resolve };
}
