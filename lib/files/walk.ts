/**
 * Lists a project's own files: no ignored, installed or built ones, and nothing behind a link.
 * @module
 */

import { messageOf, rethrowIfDenied } from "../errors.ts";
import { IgnoreRules } from "./_ignore_rules.ts";
import { foreignFolder } from "./foreign_folders.ts";
import { lstatIfPresent } from "./paths.ts";

export { contentSkip } from "./_content_skip.ts";
export { ignoreFilesAbove } from "./_ignore_rules.ts";

/** A file, with what a cache needs to tell whether it changed. */
export interface WalkedFile {
  /** Relative to the project, with `/`. */
  path: string;
  /** In bytes. */
  size: number;
  /** When the content last changed, in milliseconds. */
  mtime: number;
  /** When the inode last changed. Unlike `mtime`, `cp -p` and `touch` cannot set it back. */
  ctime: number;
}

/** Why a path was left out. After `unreadable`, what the path holds is unknown rather than gone. */
export type SkipKind =
  | "ignored"
  | "vendored"
  | "build-output"
  | "link"
  | "unreadable"
  | "binary"
  | "minified"
  | "generated";

/** A file or a whole folder that was left out. */
export interface Skipped {
  /** Relative to the project, with `/`. */
  path: string;
  /** The class of reason. */
  kind: SkipKind;
  /** A phrase for people, such as "ignored by git". */
  reason: string;
}

/** Options of {@linkcode walkProject}. */
export interface WalkOptions {
  /** Only files that end so, in lower case with the dot. Other files cost no `stat`. */
  extensions?: readonly string[];
  /** Only files for whose project-relative path this holds. Other files cost no `stat`. */
  include?: (path: string) => boolean;
}

/** The result of {@linkcode walkProject}. Both lists are sorted by path. */
export interface Walk {
  /** The wanted files. */
  files: WalkedFile[];
  /** The folders and wanted files that were left out. */
  skipped: Skipped[];
}

/** Walks the folder `root`, which may lie anywhere inside a repository, or in none. */
export function walkProject(root: string, { extensions, include }: WalkOptions = {}): Walk {
  const files: WalkedFile[] = [];
  const skipped: Skipped[] = [];
  const wantedExtensions = extensions && new Set(extensions);
  const isWanted = (path: string): boolean =>
    (wantedExtensions?.has(path.slice(path.lastIndexOf(".")).toLowerCase()) ?? true) &&
    (include?.(path) ?? true);

  function attempt(path: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      rethrowIfDenied(error);
      if (path === "") throw error;
      if (error instanceof Deno.errors.NotFound) return;
      skipped.push({ path, kind: "unreadable", reason: messageOf(error) });
    }
  }

  function addFile(path: string): void {
    const { size, mtime, ctime } = Deno.statSync(`${root}/${path}`);
    files.push({ path, size, mtime: mtime?.getTime() ?? 0, ctime: ctime?.getTime() ?? 0 });
  }

  function addFolder(folder: string, inherited: IgnoreRules, siblings: Set<string>): void {
    const entries = [...Deno.readDirSync(`${root}/${folder}`)];
    const names = new Set(entries.map((entry) => entry.name));
    const foreign = folder === "" ? undefined : foreignFolder(folder, { names, siblings });
    if (foreign) return void skipped.push({ path: folder, ...foreign });

    const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile);
    const rules = inherited.enter(folder, hasRules ? `${root}/${folder}/.gitignore` : undefined);
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      if (entry.name === ".git" || (entry.isFile && !isWanted(path))) continue;
      if (rules.ignores(entry.isDirectory ? `${path}/` : path)) {
        skipped.push({ path, kind: "ignored", reason: "ignored by git" });
      } else if (entry.isDirectory) {
        attempt(path, () => addFolder(path, rules, names));
      } else if (entry.isFile) {
        attempt(path, () => addFile(path));
      } else if (entry.isSymlink && (isWanted(path) || !entry.name.includes("."))) {
        // What a link points to inside the project is listed under its own name already.
        skipped.push({ path, kind: "link", reason: "a symbolic link, which is not followed" });
      }
    }
  }

  attempt("", () => addFolder("", IgnoreRules.above(root), new Set()));
  return { files: files.sort(byPath), skipped: skipped.sort(byPath) };
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}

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
