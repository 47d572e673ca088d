/** Routes that an earlier reader only saw less exactly. Their loss never fails the gate. */

import type { FileTree } from "../../../lib/source/file_tree.ts";
import { UNRESOLVED } from "../extract/code/routes/values.ts";
import type { Fact } from "../fact.ts";
import { type Entry, READER } from "../graph/graph.ts";

/** Whether a route that is gone was only a rougher reading of one of those in its file now. */
export function isReadMoreExactly(entry: Entry, routes: readonly Omit<Fact, "id">[]): boolean {
  // Today's reader would have seen it so at once, so there the code has changed.
  if (entry.extractor !== "api-paths" || entry.reader === READER) return false;
  const [method, path] = partsOf(entry.name);
  // Whether a last slash counts depends on the framework, which was not known either.
  const known = path.replace(/(?<=^<unresolved>.*)\/$/, "").split(UNRESOLVED).map(RegExp.escape)
    .join(".*");
  const end = path.startsWith(UNRESOLVED) ? "/?$" : "$";
  return routes.some(({ name, via = [], formerly = [] }) => {
    const [newMethod, newPath] = partsOf(name);
    // The escapes in a template were kept as they are written.
    if (formerly.includes(entry.name) || name === entry.name.replaceAll("\\\\", "\\")) return true;
    // Which methods a view serves is worked out from its code, by one reader and not by the other.
    if (method !== newMethod) return path === newPath && [method, newMethod].includes("ANY");
    // The earlier reader may also have guessed a prefix that today's leaves open.
    const rest = newPath.slice(UNRESOLVED.length);
    if (newPath.startsWith(UNRESOLVED) && (rest ? path.endsWith(rest) : path === "/")) return true;
    // A prefix that is set in a file which the earlier reader did not look at.
    const hasNewSource = via.some((file) => !entry.via?.includes(file));
    return RegExp(`${hasNewSource ? "" : "^"}${known}${end}`).test(newPath);
  });
}

/** Whether a route that the earlier reader only guessed at is gone, though its file still states it. */
export function isDroppedGuess(entry: Entry, tree: FileTree): boolean {
  if (entry.extractor !== "api-paths" || entry.reader === READER) return false;
  const [method, path] = partsOf(entry.name);
  // What was mounted was taken for one route of any method, if it could not be followed.
  const mayBeMount = method === "ANY" && path.endsWith("/");
  if (!path.startsWith(UNRESOLVED) && !mayBeMount) return false;
  const text = tree.read(entry.path) ?? "";
  // A path that was put together is written in pieces.
  const pieces = path.split(UNRESOLVED).slice(1);
  if (pieces.length > 2) {
    return (pieces.join(" ").match(/\w+/g) ?? []).every((it) => text.includes(it));
  }
  const call = method === "ANY" ? "" : `${method}\\W*`;
  const written = path.replace(UNRESOLVED, "");
  const literal = written === "" ? "\\(" : `["'\`]${RegExp.escape(written)}["'\`]`;
  // Not in a comment: that is one way to remove a route.
  return RegExp(`^(?!\\s*(?://|/?\\*|#(?!\\[))).*${call}${literal}`, "im").test(text);
}

function partsOf(route: string): [method: string, path: string] {
  const space = route.indexOf(" ");
  return [route.slice(0, space), route.slice(space + 1)];
}
