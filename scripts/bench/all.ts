/**
 * Prints every benchmark beside its baseline and target, and exits 1 if one misses.
 *
 *     deno task bench TREE [NAME...]
 *
 * TREE is a real project of at least 3,000 source files and 500,000 lines; docs/figures.md names
 * one. It needs GNU time and rg on PATH.
 * @module
 */

import { resolve } from "node:path";
import { repoPath } from "./_harness.ts";

const NEEDS_TREE = [
  "knowledge_pipeline",
  "since",
  "documents",
  "knowl",
  "knowl_hook",
  "gather_local",
];

const [tree, ...chosen] = Deno.args;
const names = [...Deno.readDirSync(repoPath("scripts/bench"))]
  .map(({ name }) => name.replace(/\.ts$/, ""))
  .filter((name) => !name.startsWith("_") && name !== "all")
  .filter((name) => chosen.length === 0 || chosen.includes(name))
  .sort();

for (const name of names) {
  console.log(`\n${name}`);
  if (tree === undefined && NEEDS_TREE.includes(name)) {
    console.log("not run: it needs a real project, as in `deno task bench TREE`");
    continue;
  }
  // A task starts in the repository's root, but the path was typed where the user stood.
  const operands = NEEDS_TREE.includes(name)
    ? [resolve(Deno.env.get("INIT_CWD") ?? ".", tree)]
    : [];
  const args = ["run", "-A", repoPath(`scripts/bench/${name}.ts`), ...operands];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) Deno.exitCode = 1;
}
