/**
 * Main-content F1 on scrapinghub/article-extraction-benchmark, by that benchmark's method, of the
 * files that gather writes. Only pages whose id starts with 0-7 are read; the rest are held out.
 *
 *     deno run -A scripts/eval/main_content.ts <checkout of the benchmark>
 */

import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extractMainContent } from "../../skills/gather/mod.ts";
import { median } from "../bench/_harness.ts";
import { gatherPages, parseMarkdown, plainText } from "./_gathered.ts";

const TARGET_F1 = 0.975;
const TARGET_MS = 100;
const SHINGLE = 4;

/** How often each run of four words occurs. */
function shinglesOf(text: string): Map<string, number> {
  const tokens = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  for (let start = 0; start < Math.max(1, tokens.length - SHINGLE + 1); start++) {
    const shingle = tokens.slice(start, start + SHINGLE).join(" ");
    if (shingle) counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}

/** Precision and recall are each averaged over the pages where they are defined. */
function score(label: string, pairs: { truth: string; text: string }[]): number {
  const precisions: number[] = [];
  const recalls: number[] = [];
  for (const { truth, text } of pairs) {
    const [wanted, found] = [shinglesOf(truth), shinglesOf(text)];
    const shared = sum(found.entries().map(([key, n]) => Math.min(n, wanted.get(key) ?? 0)));
    if (found.size > 0) precisions.push(shared / sum(found.values()));
    if (wanted.size > 0) recalls.push(shared / sum(wanted.values()));
  }
  const [precision, recall] = [precisions, recalls].map((list) => sum(list) / list.length);
  const f1 = 2 * precision * recall / (precision + recall);
  const figures = Object.entries({ F1: f1, precision, recall });
  console.log(label.padEnd(28) + figures.map(([name, n]) => `${name} ${n.toFixed(3)}`).join("  "));
  return f1;
}

const [folder] = Deno.args;
if (!folder) throw new Error("Usage: main_content.ts <checkout of article-extraction-benchmark>");
const truths: Record<string, { articleBody: string; url: string }> = JSON.parse(
  Deno.readTextFileSync(join(folder, "ground-truth.json")),
);
const pages = Object.keys(truths).filter((id) => /^[0-7]/.test(id)).map((id) => ({
  ...truths[id],
  html: gunzipSync(Deno.readFileSync(join(folder, "html", `${id}.html.gz`))).toString(),
}));

const times = pages.map(({ html, url }) => {
  const start = performance.now();
  extractMainContent(html, url);
  return performance.now() - start;
});
// On loopback a page would lose its own address, by which links within its site are known.
const files = await gatherPages(pages.map(({ html, url }) => `<base href="${url}">${html}`));
const blocks = files.map((file) => parseMarkdown(file).children);
const scoreBlocks = (label: string, keeps: (index: number) => boolean): number =>
  score(
    label,
    pages.map(({ articleBody }, page) => ({
      truth: articleBody,
      text: blocks[page].filter((_, index) => keeps(index)).map(plainText).join("\n"),
    })),
  );

console.log(`${pages.length} pages, ${files.filter((file) => !file).length} failed`);
// The benchmark's articles have no title, and a file's first two blocks are its title and source.
const f1 = scoreBlocks("below the header", (index) => index > 1);
scoreBlocks("with the title", (index) => index !== 1);
scoreBlocks("with title and source line", () => true);
console.log(`median ${median(times).toFixed(0)} ms a page, from HTML to Markdown`);
if (f1 < TARGET_F1 || median(times) > TARGET_MS) Deno.exitCode = 1;
