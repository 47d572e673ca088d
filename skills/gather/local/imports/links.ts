/** Who imports the best files, and what those import. */

import { languageOf } from "../../../../lib/languages/table.ts";
import type { Corpus } from "../corpus.ts";
import { linksByLook } from "./by_look.ts";

/** An import of one project file by another. */
export interface Link {
  from: string;
  line: number;
  to: string;
}

/**
 * Every import that starts or ends at one of `paths`, once for each pair of files. The binder has
 * the last word on each file that there is time to parse.
 */
export async function linksOf(corpus: Corpus, paths: readonly string[]): Promise<Link[]> {
  const wanted = new Set(paths.filter(languageOf));
  if (wanted.size === 0) return [];
  const seeming = linksByLook(corpus, wanted);
  if (!corpus.hasTimeToParse) return seeming;
  const { boundLinks } = await import("./bound.ts");
  const bound = await boundLinks(corpus, { wanted, importers: seeming.map(({ from }) => from) });
  const byFile = Map.groupBy(seeming, ({ from }) => from);
  return corpus.files.flatMap(({ path }) => {
    const seen = byFile.get(path) ?? [];
    // The form has the line of a whole statement, in which one module may be named far down.
    const exact = (link: Link): Link =>
      seen.find(({ to, line }) => to === link.to && line > link.line) ?? link;
    return bound.get(path)?.map(exact) ?? seen;
  });
}
