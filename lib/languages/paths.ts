/** What the lookup rules of several languages do with paths. */
import { posix } from "node:path";

/** The folders that hold `path`, innermost first and ending with `.`. */
export function ancestors(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." || parent === path ? ["."] : [parent, ...ancestors(parent)];
}

/** The candidates that share the most leading folders with `from`. */
export function nearest(from: string, candidates: readonly string[]): string[] {
  if (candidates.length < 2) return [...candidates];
  for (const folder of ancestors(from)) {
    const below = candidates.filter((path) => folder === "." || path.startsWith(`${folder}/`));
    if (below.length > 0) return below;
  }
  return [];
}

/** Whether `file` is the module `name`: called so, or the file `index` of a folder called so. */
export function isModuleFile(file: string, name: string, index: string): boolean {
  const { dir, name: stem } = posix.parse(file);
  return (stem === index ? posix.basename(dir) : stem) === name;
}
