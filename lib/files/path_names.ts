/**
 * `node:path` for code that runs round every tool call of an agent. Loading that module takes half
 * as long as starting Deno, so plain POSIX paths are answered here, and only the rest go to it.
 */

type NodePath = typeof import("node:path");
type Names = Pick<NodePath, "basename" | "dirname" | "join" | "normalize" | "parse">;

/** Empty, or with a dot for a name, a doubled slash or a slash at its end. */
const NOT_PLAIN = /^$|(^|\/)\.\.?(\/|$)|\/\/|[^]\/$/;
const IS_WINDOWS = Deno.build.os === "windows";

const native = (): NodePath => globalThis.process.getBuiltinModule("node:path");
const isPlain = (path: string): boolean => !NOT_PLAIN.test(path);

/** For paths with `/`, on every system. */
export const posix: Names = {
  basename: (path, suffix) =>
    isPlain(path) && suffix === undefined
      ? path.slice(path.lastIndexOf("/") + 1)
      : native().posix.basename(path, suffix),
  dirname(path) {
    if (path.endsWith("/") || path.includes("//")) return native().posix.dirname(path);
    const cut = path.lastIndexOf("/");
    return cut < 0 ? "." : path.slice(0, cut) || "/";
  },
  join(...parts) {
    const [first = "", ...later] = parts;
    const names = first.split("/");
    for (const name of later.flatMap((part) => part.split("/"))) {
      if (name === ".." && names.length > 1 && isPlain(names.at(-1)!)) names.pop();
      else if (name !== ".") names.push(name);
    }
    const joined = names.join("/");
    return isPlain(first) && isPlain(joined) ? joined : native().posix.join(...parts);
  },
  normalize: (path) => isPlain(path) ? path : native().posix.normalize(path),
  parse: (path) => native().posix.parse(path),
};

export const sep: string = IS_WINDOWS ? "\\" : "/";

const system: Names = IS_WINDOWS ? native() : posix;
export const basename: Names["basename"] = system.basename;
export const dirname: Names["dirname"] = system.dirname;
export const join: Names["join"] = system.join;

export function isAbsolute(path: string): boolean {
  return IS_WINDOWS ? native().isAbsolute(path) : path.startsWith("/");
}

export function resolve(...parts: string[]): string {
  const start = IS_WINDOWS ? -1 : parts.findLastIndex(isAbsolute);
  const joined = start < 0 ? "" : join(...parts.slice(start));
  return isPlain(joined) ? joined : native().resolve(...parts);
}

export function relative(from: string, to: string): string {
  const isBelow = !IS_WINDOWS && isAbsolute(to) && isPlain(to) && isPlain(from) &&
    `${to}/`.startsWith(`${from}/`);
  return isBelow ? to.slice(from.length + 1) : native().relative(from, to);
}
