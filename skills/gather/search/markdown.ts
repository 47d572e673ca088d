/** Search results as Markdown. */

import { type Fence, fenceAfter } from "../../../lib/markdown/fences.ts";
import { blockQuote, codeBlock, escapeLine, link } from "../../../lib/markdown/write.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { SearchHit, SearchResult } from "./search.ts";

export function renderSearch({ route, answer, results }: SearchResult): string {
  const isCode = route.backend === "exa";
  const sources = results.map((hit) => `- ${link(titleOf(hit), hit.url)}`);
  const blocks = [
    `## ${isCode ? "Code Context" : "Search Results"}: ${escapeLine(route.query)}`,
    isCode && "*Source: Exa*",
    answer?.trim(),
    ...results.map(renderHit),
    results.length === 0 ? "No results" : ["---", "Sources:", ...sources].join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function renderHit(hit: SearchHit, index: number): string {
  const content = hit.content.trim();
  // An excerpt that is cut off inside a fence would swallow the results after it.
  const isCutOff = content.split("\n").reduce<Fence | undefined>(
    (open, line) => fenceAfter(line, open),
    undefined,
  );
  const lines = [
    `### ${index + 1}. ${titleOf(hit)}`,
    isCutOff ? codeBlock(content, "text") : content,
    `- URL: ${oneLine(hit.url)}`,
    hit.page && `\n${blockQuote(hit.page.trim())}`,
  ];
  return lines.filter(Boolean).join("\n");
}

function titleOf({ title }: SearchHit): string {
  return escapeLine(title) || "Untitled";
}
