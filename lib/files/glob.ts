import { InputError } from "../errors.ts";

/** Matching takes the length of a path to the power of the wildcards that can share it out. */
const MAX_WILDCARDS = 4;

/** Whether matching a glob could take very long. */
function isTooWild(glob: string): boolean {
  const names = glob.split("/");
  const stars = names.flatMap((name) => name.split(",")).map((it) => it.match(/\*+/g)?.length ?? 0);
  return Math.max(...stars, names.filter((name) => name === "**").length) > MAX_WILDCARDS;
}

/**
 * Tells whether a path with `/` matches any of the globs, or lies in a folder that does.
 *
 * @throws {InputError} For a glob with too many wildcards.
 */
export async function globMatcher(globs: readonly string[]): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const wild = globs.find(isTooWild);
  if (wild) {
    throw new InputError(
      `Cannot use the glob "${wild}": the limit is ${MAX_WILDCARDS} "*" in a name, and as many "**"`,
    );
  }
  const { default: picomatch } = await import("picomatch");
  const patterns = globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**/*`]);
  const matches = picomatch(patterns, { dot: true, nonegate: true, windows: false });
  return (path) => matches(path);
}
