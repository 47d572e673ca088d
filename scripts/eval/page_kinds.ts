/**
 * Word F1 of the main content by kind of page, on the Web Content eXtraction Benchmark
 * (Murrough-Foley/web-content-extraction-benchmark) and by its method. Tune on `dev` alone.
 *
 *     deno run -A scripts/eval/page_kinds.ts <checkout>/dev
 */

import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extractMainContent } from "../../skills/gather/mod.ts";
import { exitWithUsage } from "../_script.ts";
import { parseMarkdown, plainText } from "./_gathered.ts";

interface Truth {
  url?: string;
  _internal: { page_type: { primary: string } };
  ground_truth: { main_content?: string };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function scoresOf(found: string[], wanted: string[]): number[] {
  const unmatched = Map.groupBy(wanted, (word) => word);
  const shared = found.filter((word) => unmatched.get(word)?.pop()).length;
  return [
    2 * shared / (found.length + wanted.length),
    shared / found.length,
    shared / wanted.length,
  ]
    .map((score) => score || 0);
}

const [folder] = Deno.args;
if (!folder) exitWithUsage("page_kinds.ts <folder with html and ground-truth>");
const pages = [...Deno.readDirSync(join(folder, "ground-truth"))].map(({ name }) => {
  const truth: Truth = JSON.parse(Deno.readTextFileSync(join(folder, "ground-truth", name)));
  const packed = Deno.readFileSync(join(folder, "html", `${basename(name, ".json")}.html.gz`));
  const url = truth.url || "https://site.example/";
  const { markdown } = extractMainContent(gunzipSync(packed).toString(), url);
  const found = wordsOf(plainText(parseMarkdown(markdown)));
  const scores = scoresOf(found, wordsOf(truth.ground_truth.main_content ?? ""));
  return { kind: truth._internal.page_type.primary, scores };
});
for (const [kind, group] of Map.groupBy(pages, ({ kind }) => kind)) {
  const figures = ["F1", "precision", "recall"].map((name, index) => {
    const total = group.reduce((sum, { scores }) => sum + scores[index], 0);
    return `${name} ${(total / group.length).toFixed(3)}`;
  });
  console.log(`${kind.padEnd(14)}${String(group.length).padStart(4)} pages  ${figures.join("  ")}`);
}
