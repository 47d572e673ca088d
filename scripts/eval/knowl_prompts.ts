/**
 * How often a prompt brings an atom that it should, and how often one that it should not. The
 * ordinary questions of a search set stand for prompts about its atoms, and the commit subjects of an
 * unrelated repository for prompts about none.
 *
 *     deno run -A scripts/eval/knowl_prompts.ts scripts/eval/knowl_search/NAME.jsonl CLONE
 *
 * @module
 */

import { keysMatching } from "../../skills/knowl/briefing/prompt.ts";
import { initKnowl } from "../../skills/knowl/mod.ts";
import { Store } from "../../skills/knowl/store.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";

const SUBJECTS = 500;

const [file, clone] = Deno.args;
if (clone === undefined) exitWithUsage("knowl_prompts.ts ATOMS.jsonl CLONE");
const rows: { title: string; content: string; ordinary: string }[] = Deno.readTextFileSync(file)
  .trim().split("\n").map((line) => JSON.parse(line));
const log = ["log", "--no-merges", "--format=%s", `--max-count=${SUBJECTS}`];
const { stdout } = new Deno.Command("git", { args: log, cwd: clone }).outputSync();
const subjects = new TextDecoder().decode(stdout).trim().split("\n");

using scratch = scratchFolder();
using knowl = initKnowl(scratch.path);
for (const { title, content } of rows) {
  await knowl.store({ category: "constraint", title, content });
}
using store = new Store(scratch.path);
const titlesFor = (prompt: string): string[] =>
  keysMatching(store, prompt).map((key) => store.atoms.where("key = ?", key)[0].atom.title);

const found = rows.filter(({ title, ordinary }) => titlesFor(ordinary).includes(title));
const noisy = subjects.filter((subject) => titlesFor(subject).length > 0);
console.log(`questions that bring their atom: ${found.length} of ${rows.length}`);
console.log(`unrelated subjects that bring any: ${noisy.length} of ${subjects.length}`);
