/** The whole command on generated reviews of 2,000 and 20,000 comments. */

import { join } from "node:path";
import { scratchFolder } from "../_script.ts";
import {
  emptyDenoRun,
  measure,
  reportMemory,
  reportRatio,
  timeLorekit,
  type Trial,
} from "./_harness.ts";

/** Each is made distinct by `#`, so that merging does not shrink the work. */
const THREADS: readonly (readonly string[])[] = [
  ["nit: rename `tmp#` to something that says what it holds.", "Done."],
  ["Why does step # take the lock twice? Also, please add a test for the empty basket."],
  [
    "This will crash when `items#` is empty, because the reducer has no initial value.\n\n" +
    "```suggestion\nconst total = items#.reduce(add, 0);\n```",
    "Good catch, fixed in the last push. The caller of step # used to filter those out.",
    "Thanks!",
  ],
  ["Wouldn't it be simpler to keep the rates of region # in a map? The list is scanned on every call."],
  ["这里第 # 步是不是应该先判空？另外，这个超时为什么是 30 秒？", "已修改，超时来自上游的配置。"],
  ["The billing service rounds line # the same way. It came in with the ledger migration last year."],
];

function reviewOf(comments: number): string {
  const units: string[] = [];
  for (let index = 0; units.length < comments; index++) {
    const number = `42.${Math.floor(index / 25) + 1}.${index % 25 + 1}`;
    THREADS[index % THREADS.length].forEach((text, reply) => {
      const heading = reply === 0
        ? `### Comment ${number} (reviewer, src/step_${index}.ts:12)`
        : `#### Reply ${number}.${reply} (${reply % 2 ? "contributor" : "reviewer"})`;
      units.push(`${heading}\n\n${text.replaceAll("#", String(index))}`);
    });
  }
  return ["# acme/shop `#42` Add coupons", ...units.slice(0, comments)].join("\n\n");
}

using scratch = scratchFolder();
const cwd = scratch.path;

function organizing(comments: number): Trial {
  const name = `review-${comments}.md`;
  Deno.writeTextFileSync(join(cwd, name), reviewOf(comments));
  // Each size has its own output, which all rounds but the first read back as a second round does.
  return () => timeLorekit(["organized-feedback", name, "--output", `out-${name}`], { cwd });
}

const { empty, small, large } = await measure({
  empty: emptyDenoRun,
  small: organizing(2_000),
  large: organizing(20_000),
});
const name = "organized-feedback, 2,000 comments";
reportRatio(name, {
  cost: small,
  baseline: empty,
  baselineName: "an empty deno run",
  target: 40,
});
reportMemory(name, small, 200);
reportRatio("organized-feedback, 20,000 comments", {
  cost: large,
  baseline: small,
  baselineName: "2,000 comments",
  target: 12,
});
