/** Which files differ between two trees, and which of them have only moved. */

import { posix } from "node:path";
import type { FileChange, FileTree, TreeChange } from "./file_tree.ts";

/** git's own bar for calling a deletion and an addition one move. */
const MIN_SIMILARITY = 0.5;
/** Past this many deletions or additions, only files that moved unchanged are paired. */
const MAX_MOVE_CANDIDATES = 1000;
/** A line that so many deleted files share, such as an import, tells none of them apart. */
const MAX_FILES_A_LINE = 20;

/** The files that differ, sorted by path. One that moved is listed even if it is unchanged. */
export function compareTrees(before: FileTree, after: FileTree): TreeChange {
  const files: FileChange[] = [];
  const [deleted, added] = [new Set<string>(), new Set<string>()];
  // A tracked file that git ignores is listed in one tree only, and is in both all the same.
  for (const path of new Set([...before.list(), ...after.list()])) {
    const [was, is] = [before.contentId(path), after.contentId(path)];
    if (was === is) continue;
    if (was === undefined) added.add(path);
    else if (is === undefined) deleted.add(path);
    else files.push({ before: path, after: path });
  }
  for (const findMoves of [exactMoves, similarMoves]) {
    for (const move of findMoves({ before, after, deleted: [...deleted], added: [...added] })) {
      if (!deleted.has(move.before) || !added.has(move.after)) continue;
      deleted.delete(move.before);
      added.delete(move.after);
      files.push(move);
    }
  }
  for (const path of deleted) files.push({ before: path });
  for (const path of added) files.push({ after: path });
  return { before, after, files: files.sort((a, b) => pathOf(a) < pathOf(b) ? -1 : 1) };
}

/** Where a changed file is, or last was. */
export function pathOf({ before, after }: FileChange): string {
  return after ?? before ?? "";
}

interface Candidates extends Omit<TreeChange, "files"> {
  deleted: string[];
  added: string[];
}

/** Possible moves, the likeliest first. */
type Moves = Required<FileChange>[];

function exactMoves({ before, after, deleted, added }: Candidates): Moves {
  const key = (tree: FileTree, path: string): string => tree.contentId(path) + posix.basename(path);
  const byName = Map.groupBy(deleted, (path) => key(before, path));
  const byContent = Map.groupBy(deleted, (path) => before.contentId(path));
  const moves = (sourceOf: (path: string) => string | undefined): Moves =>
    added.flatMap((path) => {
      const source = sourceOf(path);
      return source === undefined ? [] : { before: source, after: path };
    });
  return [
    ...moves((path) => byName.get(key(after, path))?.shift()),
    ...moves((path) => byContent.get(after.contentId(path))?.shift()),
  ];
}

function similarMoves({ before, after, deleted, added }: Candidates): Moves {
  if (!deleted.length || !added.length) return [];
  if (Math.max(deleted.length, added.length) > MAX_MOVE_CANDIDATES) return [];
  const sizes = new Map<string, number>();
  const holders = new Map<string, string[]>();
  for (const path of deleted) {
    const lines = linesOf(before, path);
    sizes.set(path, lines.size);
    for (const line of lines) holders.get(line)?.push(path) ?? holders.set(line, [path]);
  }
  const scored = added.flatMap((path) => {
    const lines = linesOf(after, path);
    const shared = new Map<string, number>();
    for (const line of lines) {
      const sources = holders.get(line) ?? [];
      if (sources.length > MAX_FILES_A_LINE) continue;
      for (const source of sources) shared.set(source, (shared.get(source) ?? 0) + 1);
    }
    return [...shared].map(([source, count]) => ({
      move: { before: source, after: path },
      score: count / Math.max(lines.size, sizes.get(source) ?? 0),
    }));
  });
  return scored.filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score).map(({ move }) => move);
}

/** The lines that say something; a lone bracket is in every file. */
function linesOf(tree: FileTree, path: string): Set<string> {
  const text = tree.read(path) ?? "";
  if (text.includes("\0")) return new Set();
  return new Set(text.split("\n").map((line) => line.trim()).filter(({ length }) => length > 3));
}
