/** Fifty slow URLs should take about as long as the slowest few. */

import { sleep } from "../../lib/sleep.ts";
import { scratchFolder } from "../_script.ts";
import { type Cost, measure, reportRatio, timeLorekit } from "./_harness.ts";

const COUNT = 50;
const FEW = 3;
const SLOWEST_MS = 2000;
const PARAGRAPH = `<p>${"A sentence of the page, with some more words in it. ".repeat(8)}</p>`;

await using server = Deno.serve(
  { hostname: "127.0.0.1", port: 0, onListen(): void {} },
  async ({ url }) => {
    const rank = Number(new URL(url).pathname.slice(1));
    await sleep(SLOWEST_MS * (1 - rank / COUNT / 2));
    const html = `<main><h1>Page ${rank}</h1>${PARAGRAPH.repeat(40)}</main>`;
    return new Response(html, { headers: { "content-type": "text/html" } });
  },
);

/** Gathers the `count` slowest pages, which take from two seconds down to one. */
async function gatherSlowest(count: number): Promise<Cost> {
  const origin = `http://127.0.0.1:${server.addr.port}`;
  const urls = Array.from({ length: count }, (_, rank) => `${origin}/${rank}`);
  using scratch = scratchFolder();
  const cwd = scratch.path;
  const args = urls.flatMap((url) => [url, "--allow-private", url]);
  return await timeLorekit(["gather", ...args, "--output-dir", cwd], { cwd });
}

const { all, few } = await measure({
  all: () => gatherSlowest(COUNT),
  few: () => gatherSlowest(FEW),
});
reportRatio(`gather, ${COUNT} slow URLs`, {
  cost: all,
  baseline: few,
  baselineName: `the slowest ${FEW}`,
  target: 1.25,
});
