/**
 * Changes a copy of each project in one place at a time, and counts the changes that fail the gate.
 * Then it breaks the syntax of each file that has facts, which must raise no finding.
 *
 *     deno run -A scripts/eval/drift_gate.ts PROJECT...
 *
 * The places are those of the facts that the pipeline finds, so this measures the gate and says
 * nothing of facts that no extractor sees.
 * @module
 */

import { dirname, join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import {
  type KnownFact,
  type PipelineResult,
  runKnowledgePipeline,
} from "../../skills/knowledge-pipeline/mod.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";

/** A kind of change: the facts that it suits, and what it does to the lines where one starts. */
interface Mutation {
  name: string;
  suits(fact: KnownFact): boolean;
  lines: number;
  change(text: string): string;
}

interface Edit {
  path: string;
  text?: string;
}

const STRING = /(["'])([^"']*)\1/;
const bumpNumber = (line: string): string => line.replace(/(?<![\w.])\d+\b/, (n) => `${+n + 1}`);

const MUTATIONS: readonly Mutation[] = [
  {
    name: "constant",
    suits: ({ extractor, content }) => extractor === "enum-constants" && /^\d+$/.test(content),
    lines: 1,
    change: bumpNumber,
  },
  {
    name: "bound",
    suits: ({ extractor, content }) =>
      extractor === "validation-rules" && /m(in|ax) \d/.test(content),
    lines: 1,
    change: bumpNumber,
  },
  {
    name: "route",
    suits: ({ extractor }) => extractor === "api-paths",
    lines: 2,
    change: (text) => text.replace(STRING, "$1$2/moved$1"),
  },
  {
    name: "enum member",
    suits: ({ extractor, content }) =>
      extractor === "enum-constants" ? content.includes('", ') : content.includes('one of ["'),
    lines: 2,
    change: (text) => text.replace(STRING, "$1$2-renamed$1"),
  },
];

/** Slips that leave a file unparsable, each made at a third and at two thirds of its lines. */
const BREAKAGES: readonly ((line: string) => string)[] = [
  (line) => `${line} ((( `,
  (line) => `} ] ) ${line}`,
  (line) => `${line}\n<<<<<<< ours`,
  (line) => line.replace(/[)}](?=[^)}]*$)/, ""),
];

/** The result with `text` in place of the file, or without the file. */
async function resultWith(root: string, { path, text }: Edit): Promise<PipelineResult> {
  const original = Deno.readFileSync(join(root, path));
  if (text === undefined) Deno.removeSync(join(root, path));
  else Deno.writeTextFileSync(join(root, path), text);
  const result = await runKnowledgePipeline(root);
  Deno.writeFileSync(join(root, path), original);
  return result;
}

async function isCaught(root: string, edit: Edit): Promise<boolean> {
  const { findings } = await resultWith(root, edit);
  return findings.some((finding) =>
    finding.gating && finding.classification !== "contradicting" && finding.path === edit.path
  );
}

async function evaluate(project: string, root: string): Promise<void> {
  for (const { path } of walkProject(project).files) {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.copyFileSync(join(project, path), join(root, path));
  }
  const { facts } = await runKnowledgePipeline(root, { fix: true });
  for (const { name, suits, lines: span, change } of MUTATIONS) {
    const outcomes = new Map<string, boolean>();
    for (const { path, line } of facts.filter(suits)) {
      const lines = Deno.readTextFileSync(join(root, path)).split("\n");
      const start = lines.slice(line - 1, line - 1 + span).join("\n");
      if (change(start) === start || outcomes.has(`${path}:${line}`)) continue;
      const text = lines.toSpliced(line - 1, span, change(start)).join("\n");
      outcomes.set(`${path}:${line}`, await isCaught(root, { path, text }));
    }
    report(`${project}: changed ${name}`, outcomes);
  }
  const deletions = new Map<string, boolean>();
  for (const { path } of facts.filter(({ extractor }) => extractor === "api-paths")) {
    if (!deletions.has(path)) deletions.set(path, await isCaught(root, { path }));
  }
  report(`${project}: deleted route file`, deletions);
  report(`${project}: broken file`, await tryBreakages(root, facts));
}

async function tryBreakages(
  root: string,
  facts: readonly KnownFact[],
): Promise<Map<string, boolean>> {
  const outcomes = new Map<string, boolean>();
  const code = facts.filter(({ source }) => source === "code-extractor");
  for (const path of new Set(code.map((fact) => fact.path))) {
    const lines = Deno.readTextFileSync(join(root, path)).split("\n");
    for (const index of [1, 2].map((thirds) => Math.floor(lines.length * thirds / 3))) {
      for (const [kind, slip] of BREAKAGES.entries()) {
        const text = lines.with(index, slip(lines[index])).join("\n");
        const { findings, unreadable } = await resultWith(root, { path, text });
        // Inside a string or a comment, the slip breaks nothing.
        if (unreadable.length === 0 && findings.length === 0) continue;
        outcomes.set(`${path}:${index + 1}, slip ${kind + 1}`, findings.length === 0);
      }
    }
  }
  return outcomes;
}

function report(title: string, outcomes: ReadonlyMap<string, boolean>): void {
  const missed = [...outcomes].filter(([, caught]) => !caught).map(([place]) => place);
  console.log(`${title}: ${outcomes.size - missed.length} of ${outcomes.size} as wanted`);
  for (const place of missed) console.log(`  not ${place}`);
  if (missed.length > 0) Deno.exitCode = 1;
}

if (Deno.args.length === 0) exitWithUsage("drift_gate.ts PROJECT...");
for (const project of Deno.args) {
  using scratch = scratchFolder();
  await evaluate(project, scratch.path);
}
