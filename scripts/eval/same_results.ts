/**
 * Shows that a change to lorekit leaves its results alone: records the facts and fingerprints that
 * one checkout gives on real repositories, and compares another checkout's with them.
 *
 *     deno run -A scripts/eval/same_results.ts record RECORDINGS REPOSITORY... [--lorekit FOLDER]
 *     deno run -A scripts/eval/same_results.ts compare RECORDINGS REPOSITORY... [--only PART]
 *     deno run -A scripts/eval/same_results.ts gate RECORDINGS REPOSITORY...
 *
 * A PART is an extractor, `facts` or `fingerprints`. `compare` exits with 1 on any difference, and
 * `gate` if the recorded graph has a finding that fails the gate. Repositories are left alone.
 * @module
 */
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { outlineText } from "../../lib/syntax/outline.ts";
import { GRAPH_FILE } from "../../skills/knowledge-pipeline/layout.ts";
import type { PipelineResult } from "../../skills/knowledge-pipeline/mod.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";

/** What is compared, by a key that says where it is. */
type Results = Map<string, Record<string, unknown>>;

/** One repository, the folder of its recording, and the checkout of lorekit to run on it. */
interface Job {
  repository: string;
  recording: string;
  lorekit: string;
}

const COMPARED = "type name content path scope via fingerprint bodyFingerprint".split(" ");

const { values: flags, positionals: [action, recordings, ...repositories] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    lorekit: { type: "string", default: fileURLToPath(new URL("../..", import.meta.url)) },
    only: { type: "string" },
    show: { type: "string", default: "20" },
  },
});

function output(command: string, args: string[]): string {
  const { stdout, stderr } = new Deno.Command(command, { args }).outputSync();
  if (stdout.length === 0) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

function trackedFiles(repository: string): string[] {
  return output("git", ["-C", repository, "ls-files", "-z"]).split("\0")
    .filter((path) => path !== "" && Deno.lstatSync(join(repository, path)).isFile);
}

/** Runs the pipeline on a copy, which starts with the graph `from` if one is given. */
function runPipeline(job: Job, from?: string): { result: PipelineResult; graph: string } {
  using copy = scratchFolder();
  const place = (source: string, path: string): void => {
    Deno.mkdirSync(dirname(join(copy.path, path)), { recursive: true });
    Deno.copyFileSync(source, join(copy.path, path));
  };
  for (const path of trackedFiles(job.repository)) place(join(job.repository, path), path);
  if (from) place(from, GRAPH_FILE);
  const main = join(job.lorekit, "skills/knowledge-pipeline/main.ts");
  const args = ["run", "-A", main, copy.path, "--ci", "--json", ...from ? [] : ["--fix"]];
  const result = JSON.parse(output(Deno.execPath(), args));
  return { result, graph: Deno.readTextFileSync(join(copy.path, GRAPH_FILE)) };
}

/** One JSON line for each file and each symbol. */
async function fingerprints({ repository, lorekit }: Job): Promise<string> {
  const module: { outlineText: typeof outlineText } = await import(
    pathToFileURL(join(lorekit, "lib/syntax/outline.ts")).href
  );
  const lines: unknown[] = [];
  for (const path of trackedFiles(repository)) {
    const text = Deno.readTextFileSync(join(repository, path));
    const outline = await module.outlineText(path, text).catch(() => undefined);
    if (!outline) continue;
    lines.push({ id: path, fingerprint: outline.fingerprint });
    for (const { name, fingerprint, bodyFingerprint } of outline.symbols) {
      lines.push({ id: `${path}#${name}`, fingerprint, bodyFingerprint });
    }
  }
  return lines.map((line) => JSON.stringify(line)).join("\n");
}

function parsed(lines: string, extractor?: string): Results {
  const records = lines.trim().split("\n").map((line) => JSON.parse(line));
  const wanted = records.filter((it) => it.id && (!extractor || it.extractor === extractor));
  return new Map(wanted.map((record) => [record.id, record]));
}

function differences(before: Results, after: Results): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((id) => {
    const [was, is] = [before.get(id), after.get(id)];
    if (!was || !is) {
      const { path = "", content = "" } = was ?? is!;
      return `${was ? "-" : "+"} ${id} ${path} ${content}`;
    }
    return COMPARED
      .map((key) => [key, JSON.stringify(was[key]), JSON.stringify(is[key])])
      .filter(([, old, current]) => old !== current)
      .map(([key, old, current]) => `~ ${id} ${key}: ${old} => ${current}`);
  });
}

function report(title: string, problems: string[]): void {
  console.log(`${title}: ${problems.length}`);
  for (const line of problems.slice(0, Number(flags.show))) console.log(`  ${line.slice(0, 400)}`);
  if (problems.length > 0) Deno.exitCode = 1;
}

async function record(job: Job): Promise<void> {
  Deno.mkdirSync(job.recording, { recursive: true });
  Deno.writeTextFileSync(join(job.recording, "graph.jsonl"), runPipeline(job).graph);
  Deno.writeTextFileSync(join(job.recording, "fingerprints.jsonl"), await fingerprints(job));
}

async function compare(job: Job): Promise<void> {
  const check = (part: string, current: string, extractor?: string): void => {
    const before = parsed(Deno.readTextFileSync(join(job.recording, `${part}.jsonl`)), extractor);
    const title = `${basename(job.recording)}, differences in ${before.size} of ${
      extractor ?? part
    }`;
    report(title, differences(before, parsed(current, extractor)));
  };
  const { only } = flags;
  const extractor = only === "facts" ? undefined : only;
  if (only !== "fingerprints") check("graph", runPipeline(job).graph, extractor);
  if (!only || only === "fingerprints") check("fingerprints", await fingerprints(job));
}

function gate(job: Job): void {
  const { findings } = runPipeline(job, join(job.recording, "graph.jsonl")).result;
  const failing = findings.filter((it) => it.gating && it.classification !== "contradicting");
  report(
    `${basename(job.recording)}, failing among ${findings.length} findings`,
    failing.map((it) => `${it.classification} ${it.id} ${it.path}: ${it.before} => ${it.after}`),
  );
}

const run = new Map<string, (job: Job) => unknown>([["record", record], ["compare", compare], [
  "gate",
  gate,
]]).get(action);
if (!run || repositories.length === 0) {
  exitWithUsage(
    "same_results.ts record|compare|gate RECORDINGS REPOSITORY... " +
      "[--lorekit FOLDER] [--only PART] [--show COUNT]",
  );
}
for (const repository of repositories) {
  const recording = join(recordings, basename(resolve(repository)));
  await run({ repository, recording, lorekit: resolve(flags.lorekit) });
}
