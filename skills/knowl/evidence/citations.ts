/** The paths that an atom cites apart from its evidence. */

import { posix } from "node:path";
import { globMatcher } from "../../../lib/files/glob.ts";
import type { Atom } from "../atoms/atom.ts";
import type { CodeView } from "../code/view.ts";
import { leavesProject, tidyPath } from "./locator.ts";

/** The mention that every atom with a glob has, since a glob cannot be looked up by its text. */
export const ANY_GLOB = "*";

/** Matching time grows with the power of the number of wildcards. */
const MAX_WILDCARDS = 6;

/** A file, folder or glob, and the field that names it. */
export interface Citation {
  path: string;
  via: "path" | "source" | "tag";
}

/** Affected paths, paths in the source, and tags that look like paths; each path once. */
export function citationsOf(atom: Pick<Atom, "affectedPaths" | "source" | "tags">): Citation[] {
  const citations: Citation[] = [];
  const add = (via: Citation["via"], written: string): void => {
    const path = tidyPath(written.replace(/^\/+(?=.)/, ""));
    if (leavesProject(path) || !isTameGlob(path) || (path === "." && via !== "path")) return;
    if (!citations.some((known) => known.path === path)) citations.push({ path, via });
  };
  for (const path of atom.affectedPaths.flatMap(readingsOf)) add("path", path);
  for (const path of atom.source ? pathsInSource(atom.source) : []) add("source", path);
  for (const path of atom.tags.flatMap(asPath)) add("tag", path);
  return citations;
}

/**
 * What an affected path may mean: itself, each path if it is a list with commas, and those in the
 * other form of Unicode, in which a keyboard and a file system can differ.
 */
function readingsOf(path: string): string[] {
  const listed = /[{[]/.test(path) ? [] : path.split(",").map((it) => it.trim()).filter(Boolean);
  return [
    ...new Set([path, ...listed].flatMap((it) => [it, it.normalize("NFC"), it.normalize("NFD")])),
  ];
}

export function isGlob(path: string): boolean {
  return /[*?[{]/.test(path);
}

export function isTameGlob(path: string): boolean {
  return (path.match(/\*+/g)?.length ?? 0) <= MAX_WILDCARDS;
}

/** Whether `path` is `folder` or lies below it. */
export function isAtOrBelow(path: string, folder: string): boolean {
  return folder === "." || path === folder ||
    (path[folder.length] === "/" && path.startsWith(folder));
}

/**
 * Whether a path falls under the citation. Brackets may be part of a name, as in `app/[id]`, so a
 * glob is tried as plain text too. As in .gitignore, a glob covers what is below a folder that it
 * matches, and one without a slash applies in every folder.
 */
export async function pathMatcher(cited: string): Promise<(path: string) => boolean> {
  if (!isGlob(cited)) return (path) => isAtOrBelow(path, cited);
  const glob = (cited.includes("/") ? cited : `**/${cited}`).replace(/[()|]/g, "\\$&");
  const matches = await globMatcher([glob]);
  return (path) => isAtOrBelow(path, cited) || matches(path);
}

/** A relative path, then each folder above it short of the project. */
export function selfAndFolders(path: string): string[] {
  const paths: string[] = [];
  for (let current = path; current !== "."; current = posix.dirname(current)) paths.push(current);
  return paths;
}

/** A source may be a list or a sentence, and a path may hold spaces, so both readings count. */
function pathsInSource(source: string): string[] {
  return source.split(/[,;\n]/).flatMap((piece) => {
    const words = piece.trim().split(/\s+/);
    if (words.length === 1) return words;
    const mayBeOnePath = words.length <= 4 && /\.\w+$/.test(words.at(-1)!);
    return mayBeOnePath ? [piece.trim(), ...words] : words;
  }).flatMap(asPath);
}

/** Takes off what surrounds a path in prose: quotes, a line number, a symbol, a full stop. */
function asPath(word: string): string[] {
  if (word.length > 1000 || !/[/.]/.test(word)) return [];
  const path = word.replace(/^[("'`<]{1,3}|[)"'`>.:!?]{1,3}$/g, "")
    .replace(/^(symbol|file):(\/\/)?/, "")
    .replace(/(#[^/]*|:L?\d[\d:L-]{0,20})$/, "");
  return /[/.]/.test(path) && !path.includes("://") ? [path] : [];
}

/**
 * The atom's affected paths once files have gone from one path to another. A source or a tag is
 * someone's wording and stays, so the file's new path joins the affected paths instead.
 */
export function followedPaths(
  code: CodeView,
  atom: Atom,
  moves: ReadonlyMap<string, string>,
): string[] {
  const destination = (path: string): string | undefined =>
    moves.has(path) && code.files.at(path) === undefined ? moves.get(path) : undefined;
  return [
    ...new Set([
      ...atom.affectedPaths.map((path) => destination(tidyPath(path)) ?? path),
      ...citationsOf(atom).flatMap(({ path }) => destination(path) ?? []),
    ]),
  ];
}
