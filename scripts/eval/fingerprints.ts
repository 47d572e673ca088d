/**
 * Checks fingerprints against real code, and exits 1 on any false alarm or miss.
 *
 *     fingerprints.ts compare FOLDER REFORMATTED_COPY   no fingerprint may differ
 *     fingerprints.ts mutate FOLDER [COUNT]             one operator or literal changed at a time
 * @module
 */
import { readText } from "../../lib/files/text.ts";
import { walkProject } from "../../lib/files/walk.ts";
import { analyseFiles } from "../../lib/syntax/analyse.ts";
import { languageOf, SOURCE_EXTENSIONS } from "../../lib/languages/table.ts";
import { MAX_SOURCE_BYTES } from "../../lib/syntax/limits.ts";
import {
  type CodeSymbol,
  type Outline,
  OUTLINE_WORKER,
  outlineOf,
  outlineText,
} from "../../lib/syntax/outline.ts";
import { type SyntaxNode, withParsed } from "../../lib/syntax/parser.ts";
import { exitWithUsage } from "../_script.ts";

interface Mutation {
  line: number;
  text: string;
}

const OPERATOR_SWAPS = new Map(
  [["+", "-"], ["*", "/"], ["<", "<="], [">", ">="], ["==", "!="], ["===", "!=="], ["&&", "||"], [
    "and",
    "or",
  ]]
    .flatMap(([a, b]): [string, string][] => [[a, b], [b, a]]),
);

/** Rust's `#[doc]` is a comment, and Go's `iota` changes constants that do not name it. */
const UNSUITABLE_LINE = /#!?\[doc\b|\biota\b/;

async function outlines(root: string): Promise<Map<string, Outline>> {
  const paths = walkProject(root, { extensions: SOURCE_EXTENSIONS }).files.map(({ path }) => path);
  const outcomes = await analyseFiles(paths, { root, worker: OUTLINE_WORKER, analyse: outlineOf });
  for (const outcome of outcomes) {
    if (!outcome.ok && outcome.kind === "failed") {
      console.log(`failed ${outcome.path}: ${outcome.reason}`);
    }
  }
  return new Map(outcomes.flatMap((it) => it.ok ? [[it.path, it.result]] : []));
}

function changedSymbols(before: Outline, after: Outline): CodeSymbol[] {
  const now = new Map(after.symbols.map(({ name, fingerprint }) => [name, fingerprint]));
  return before.symbols.filter(({ name, fingerprint }) => now.get(name) !== fingerprint);
}

function read(root: string, path: string): string {
  return readText(`${root}/${path}`, { maxBytes: MAX_SOURCE_BYTES });
}

async function compare(root: string, copy: string): Promise<boolean> {
  const [originals, copies] = [await outlines(root), await outlines(copy)];
  const counts = { rewrittenFiles: 0, theirSymbols: 0, changedFiles: 0, changedSymbols: 0 };
  for (const [path, before] of originals) {
    const after = copies.get(path);
    if (!after || read(root, path) === read(copy, path)) continue;
    const changed = changedSymbols(before, after);
    counts.rewrittenFiles++;
    counts.theirSymbols += before.symbols.length;
    counts.changedSymbols += changed.length;
    if (changed.length === 0 && before.fingerprint === after.fingerprint) continue;
    counts.changedFiles++;
    const remark = before.hasErrors || after.hasErrors ? " (has parse errors)" : "";
    console.log(`changed ${path}${remark}: ${changed.slice(0, 3).map((it) => it.name).join(", ")}`);
  }
  console.log(JSON.stringify(counts));
  return counts.rewrittenFiles > 0 && counts.changedFiles === 0;
}

/** Works on tree-sitter's own tree, so that it shares no mistake with the code under test. */
function replacementFor(node: SyntaxNode): string | undefined {
  const { type, text, parent } = node;
  if (!node.isNamed) {
    return /binary|boolean|comparison/.test(parent?.type ?? "")
      ? OPERATOR_SWAPS.get(text)
      : undefined;
  }
  if (/^[1-9]\d{0,8}$/.test(text) && !type.includes("comment")) return String(Number(text) + 1);
  const isDocstring = parent?.parent?.type === "expression_statement" ||
    parent?.parent?.type === "concatenated_string";
  const isImport = /import|export/.test(parent?.parent?.type ?? "") ||
    parent?.parent?.parent?.text.startsWith("require(");
  return /string.*_(fragment|content)$/.test(type) && !isDocstring && !isImport
    ? `Z${text}`
    : undefined;
}

async function mutationOf(
  path: string,
  text: string,
  random: () => number,
): Promise<Mutation | undefined> {
  const language = languageOf(path);
  return language && await withParsed({ path, text }, ({ root }) => {
    for (let attempt = 0; attempt < 200; attempt++) {
      const node = root.descendantForIndex(Math.floor(random() * text.length));
      const replacement = node?.childCount === 0 ? replacementFor(node) : undefined;
      if (!node || replacement === undefined) continue;
      if (UNSUITABLE_LINE.test(text.split("\n")[node.startPosition.row])) continue;
      const mutated = text.slice(0, node.startIndex) + replacement + text.slice(node.endIndex);
      return { line: node.startPosition.row + 1, text: mutated };
    }
  });
}

/** A symbol away from the edit may change only if its text names another that changed. */
function unrelatedAmong(changed: CodeSymbol[], text: string, line: number): CodeSymbol[] {
  const lines = text.split("\n");
  const related = new Set(changed.filter((it) => it.line <= line && line <= it.endLine));
  for (const { name } of related) {
    const words = name.split(".");
    for (const symbol of changed) {
      const own = new Set(lines.slice(symbol.line - 1, symbol.endLine).join(" ").split(/[^\w$#]+/));
      if (words.some((word) => own.has(word))) related.add(symbol);
    }
  }
  return changed.filter((symbol) => !related.has(symbol));
}

async function mutate(root: string, count: number): Promise<boolean> {
  let seed = 1;
  const random = (): number => (seed = seed * 48271 % 2147483647) / 2147483647;
  const files = [...await outlines(root)];
  const counts = { mutations: 0, insideSymbols: 0, missed: 0, unrelated: 0 };
  for (let attempt = 0; counts.mutations < count && attempt < count * 20; attempt++) {
    const [path, before] = files[Math.floor(random() * files.length)];
    const text = read(root, path);
    const mutation = await mutationOf(path, text, random);
    const after = mutation && await outlineText(path, mutation.text);
    if (!mutation || !after) continue;
    const { line } = mutation;
    const changed = changedSymbols(before, after);
    const isInside = before.symbols.some((it) => it.line <= line && line <= it.endLine);
    const isCaught = changed.some((it) => it.line <= line && line <= it.endLine);
    const unrelated = unrelatedAmong(changed, text, line).map(({ name }) => name);
    counts.mutations++;
    if (isInside) counts.insideSymbols++;
    if (before.fingerprint === after.fingerprint || (isInside && !isCaught)) {
      counts.missed++;
      console.log(`missed ${path}:${line}`);
    }
    counts.unrelated += unrelated.length;
    if (unrelated.length > 0) console.log(`unrelated ${path}:${line}: ${unrelated.join(", ")}`);
  }
  console.log(JSON.stringify(counts));
  return counts.mutations > 0 && counts.missed + counts.unrelated === 0;
}

const [mode, root, extra] = Deno.args;
if (mode === "compare" && extra) Deno.exit(await compare(root, extra) ? 0 : 1);
if (mode === "mutate" && root) Deno.exit(await mutate(root, Number(extra ?? 500)) ? 0 : 1);
exitWithUsage("fingerprints.ts compare FOLDER REFORMATTED_COPY | mutate FOLDER [COUNT]");
