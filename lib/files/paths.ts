import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies below it, going by the names alone. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** `path` as it is stored and shown: relative to `root`, with `/`. */
export function projectPath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

/** Whether what stands where a path would is the address of a ticket, thread or page. */
export function isLink(path: string): boolean {
  return path.includes("://");
}

/** `folder`, then each folder above it. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = folder;; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

/** What is at `path`, without following a link there; `undefined` if nothing is. */
export function lstatIfPresent(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

/** An absolute path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch (error) {
    if (!isAbsent(error) || dirname(path) === path) throw error;
    return join(realPath(dirname(path)), basename(path));
  }
}

function isAbsent(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/**
 * The nearest folder from `start` upwards that holds one of `markers`. The search ends where the
 * sandbox does, so a skill finds the same root that its grant was computed from.
 */
export function findRoot(start: string, markers: readonly string[] = [".git"]): string | undefined {
  for (const folder of ancestors(start)) {
    for (const path of markers.map((marker) => join(folder, marker))) {
      if (isGranted(path) && lstatIfPresent(path)) return folder;
    }
  }
  return undefined;
}

/** The names in a folder, sorted; none if it does not exist. */
export function namesIn(folder: string): string[] {
  if (!lstatIfPresent(folder)) return [];
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
}

/** Whether the sandbox lets a path be read, or else written. */
export function isGranted(path: string, name: "read" | "write" = "read"): boolean {
  return Deno.permissions.querySync({ name, path }).state === "granted";
}
