import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { COMPATIBLE } from "./compatible_pairs.ts";
import { BEYOND_REACH, CONTRADICTING } from "./contradicting_pairs.ts";
import { knowledge, type Pair } from "./pairs.ts";

async function contradicts([text, other]: Pair) {
  using project = new TempProject({ "docs/knowledge/shop/rules.md": knowledge(text), ...other });
  const { findings } = await runKnowledgePipeline(project.root, { write: false });
  return findings.some(({ classification }) => classification === "contradicting");
}

async function misjudged(pairs: Pair[], expected: boolean) {
  const texts = [];
  for (const pair of pairs) if (await contradicts(pair) !== expected) texts.push(pair[0]);
  return texts;
}

Deno.test("at least 90% of the contradicting pairs are found, with no graph", async () => {
  assert.deepEqual(await misjudged(CONTRADICTING, true), []);
  const missed = await misjudged(BEYOND_REACH, true);
  assert.ok(missed.length <= 0.1 * (CONTRADICTING.length + BEYOND_REACH.length));
});

Deno.test("no agreeing or unrelated pair is a finding", async () => {
  assert.deepEqual(await misjudged(COMPATIBLE, false), []);
});
