/** Reads both versions of whatever a change touches in some formats. */

import type { FileTree, TreeChange } from "../../../../../lib/source/file_tree.ts";
import {
  type Format,
  FormatError,
  isTemplate,
  type Reader,
} from "../../../extract/formats/format.ts";
import type { FinderContext } from "../finder.ts";

/** Files that are read together. One side is missing if they are all new, or all gone. */
export interface Versions<Model> {
  format: Format<Model>;
  before?: Model;
  after?: Model;
  /** One of the files, as it is now called. */
  path: string;
}

/** What cannot be read on either side is reported and left out, so it never looks removed. */
export async function readVersions<Model>(
  change: TreeChange,
  { formats, unreadable }: { formats: readonly Format<Model>[] } & FinderContext,
): Promise<Versions<Model>[]> {
  const all: Versions<Model>[] = [];
  const changed = new Set(change.files.flatMap(({ before, after }) => [before, after]));
  for (const format of formats) {
    let read: Reader<Model> | undefined;
    for (const [earlier, later] of unitsOf(change, format)) {
      read ??= await format.load();
      const before = attempt(read, { paths: earlier, tree: change.before, changed });
      const after = attempt(read, { paths: later, tree: change.after, changed });
      const path = later[0] ?? earlier[0];
      if (!(before instanceof FormatError) && !(after instanceof FormatError)) {
        all.push({ format, before, after, path });
        continue;
      }
      const wasReadable = before !== undefined && !(before instanceof FormatError);
      const mayBeAnything = format.isIncidental?.(path) || isTemplate(path, change.after) ||
        isTemplate(path, change.before);
      if (!wasReadable && mayBeAnything) continue;
      if (after instanceof FormatError) unreadable({ ...after.place, reason: after.reason });
      else unreadable({ path, reason: `before this change, ${(before as FormatError).reason}` });
    }
  }
  return all;
}

function attempt<Model>(
  read: Reader<Model>,
  { paths, tree, changed }: { paths: string[]; tree: FileTree; changed: ReadonlySet<unknown> },
): Model | FormatError | undefined {
  try {
    return paths.length === 0 ? undefined : read(paths, tree);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    // An old migration that cannot be read must not hide every new one.
    const others = paths.filter((path) => path !== error.place.path);
    const isOld = !changed.has(error.place.path) && others.length < paths.length;
    return isOld && others.length > 0 ? attempt(read, { paths: others, tree, changed }) : error;
  }
}

/** The files of each unit that the change touches, before and after. */
function unitsOf<Model>(change: TreeChange, format: Format<Model>): [string[], string[]][] {
  const { matches, unitOf, parts } = format;
  const moves = new Map(change.files.map(({ before, after }) => [before, after]));
  const origins = new Map(change.files.map(({ before, after }) => [after, before]));
  const touched = (side: "before" | "after"): string[] =>
    change.files.flatMap((file) => file[side] ?? []).filter(matches)
      .flatMap((path) => parts?.wholesOf(path, change[side]) ?? [path]);
  if (unitOf) {
    const keys = new Set([...touched("before"), ...touched("after")].map(unitOf));
    if (keys.size === 0) return [];
    const [earlier, later] = [change.before, change.after]
      .map((tree) => Map.groupBy(tree.list().filter(matches), unitOf));
    return [...keys].map((key) => [earlier.get(key) ?? [], later.get(key) ?? []]);
  }
  const present = (path: string | undefined, tree: FileTree): string[] =>
    path !== undefined && tree.contentId(path) !== undefined ? [path] : [];
  const pairs = [
    ...touched("after").map((path) => [origins.get(path) ?? path, path]),
    ...touched("before").map((path) => [path, moves.get(path) ?? path]),
  ];
  return [...new Map(pairs.map((pair) => [pair.join("\0"), pair])).values()]
    .map(([before, after]) => [present(before, change.before), present(after, change.after)]);
}
