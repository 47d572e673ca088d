/**
 * Per-class F1 of the embedded feedback classifier on labelled comments.
 *
 * deno run --allow-read scripts/eval/feedback_classifier.ts FILE_OR_FOLDER... [--half tune|test] [--errors]
 *
 * Each JSONL row has `text` and `label`. Rows that share a `thread` are one thread, in order, and
 * may name their `author` and `pr_author`. `scope` and `necessity` are scored where they are given.
 * Halves are cut by a hash of the `thread`, else the `group`, else the text.
 */

import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import {
  type Item,
  type Kind,
  organizeFeedback,
  parseReview,
  renderReview,
  type Unit,
} from "../../skills/organized-feedback/mod.ts";
import { exitWithUsage } from "../_script.ts";

interface Row {
  text: string;
  label: Kind;
  thread?: string;
  group?: string;
  author?: string | null;
  pr_author?: string | null;
  scope?: string;
  necessity?: string;
}

interface Outcome {
  row: Row;
  /** The items with the row's ref. The first is the one that is scored. */
  items: Item[];
}

/** How much of the structure the classifier is shown. */
const VIEWS = ["threads and names", "threads", "text alone"] as const;
type View = typeof VIEWS[number];

const CLASSES: readonly Kind[] = ["question", "supplement", "request-for-change"];

// "Ditto" needs something to point at, and the sampled threads come without their neighbours.
const NEIGHBOUR: Unit = { ref: "R1.1.1", level: "comment", text: "Please rename the helper." };

function classifyThread(rows: Row[], view: View): Outcome[] {
  const isNamed = view === "threads and names";
  const units = rows.map((row, index): Unit => ({
    ref: index === 0 ? "R1.1.2" : `R1.1.2.${index}`,
    level: index === 0 ? "comment" : "reply",
    author: isNamed ? row.author ?? undefined : undefined,
    text: row.text,
  }));
  const author = isNamed ? rows[0].pr_author ?? undefined : undefined;
  const document = renderReview({ author, units: [NEIGHBOUR, ...units] });
  const { items } = organizeFeedback(parseReview(document));
  return rows.map((row, index) => ({
    row,
    items: items.filter(({ refs }) => refs.includes(units[index].ref)),
  }));
}

function classifyAll(rows: Row[], view: View): Outcome[] {
  const threads = Map.groupBy(rows, (row) => view === "text alone" ? row : row.thread ?? row);
  return [...threads.values()].flatMap((thread) => classifyThread(thread, view));
}

/** An `unknown` answer counts as a miss. Rows labelled `unknown` are left out. */
function summarise(outcomes: Outcome[]): string {
  const scored = outcomes.filter(({ row }) => row.label !== "unknown");
  const count = (test: (outcome: Outcome) => boolean): number => scored.filter(test).length;
  const percent = (part: number, whole: number): string => `${(100 * part / whole).toFixed(1)}%`;
  const scores = CLASSES.map((kind) => {
    const labelled = count(({ row }) => row.label === kind);
    const answered = count(({ items }) => items[0].kind === kind);
    const right = count(({ row, items }) => row.label === kind && items[0].kind === kind);
    return { kind, labelled, f1: 2 * right / (labelled + answered || 1) };
  });
  const agreement = (["scope", "necessity"] as const).flatMap((field) => {
    const both = count(({ row, items }) => Boolean(row[field] && items[0][field]));
    const same = count(({ row, items }) => Boolean(row[field]) && row[field] === items[0][field]);
    return both > 0 ? `${field} ${percent(same, both)} of ${both}` : [];
  });
  return [
    `macro-F1 ${(scores.reduce((sum, { f1 }) => sum + f1, 0) / CLASSES.length).toFixed(3)}`,
    ...scores.map(({ kind, f1, labelled }) => `${kind} ${f1.toFixed(2)} (${labelled})`),
    `unknown ${percent(count(({ items }) => items[0].kind === "unknown"), scored.length)}`,
    `split ${percent(count(({ items }) => items.length > 1), scored.length)}`,
    ...agreement,
  ].join("  ");
}

function halfOf({ thread, group, text }: Row): string {
  return createHash("sha256").update(thread ?? group ?? text).digest()[0] % 2 ? "test" : "tune";
}

function filesAt(path: string): string[] {
  if (!Deno.statSync(path).isDirectory) return [path];
  const names = [...Deno.readDirSync(path)].map(({ name }) => name);
  return names.filter((name) => name.endsWith(".jsonl")).sort().map((name) => join(path, name));
}

function mistakesIn({ row, items: [item] }: Outcome): string[] {
  const pairs = [[row.label, item.kind], [row.scope, item.scope], [row.necessity, item.necessity]];
  return pairs.filter(([wanted, given]) => wanted && given && wanted !== given)
    .map(([wanted, given]) => `${wanted} as ${given}: ${JSON.stringify(row.text)}`);
}

function report(name: string, rows: Row[], showErrors?: boolean): void {
  console.log(`${name}: ${rows.length} comments`);
  const hasReplies = new Set(rows.map((row) => row.thread ?? row)).size < rows.length;
  for (const view of hasReplies ? VIEWS : VIEWS.slice(-1)) {
    const outcomes = classifyAll(rows, view);
    console.log(`  ${view.padEnd(18)} ${summarise(outcomes)}`);
    for (const line of showErrors ? outcomes.flatMap(mistakesIn) : []) console.log(`    ${line}`);
  }
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { half: { type: "string" }, errors: { type: "boolean" } },
});
if (positionals.length === 0 || !["tune", "test", undefined].includes(values.half)) {
  exitWithUsage("feedback_classifier.ts FILE_OR_FOLDER... [--half tune|test] [--errors]");
}
const sets = positionals.flatMap(filesAt).map((file) => ({
  name: basename(file),
  rows: Deno.readTextFileSync(file).split("\n").filter((line) => line.trim())
    .map((line): Row => JSON.parse(line))
    .filter((row) => !values.half || halfOf(row) === values.half),
})).filter(({ rows }) => rows.length > 0);
for (const { name, rows } of sets) report(name, rows, values.errors);
if (sets.length > 1) report("all", sets.flatMap(({ rows }) => rows));
