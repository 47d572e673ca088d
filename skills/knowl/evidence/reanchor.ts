/** Pointing an atom at where its code has moved. */

import type { Atom } from "../atoms/atom.ts";
import type { CodeView } from "../code/view.ts";
import { citationsOf } from "./citations.ts";
import { tidyPath } from "./locator.ts";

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
