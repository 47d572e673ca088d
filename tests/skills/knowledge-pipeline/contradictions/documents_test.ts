import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import {
  type PipelineOptions,
  runKnowledgePipeline,
} from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { knowledge } from "./pairs.ts";

const CODE = { "src/payments/refund.ts": "export const REFUND_WINDOW_DAYS = 30;\n" };
const RULE = "docs/knowledge/payments/refunds.md";

async function examine(files: Record<string, string | Uint8Array>, options?: PipelineOptions) {
  using project = new TempProject(files);
  return await runKnowledgePipeline(project.root, { write: false, ...options });
}

async function contradictionsIn(files: Record<string, string | Uint8Array>) {
  const { findings } = await examine({ ...CODE, ...files });
  return findings.filter(({ classification }) => classification === "contradicting")
    .map(({ sources }) => sources!.map(({ path, line, value }) => `${path}:${line} ${value}`));
}

function solution(fields: Record<string, string> = {}) {
  const all = {
    module: "billing",
    tags: "[money]",
    problem_type: "convention",
    last_updated: "2026-01-10",
    track: "knowledge-track",
    category: "conventions",
    ...fields,
  };
  const yaml = Object.entries(all).map(([key, value]) => `${key}: ${value}\n`).join("");
  return `---\n${yaml}---\n# Keep money in cents\n\nFloats lose pennies.\n`;
}

Deno.test("a contradiction shows both values, each on its own line of its file", async () => {
  const text = knowledge("# Refunds\n\nWe are generous.\nAfter a purchase, refunds\nlast 14 days.");
  assert.deepEqual(await contradictionsIn({ [RULE]: text }), [
    [`${RULE}:9 14 days`, "src/payments/refund.ts:1 30 days"],
  ]);
});

Deno.test("a document reads the same however it was saved", async () => {
  const text =
    '---\ntype: "business_rule"\ndomain: payments # ours\n---\n# Refunds\n\nRefunds last 14 days.\n';
  const read = async (saved: string | Uint8Array) => (await examine({ [RULE]: saved })).facts;
  const expected = await read(text);
  assert.deepEqual(expected.map(({ id, content }) => [id, content]), [
    ["business_fact:payments:refunds-last", "14 days"],
    ["business_rule:payments:refunds", "Refunds last 14 days."],
  ]);
  for (
    const saved of [
      `\ufeff${text.replaceAll("\n", "\r\n")}`,
      Buffer.from(`\ufeff${text}`, "utf16le"),
      text.replaceAll("\n", " \n"),
      text.replace('type: "business_rule"', "Type: Business_Rule"),
    ]
  ) assert.deepEqual(await read(saved), expected);
});

Deno.test("rewrapping a document is no drift, but a changed word at its end is", async () => {
  const filler = "Our staff are glad to help with that. ".repeat(20);
  using project = new TempProject({ [RULE]: knowledge(`${filler}Refunds go to the *same card*.`) });
  await runKnowledgePipeline(project.root, { fix: true });
  project.edit(RULE, "go to the *same card*", "go to\nthe _same card_");
  assert.deepEqual((await runKnowledgePipeline(project.root)).findings, []);
  project.edit(RULE, "same card", "wallet");
  const { findings } = await runKnowledgePipeline(project.root);
  assert.deepEqual(findings.map(({ classification }) => classification), ["drifted"]);
});

Deno.test("broken front matter is reported with its line, and makes nothing stale", async () => {
  using project = new TempProject({ [RULE]: knowledge("Refunds last 14 days.") });
  await runKnowledgePipeline(project.root, { fix: true });
  project.edit(RULE, "domain: shop", "type: again");
  const { findings, unreadable } = await runKnowledgePipeline(project.root);
  assert.deepEqual(findings, []);
  assert.deepEqual(unreadable.map(({ path, line }) => [path, line]), [[RULE, 3]]);
});

Deno.test("a README is compared with the code, but kept out of the graph", async () => {
  const files = { "README.md": "# Shop\n\nRefunds last 14 days.\n" };
  assert.equal((await contradictionsIn(files)).length, 1);
  assert.deepEqual((await examine(files)).facts, []);
  assert.deepEqual(await contradictionsIn({ "CHANGELOG.md": files["README.md"] }), []);
});

Deno.test("an uncertain match is a remark, not a finding", async () => {
  const result = await examine({ ...CODE, [RULE]: knowledge("Gift refunds last 60 days.") });
  assert.deepEqual(result.findings, []);
  assert.deepEqual(result.disagreements.map(({ status }) => status), ["uncertain"]);
});

Deno.test("only what a decision in force decides can contradict", async () => {
  const first = "docs/knowledge/decisions/0001-refunds.md";
  const record = (head: string, days = 14) =>
    `${head}\n## Decision\n\nRefunds last ${days} days.\n`;
  const count = async (files: Record<string, string>) => (await contradictionsIn(files)).length;
  assert.equal(await count({ [first]: record("---\nnumber: 1\nstatus: accepted\n---") }), 1);
  assert.equal(await count({ [first]: record("---\nstatus: Superseded by 2\n---") }), 0);
  assert.equal(await count({ [first]: record("# 1. Refunds\n## Status\n\nDeprecated\n") }), 0);
  const adr = "docs/architecture/ADR-1-refunds.md";
  assert.equal(await count({ [adr]: record("# ADR-1: Refunds\n\n**Status:** Accepted\n") }), 1);
  assert.equal(await count({ [adr]: record("# ADR-1: Refunds\n\n**Status:** Superseded\n") }), 0);
  const second = record(
    "---\nnumber: 2\nsupersedes: ADR-0001\n---\n## Context\n\nRefunds last 14 days.\n",
    30,
  );
  assert.equal(await count({ [first]: record(""), "docs/knowledge/decisions/0002.md": second }), 0);
});

Deno.test("solutions count only on the knowledge track and with valid front matter", async () => {
  const folder = "docs/solutions/knowledge-track/conventions";
  const result = await examine({
    [`${folder}/good.md`]: solution(),
    [`${folder}/bug.md`]: solution({ track: "bug-track", category: "ui-bugs" }),
    [`${folder}/date.md`]: solution({ last_updated: "yesterday" }),
    [`${folder}/kind.md`]: solution({ category: "ui-bugs" }),
  });
  assert.deepEqual(result.facts.map(({ id }) => id), [
    "business_concept:billing:keep-money-in-cents",
  ]);
  const reasons = result.unreadable.map(({ reason }) => reason).join("\n");
  assert.match(reasons, /^"last_updated" is "yesterday".*\n"category" is "ui-bugs".*$/);
});

Deno.test("the age gate holds a solution back until it has stood long enough", async () => {
  const files = {
    "harness.config.json": '{"version": 1, "knowledge": {"solutionsMinAgeDays": 30}}',
    "docs/solutions/knowledge-track/conventions/cents.md": solution(),
  };
  assert.equal((await examine(files, { now: new Date("2026-01-20") })).facts.length, 0);
  assert.equal((await examine(files, { now: new Date("2026-03-01") })).facts.length, 1);
});

Deno.test("docsDir moves the knowledge folder", async () => {
  const { facts } = await examine({
    "harness.config.json": '{"version": 1, "docsDir": "./handbook"}',
    "handbook/knowledge/a.md": knowledge("# Privacy\n\nExports must omit emails, as GDPR demands."),
    "docs/knowledge/b.md": knowledge("# Elsewhere"),
  });
  assert.deepEqual(facts.map(({ content }) => content).sort(), [
    "Exports must omit emails, as GDPR demands",
    "Exports must omit emails, as GDPR demands.",
    "Refers to GDPR",
  ]);
});

Deno.test("no mix of words, numbers and markup crashes the linker", async () => {
  const pieces = "Refunds|last|at most|between|and|to|14|1,000.5|a|half|days|$|%|per|(|)|,|.|:|-|" +
    "\n|\n\n|\n- |\n# |is|one of|or|must|GDPR|from|over|characters|`|é|退款";
  const text = fc.array(fc.constantFrom(...pieces.split("|"), "|", "\n|-|-|\n"), { maxLength: 60 });
  const documents = [...await fc.sample(text, { seed: 7, numRuns: 400 })]
    .map((words, index) => [`docs/knowledge/${index}.md`, knowledge(words.join(" "))]);
  const { facts, unreadable } = await examine({ ...CODE, ...Object.fromEntries(documents) });
  assert.deepEqual(unreadable, []);
  assert.deepEqual(facts.filter(({ content }) => /NaN|undefined/.test(content)), []);
});
