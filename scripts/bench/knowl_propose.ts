/** `knowl propose` on 1,000 evidence bundles, against 100. */

import { join } from "node:path";
import { sha256 } from "../../lib/hash.ts";
import { measure, reportMemory, reportRatio, timeLorekit, type Trial } from "./_harness.ts";

const FILES = 200;
const TALK = "I think this could be a little clearer, but it is fine as it is. ".repeat(12);

/** About 30 kB, as real bundles are, with a decision and a rule that no other bundle has. */
function bundle(n: number): string {
  const url = `https://github.com/acme/shop/pull/${n}`;
  const own = (seed: string): string => sha256(seed + n).match(/.{8}/g)!.join(" ");
  const file = n % FILES;
  const review_comments = Array.from({ length: 30 }, (_, id) => ({
    id,
    author: "owner",
    body: id === 0 ? `We never round ${own("rule")}, because the bank does.` : TALK,
    path: `fee_${file}.ts`,
    line: 2,
    diff_hunk: `@@ -1 +1,2 @@\n+  return amount * ${file};`,
    resolved: true,
    url: `${url}#discussion_r${id}`,
  }));
  const body = `We chose \`feeOf${file}()\` because of ${own("decision")}.`;
  const pr = { author: "owner", trusted_authors: ["owner"], merged_at: "2026-01-01", url, body };
  return JSON.stringify({ sufficiency: {}, evidence: { pr: { ...pr, review_comments } } });
}

const root = Deno.makeTempDirSync();

function trial(count: number): Trial {
  const stdin = Array.from({ length: count }, (_, n) => bundle(n)).join("\n");
  return () => timeLorekit(["knowl", "propose", "-", "--json"], { cwd: root, stdin });
}

try {
  for (let n = 0; n < FILES; n++) {
    const code = `export function feeOf${n}(amount: number) {\n  return amount * ${n};\n}\n`;
    Deno.writeTextFileSync(join(root, `fee_${n}.ts`), code);
  }
  const { many, few } = await measure({ many: trial(1000), few: trial(100) });
  reportRatio("knowl propose, 1,000 bundles", {
    cost: many,
    baseline: few,
    baselineName: "100 bundles",
    target: 12,
  });
  reportMemory("knowl propose, memory for 1,000", many, 500);
} finally {
  Deno.removeSync(root, { recursive: true });
}
