/** Which documents the gate reads, and which of them it keeps in the graph. */

import { posix } from "node:path";
import { catalogueOf, isDecisionRecord } from "../../../../lib/documents/catalogue.ts";
import { isMarkdown } from "../diagrams/formats.ts";
import type { Choice, SourceContext, SourceSettings } from "../source.ts";

/** Pages whose numbers are as often made up as true, or that tell of one version among several. */
const ILLUSTRATIVE =
  /(?:^|[/_.-])(?:tutorials?|benchmarks?|examples?|samples?|plans|history|changes|releases?|legacy|deprecated|v\d[\d.x]*|(?:upgrad|migrat)\w+(?:-guide)?)(?:\/|\.(?:mdx?|rst|adoc)$)|(?:^|\/)(?:migrat|upgrad)|(?:^|\/)skills\//i;

/** The project's current documents. Those that are kept in the graph count wherever they lie. */
export async function chooseDocuments({ tree, settings }: SourceContext): Promise<Choice> {
  const { documents, leftOut } = await catalogueOf(tree, settings.documents);
  const current = new Set(documents.filter(({ role }) => role !== "page").map(({ path }) => path));
  const paths = tree.list().filter((path) => current.has(path) || isCurated(path, settings));
  return { paths, leftOut: leftOut.filter(({ path }) => !isCurated(path, settings)) };
}

/** Whether a file is a knowledge document, a solution or a decision record. */
export function isCurated(path: string, { docsDir, adrDir }: SourceSettings): boolean {
  const folders = [`${docsDir}/knowledge`, `${docsDir}/solutions`, "docs/solutions"];
  return isMarkdown(path) && (isDecision(path, adrDir) || folders.some((it) => isBelow(path, it)));
}

/** Whether the file at `path` is a decision record. */
export function isDecision(path: string, adrDir: string): boolean {
  if (/(?:^|\/)(?:readme|index|[^/]*template)\.\w+$/i.test(path)) return false;
  return isBelow(path, adrDir) || isDecisionRecord(path);
}

/** Whether the sentences of an ordinary document are sure enough to fail the gate by their wording. */
export function isPlainSpoken(path: string): boolean {
  return !ILLUSTRATIVE.test(path);
}

/** Whether the project path `path` lies below the project folder `folder`, in any letter case. */
export function isBelow(path: string, folder: string): boolean {
  const prefix = posix.join(folder, "/").replace(/^\.\//, "");
  return path.toLowerCase().startsWith(prefix.toLowerCase());
}
