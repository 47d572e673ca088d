/**
 * Measures knowl's recall@3 by words alone and with `embed`, which it runs.
 *
 *     deno run -A scripts/eval/knowl_search.ts tuning|held_out [CROWD]
 *     deno run -A scripts/eval/knowl_search.ts healthchecks CLONE [CROWD]
 *
 * Each answer has a question that is reworded to avoid its words, and an ordinary one. All are
 * model-written, before any result was seen; weights may be tuned on `tuning` only. That set and
 * `held_out` search the 64 atoms of both. `healthchecks` searches every section of 200 characters or
 * more in the manual of healthchecks/healthchecks at 29b5ec25, API reference aside. CROWD is a
 * clone of any project. Its facts are imported from the pipeline, and must not push the answers out.
 * @module
 */

import { join, resolve } from "node:path";
import { initKnowl, type Knowl } from "../../skills/knowl/mod.ts";
import { runKnowledgePipeline } from "../../skills/knowledge-pipeline/mod.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { repoPath, timeLorekit } from "../bench/_harness.ts";
import { git } from "../bench/_knowl_project.ts";

interface Text {
  title: string;
  content: string;
  page?: string;
}

/** It names its answer by title, or by page and the start of a heading. */
interface Case extends Text {
  heading?: string;
  reworded: string;
  ordinary: string;
}

const KINDS = ["reworded", "ordinary"] as const;

function casesOf(name: string): Case[] {
  const lines = Deno.readTextFileSync(repoPath(`scripts/eval/knowl_search/${name}.jsonl`));
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

function manualSections(clone: string): Text[] {
  const folder = join(clone, "templates/docs");
  const pages = [...Deno.readDirSync(folder)].map(({ name }) => name)
    .filter((name) => name.endsWith(".md") && !name.includes("api"));
  return pages.flatMap((page) => {
    const prose = Deno.readTextFileSync(join(folder, page)).replace(/```.*?```/gs, "");
    return prose.split(/^#{1,3} /m).slice(1).map((section) => {
      const [heading, ...lines] = section.split("\n");
      return { page, title: heading.replace(/ \{:.*/, ""), content: lines.join("\n").trim() };
    });
  }).filter(({ content }) => content.length >= 200);
}

/** Stores the texts, and gives the id of each case's answer. */
async function storeTexts(knowl: Knowl, texts: Text[], cases: Case[]): Promise<string[]> {
  const ids: string[] = [];
  for (const { title, content } of texts) {
    ids.push((await knowl.store({ category: "fact", title, content })).id);
  }
  return cases.map(({ page, title, heading = title }) => {
    const at = texts.findIndex((text) => text.page === page && text.title.startsWith(heading));
    if (at < 0) throw new Error(`No section is headed "${heading}"`);
    return ids[at];
  });
}

/** Each answer's place among the hits, from 0, or -1. */
async function ranks(questions: string[], limit: number): Promise<number[]> {
  const places: number[] = [];
  for (const [at, question] of questions.entries()) {
    const hits = await knowl.query(question, { limit });
    places.push(hits.findIndex(({ id }) => id === answers[at]));
  }
  return places;
}

function recall(places: number[]): string {
  const found = places.filter((place) => place >= 0 && place < 3).length;
  return `${found} of ${places.length} (${(found / places.length).toFixed(2)})`;
}

const [name, ...rest] = Deno.args;
const clone = name === "healthchecks" ? rest.shift() : undefined;
if (!clone && name !== "tuning" && name !== "held_out") {
  exitWithUsage("knowl_search.ts tuning|held_out|healthchecks CLONE [CROWD]");
}
const cases = casesOf(name);
const texts = clone ? manualSections(clone) : [...casesOf("tuning"), ...casesOf("held_out")];

using scratch = scratchFolder();
const [crowd] = rest;
if (crowd) git(scratch.path, "clone", "--quiet", "--shared", resolve(crowd), ".");
using knowl = initKnowl(scratch.path);
const answers = await storeTexts(knowl, texts, cases);
const extracted = crowd && await runKnowledgePipeline(scratch.path, { write: false });
const facts = extracted ? (await knowl.import(JSON.stringify(extracted))).imported : 0;
console.log(`${texts.length} written atoms, ${facts} imported facts`);

const questions = KINDS.map((kind) => cases.map((one) => one[kind]));
const byWords = [];
for (const asked of questions) byWords.push(await ranks(asked, texts.length));
await timeLorekit(["knowl", "embed"], { cwd: scratch.path });
for (const [at, kind] of KINDS.entries()) {
  const [words, fused] = [byWords[at], await ranks(questions[at], 3)];
  console.log(`${kind}: by words ${recall(words)}, with embed ${recall(fused)}`);
  const apart = fused.filter((_, index) => words[index] < 0);
  if (apart.length > 0) console.log(`  those that share no word at all: ${recall(apart)}`);
}
