/** Which files a cited path stands for. */

import type { Atom } from "../atoms/atom.ts";
import { entryAt } from "../code/entry.ts";
import { filesBelow } from "../code/listing.ts";
import type { CodeView } from "../code/view.ts";
import { citationsOf, isGlob, pathMatcher } from "./citations.ts";

/** {@link pathMatcher}, made once for a view. */
export function matcherOf(code: CodeView, cited: string): Promise<(path: string) => boolean> {
  return code.once(`matcher of ${cited}`, () => pathMatcher(cited));
}

/** The files that the citation stands for now, sorted. */
export async function citedFiles(code: CodeView, cited: string): Promise<string[]> {
  const steps = cited.split("/");
  const firstWildcard = steps.findIndex(isGlob);
  if (firstWildcard < 0) return await filesBelow(code, cited);
  const folder = steps.slice(0, firstWildcard).join("/") || ".";
  return (await filesBelow(code, folder)).filter(await matcherOf(code, cited));
}

/**
 * The affected paths of an atom that stand for no file, so that no change could flag it. With
 * `isQuick`, a folder that exists is not walked to see whether all in it is ignored.
 */
export async function deadPaths(
  code: CodeView,
  { affectedPaths }: Pick<Atom, "affectedPaths">,
  { isQuick = false } = {},
): Promise<string[]> {
  const isAlive = (written: string): Promise<boolean> =>
    code.once(`life ${isQuick} of ${written}`, async () => {
      for (const { path } of citationsOf({ affectedPaths: [written], tags: [] })) {
        if (isQuick && entryAt(`${code.store.root}/${path}`)) return true;
        if ((await citedFiles(code, path)).length > 0) return true;
      }
      return false;
    });
  const dead: string[] = [];
  for (const path of affectedPaths) {
    const [whole, ...listed] = path.includes(",") && !isGlob(path)
      ? [path, ...path.split(",")]
      : [path];
    if (!await isAlive(whole)) dead.push(whole);
    else if (!entryAt(`${code.store.root}/${whole}`)) {
      for (const each of listed.map((it) => it.trim())) {
        if (each && !await isAlive(each)) dead.push(each);
      }
    }
  }
  return dead;
}
