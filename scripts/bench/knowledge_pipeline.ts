/**
 * Times the pipeline through the front door against a bare parse of the same files. It works on
 * copies, so the tree is left alone.
 *
 *     deno run -A scripts/bench/knowledge_pipeline.ts TREE
 *
 * TREE should be a real project of at least 3,000 source files and 500,000 lines.
 * @module
 */

import { dirname, join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { roleOf } from "../../lib/languages/table.ts";
import { EXTRACTED_FOLDER, KNOWLEDGE_FOLDER } from "../../skills/knowledge-pipeline/layout.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import {
  type Cost,
  measure,
  reportMemory,
  reportRatio,
  timeLorekit,
  timeScript,
} from "./_harness.ts";

const GATE = ["knowledge-pipeline", "--ci", "--drift-check"];

/** Copies every `step`th file of the tree, and records a graph for the copy. */
async function recordedCopy(
  tree: string,
  { to, step }: { to: string; step: number },
): Promise<string> {
  for (const { path } of walkProject(tree).files.filter((_, index) => index % step === 0)) {
    Deno.mkdirSync(dirname(join(to, path)), { recursive: true });
    Deno.copyFileSync(join(tree, path), join(to, path));
  }
  await timeLorekit(["knowledge-pipeline", "--fix", "--ci"], { cwd: to });
  return to;
}

/** A real project may contradict itself, so the gate may fail. */
function gate(folder: string): Promise<Cost> {
  return timeLorekit(GATE, { cwd: folder, codes: [0, 1] });
}

/** As in CI: the graph is there, and no cache. */
function coldGate(folder: string): Promise<Cost> {
  Deno.removeSync(join(folder, KNOWLEDGE_FOLDER, "cache"), { recursive: true });
  return gate(folder);
}

/** A source file of middling size. */
function middlingFile(folder: string): string {
  const sources = walkProject(folder, { extensions: [".ts"] }).files
    .filter(({ path }) => roleOf(path) === "source").sort((a, b) => a.size - b.size);
  return sources[Math.floor(sources.length / 2)].path;
}

/** A file that declares a route, so that any edit to it has the routes traced again. */
function routeFile(folder: string): string {
  const routes = Deno.readTextFileSync(join(folder, EXTRACTED_FOLDER, "api-paths.jsonl"));
  return JSON.parse(routes.split("\n")[0]).filePath;
}

/** Adds a line to a file, then runs the gate. */
function gateAfter(line: string, folder: string, path = middlingFile(folder)): Promise<Cost> {
  Deno.writeTextFileSync(join(folder, path), `\n${line}\n`, { append: true });
  return gate(folder);
}

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("knowledge_pipeline.ts TREE");

using scratch = scratchFolder();
const whole = await recordedCopy(tree, { to: join(scratch.path, "whole"), step: 1 });
const tenth = await recordedCopy(tree, { to: join(scratch.path, "tenth"), step: 10 });
let edits = 0;
const { parse, cold, unchanged, edited, newFact, retraced, coldTenth } = await measure({
  parse: () => timeScript("scripts/bench/_parse_baseline.ts", [whole]),
  cold: () => coldGate(whole),
  unchanged: () => gate(whole),
  edited: () => gateAfter(`console.log(${++edits});`, whole),
  newFact: () => gateAfter(`export const MAX_TRIES_${++edits} = 3;`, whole),
  retraced: () => gateAfter(`console.log(${++edits});`, whole, routeFile(whole)),
  coldTenth: () => coldGate(tenth),
});
const bareParse = { baseline: parse, baselineName: "a bare parse" };
reportRatio("knowledge-pipeline, cold", { cost: cold, ...bareParse, target: 1.2 });
reportRatio("knowledge-pipeline, unchanged", { cost: unchanged, ...bareParse, target: 0.1 });
const rerun = { baseline: unchanged, baselineName: "an unchanged rerun", target: 2.5 };
reportRatio("knowledge-pipeline, one file edited", { cost: edited, ...rerun });
reportRatio("knowledge-pipeline, one fact added", { cost: newFact, ...rerun });
reportRatio("knowledge-pipeline, a route file edited", { cost: retraced, ...rerun });
reportMemory("knowledge-pipeline, cold", cold, 500);
reportRatio("knowledge-pipeline, ten times the files", {
  cost: cold,
  baseline: coldTenth,
  baselineName: "every tenth file",
  target: 12,
});
