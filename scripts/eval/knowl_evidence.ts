/**
 * Tries knowl's evidence on a copy of a real TypeScript project, and exits 1 on any false alarm or
 * miss. Atoms are anchored to its symbols; it is reformatted in two styles, which must leave them
 * all current; then one operator or literal is changed in each of 50, which must flag just those.
 *
 *     deno run -A scripts/eval/knowl_evidence.ts TREE [SEED]
 * @module
 */

import { join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { outlineText } from "../../lib/syntax/outline.ts";
import { type SyntaxNode, withParsed } from "../../lib/syntax/parser.ts";
import { initKnowl, type Knowl } from "../../skills/knowl/mod.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { commitAll, copyAsRepository } from "../bench/_knowl_project.ts";

const SYMBOLS = 300;
const SYMBOLS_PER_FILE = 5;
const EDITS = 50;
const STYLES = [
  ["--single-quote", "--line-width=60", "--no-semicolons", "--use-tabs"],
  ["--single-quote=false", "--line-width=140", "--no-semicolons=false"],
];
const SWAPS = new Map(
  [["+", "-"], ["*", "/"], ["<", "<="], [">", ">="], ["===", "!=="], ["&&", "||"], [
    "true",
    "false",
  ]]
    .flatMap(([a, b]): [string, string][] => [[a, b], [b, a]]),
);

interface Anchor {
  id: string;
  path: string;
  name: string;
  kind: string;
}

const [tree, seedText = "1"] = Deno.args;
let seed = Number(seedText);

function shuffled<T>(items: readonly T[]): T[] {
  return items.map((item) => ({ item, order: seed = seed * 48271 % 2147483647 }))
    .sort((a, b) => a.order - b.order).map(({ item }) => item);
}

/** Several in each file, so that an edit has neighbours to spare; none within another. */
async function anchorAtoms(knowl: Knowl): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const { path } of shuffled(walkProject(knowl.root, { extensions: [".ts"] }).files)) {
    if (anchors.length >= SYMBOLS) break;
    const symbols = (await knowl.symbols(path)).filter(({ exported }) => exported !== undefined);
    const chosen: string[] = [];
    for (const { name, kind, locator } of shuffled(symbols)) {
      const nests = (other: string): boolean =>
        name.startsWith(`${other}.`) || other.startsWith(`${name}.`);
      // Fields and members far outnumber functions, and seldom hold anything to edit.
      if (kind === "field" || kind === "member" || chosen.some(nests)) continue;
      const draft = { title: locator, content: "It holds.", evidence: [locator] };
      anchors.push({
        id: (await knowl.store({ category: "fact", ...draft })).id,
        path,
        name,
        kind,
      });
      if (chosen.push(name) === SYMBOLS_PER_FILE) break;
    }
  }
  return anchors;
}

/** Gives how many of the files changed. */
function reformat(root: string, paths: string[], style: string[]): number {
  const read = (path: string): string => Deno.readTextFileSync(join(root, path));
  const before = paths.map(read);
  const args = ["fmt", "--no-config", ...style, ...paths];
  new Deno.Command(Deno.execPath(), { args, cwd: root }).outputSync();
  return paths.filter((path, index) => read(path) !== before[index]).length;
}

function replacementFor({ type, text, parent }: SyntaxNode): string | undefined {
  if (type === "number") return Number.isFinite(Number(text)) ? `${Number(text) + 1}` : undefined;
  if (type === "string_fragment") return `Z${text}`;
  const isOperand = type === "true" || type === "false";
  return isOperand || parent?.type === "binary_expression" ? SWAPS.get(type) : undefined;
}

/** Changes one operator or literal within the symbol, if it has any. */
async function edit(root: string, { path, name }: Anchor): Promise<boolean> {
  const text = Deno.readTextFileSync(join(root, path));
  const symbol = (await outlineText(path, text))?.symbols.find((each) => each.name === name);
  const edited = symbol && await withParsed({ path, text }, (file) => {
    const types = ["number", "string_fragment", ...SWAPS.keys()];
    const [from, to] = [{ row: symbol.line - 1, column: 0 }, { row: symbol.endLine, column: 0 }];
    const node = shuffled(file.root.descendantsOfType(types, from, to)).find(replacementFor);
    return node &&
      text.slice(0, node.startIndex) + replacementFor(node) + text.slice(node.endIndex);
  });
  if (edited) Deno.writeTextFileSync(join(root, path), edited);
  return Boolean(edited);
}

/** The atoms that `pr` flags, after making sure that `list` finds the same ones stale. */
async function flagged(knowl: Knowl): Promise<Map<string, string>> {
  const { candidates, moved } = await knowl.pr("HEAD", { dryRun: true });
  const stale = await knowl.list({ freshness: "stale" });
  if (moved.length > 0 || stale.length !== candidates.length) throw new Error("pr and list differ");
  return new Map(candidates.map(({ id, reasons }) => [id, reasons.join("; ")]));
}

async function trial(root: string): Promise<boolean> {
  using knowl = initKnowl(root);
  const anchors = await anchorAtoms(knowl);
  const paths = [...new Set(anchors.map(({ path }) => path))];
  commitAll(root);
  console.log(`Anchored ${anchors.length} symbols in ${paths.length} files.`);
  let passed = anchors.length >= 200;
  for (const style of STYLES) {
    const rewritten = reformat(root, paths, style);
    const alarms = [...(await flagged(knowl)).values()];
    console.log(
      `${style.join(" ")}: ${rewritten} files rewritten, ${alarms.length} stale.`,
      alarms,
    );
    passed &&= rewritten > paths.length / 2 && alarms.length === 0;
  }
  const edited = new Set<string>();
  // A constant's edit rightly flags its readers too, which would blur what counts as unrelated.
  for (
    const anchor of shuffled(anchors).filter(({ kind }) => !/constant|variable|enum/.test(kind))
  ) {
    if (edited.size < EDITS && await edit(root, anchor)) edited.add(anchor.id);
  }
  const found = await flagged(knowl);
  const missed = anchors.filter(({ id }) => edited.has(id) && !found.has(id));
  const unrelated = [...found].filter(([id]) => !edited.has(id));
  console.log(`Edited ${edited.size}: ${missed.length} missed, ${unrelated.length} unrelated.`);
  for (const fault of [...missed, ...unrelated]) console.log(fault);
  return passed && edited.size === EDITS && missed.length + unrelated.length === 0;
}

if (tree === undefined || !(seed > 0)) exitWithUsage("knowl_evidence.ts TREE [SEED]");
using scratch = scratchFolder();
copyAsRepository(tree, scratch.path);
Deno.exitCode = await trial(scratch.path) ? 0 : 1;
