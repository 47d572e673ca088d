/** Which files a cited path stands for. */

import { globMatcher } from "../../../lib/files/glob.ts";
import { filesBelow } from "../code/listing.ts";
import type { CodeView } from "../code/view.ts";
import { isAtOrBelow, isGlob } from "./citations.ts";

/**
 * Whether a path falls under the citation. Brackets may be part of a name, as in `app/[id]`, so a
 * glob is tried as plain text too. As in .gitignore, a glob covers what is below a folder that it
 * matches, and one without a slash applies in every folder.
 */
export function matcherOf(code: CodeView, cited: string): Promise<(path: string) => boolean> {
  return code.once(`matcher of ${cited}`, async () => {
    if (!isGlob(cited)) return (path: string) => isAtOrBelow(path, cited);
    const glob = (cited.includes("/") ? cited : `**/${cited}`).replace(/[()|]/g, "\\$&");
    const matches = await globMatcher([glob]);
    return (path: string) => isAtOrBelow(path, cited) || matches(path);
  });
}

/** The files that the citation stands for now, sorted. */
export async function citedFiles(code: CodeView, cited: string): Promise<string[]> {
  const steps = cited.split("/");
  const firstWildcard = steps.findIndex(isGlob);
  if (firstWildcard < 0) return await filesBelow(code, cited);
  const folder = steps.slice(0, firstWildcard).join("/") || ".";
  return (await filesBelow(code, folder)).filter(await matcherOf(code, cited));
}
