/** Paths as people type them. */

import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { isGranted, isWithin, projectPath, realPath } from "../../../lib/files/paths.ts";
import { nearest } from "../../../lib/nearest.ts";
import { entryAt } from "../code/entry.ts";
import { filesBelow } from "../code/listing.ts";
import type { CodeView } from "../code/view.ts";
import type { Store } from "../store.ts";

/**
 * The project-relative form of a path or glob that may be absolute, relative to the working folder
 * or relative to the project. The reading that exists wins, then the one whose folder exists.
 * `fromRoot` prefers the project where both do, as locators are printed that way.
 */
export function resolveTyped({ root, cwd }: Store, typed: string, fromRoot = false): string {
  const spelled = typed.trim().replaceAll("\\", "/");
  // A keyboard and a file system can spell the same letter in different forms of Unicode.
  const forms = [...new Set([spelled, spelled.normalize("NFC"), spelled.normalize("NFD")])];
  const readings = (fromRoot ? [root, cwd] : [cwd, root])
    .flatMap((base) => forms.map((form) => resolve(base, form)))
    .flatMap((path) => isWithin(root, path) ? path : throughLinks(root, path));
  if (spelled === "" || spelled.includes("\0") || readings.length === 0) {
    throw new InputError(`Cannot use the path "${typed}": it is not inside "${root}"`);
  }
  const beforeWildcard = (path: string): string => root + path.slice(root.length).split(/[*?{]/)[0];
  const chosen = readings.find((path) => entryAt(path)) ??
    readings.find((path) => entryAt(dirname(`${beforeWildcard(path)}_`))) ?? readings[0];
  return projectPath(root, chosen) || ".";
}

/** A shell or an editor may know the project by a link to it, such as /tmp on macOS. */
function throughLinks(root: string, path: string): string[] {
  if (!isGranted(path)) return [];
  const [realRoot, real] = [realPath(root), realPath(path)];
  return isWithin(realRoot, real) ? [join(root, projectPath(realRoot, real))] : [];
}

/** The refusal of a file that is not there, naming the nearest that is. */
export async function noSuchFile(code: CodeView, path: string): Promise<InputError> {
  const closest = nearest(path, await filesBelow(code, "."));
  const hint = closest === undefined ? "" : `; the nearest is "${closest}"`;
  return new InputError(`Cannot find the file "${path}"${hint}`);
}
