import { IgnoreRules } from "./_ignore_rules.ts";
import { lstatIfPresent } from "./paths.ts";

/**
 * Whether git ignores the file at a project-relative path, which need not exist. With
 * `onlyFromAbove`, the project's own ignore files do not count.
 */
export function isIgnored(root: string, path: string, { onlyFromAbove = false } = {}): boolean {
  const names = path.split("/");
  let rules = IgnoreRules.above(root);
  for (let depth = 0; depth < names.length; depth++) {
    const folder = names.slice(0, depth).join("/");
    const ignoreFile = `${root}/${folder}/.gitignore`;
    const hasRules = !onlyFromAbove && lstatIfPresent(ignoreFile)?.isFile;
    rules = rules.enter(folder, hasRules ? ignoreFile : undefined);
    const isFolder = depth < names.length - 1;
    if (rules.ignores(names.slice(0, depth + 1).join("/") + (isFolder ? "/" : ""))) return true;
  }
  return false;
}
