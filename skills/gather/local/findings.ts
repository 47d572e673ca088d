/** Everything that a search of the project finds, before it is put into words. */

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
  /** The words of the query that some file holds. */
  foundWords: string[];
  missingWords: string[];
}

export async function find(corpus: Corpus, text: string): Promise<Findings> {
  const query = new Query(text);
  const ranking = rank(corpus, query);
  const keyFiles = await keyFilesOf(corpus, { query, ranking });
  const words = query.terms.filter(({ kind }) => kind === "word");
  return {
    corpus,
    files: ranking.files,
    keyFiles,
    links: linksOf(corpus, keyFiles.map(({ path }) => path)),
    foundWords: words.filter((word) => ranking.weights.has(word)).map(({ text }) => text),
    missingWords: words.filter((word) => !ranking.weights.has(word)).map(({ text }) => text),
  };
}
