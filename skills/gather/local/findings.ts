/** Everything that a search of the project finds, before it is put into words. */

import type { SourceLocation } from "../debug/locate.ts";
import type { Corpus } from "./corpus.ts";
import { type Link, linksOf } from "./imports/links.ts";
import { type KeyFile, keyFilesOf } from "./key_files.ts";
import { Query } from "./ranking/query.ts";
import { rank, type RankedFile } from "./ranking/rank.ts";

export interface Findings {
  corpus: Corpus;
  /** Every file that matches, best first. */
  files: RankedFile[];
  keyFiles: KeyFile[];
  links: Link[];
  /** What the faults of a page point to. */
  suspects: readonly SourceLocation[];
  /** The words of the query that some file holds. */
  foundWords: string[];
  missingWords: string[];
}

export async function find(
  corpus: Corpus,
  { text, suspects }: { text: string; suspects: readonly SourceLocation[] },
): Promise<Findings> {
  const query = new Query(text);
  const { files, weights } = rank(corpus, query);
  const ranking = { files: ledBy(suspects, files), weights };
  const keyFiles = await keyFilesOf(corpus, { query, ranking, suspects });
  const words = query.terms.filter(({ kind }) => kind === "word");
  return {
    corpus,
    files: ranking.files,
    keyFiles,
    suspects,
    links: await linksOf(corpus, keyFiles.map(({ path }) => path)),
    foundWords: words.filter((word) => ranking.weights.has(word)).map(({ text }) => text),
    missingWords: words.filter((word) => !ranking.weights.has(word)).map(({ text }) => text),
  };
}

/** A file that an error points to is a better answer than any that only shares the query's words. */
function ledBy(suspects: readonly SourceLocation[], files: RankedFile[]): RankedFile[] {
  const paths = [...new Set(suspects.map(({ path }) => path))];
  const best = files[0]?.score ?? 0;
  return [
    ...paths.map((path, index) => ({ path, score: best + paths.length - index })),
    ...files.filter(({ path }) => !paths.includes(path)),
  ];
}
