/**
 * Times knowl through the front door: indexing against a bare parse, and `query` and `pr` over
 * 10,000 atoms against an empty `deno run`. It works on a copy, so the tree is left alone.
 *
 *     deno run -A scripts/bench/knowl.ts TREE
 *
 * TREE should be a real TypeScript project of at least 3,000 source files.
 * @module
 */

import { join } from "node:path";
import { initProject } from "../../skills/knowl/init.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import {
  type Cost,
  emptyDenoRun,
  measure,
  reportMemory,
  reportRatio,
  timeLorekit,
  timeScript,
} from "./_harness.ts";
import { commitAll, copyAsRepository, git, letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const ATOMS = 10_000;
const FILES_CHANGED = 20;
const PR = ["pr", "--since", "main", "--json"];

function knowl(cwd: string, args: string[]): Promise<Cost> {
  return timeLorekit(["knowl", ...args], { cwd });
}

async function warmed(cwd: string, args: string[]): Promise<void> {
  await knowl(cwd, args);
  await letFilesSettle();
  await knowl(cwd, args);
}

async function benchIndexing(root: string): Promise<void> {
  await warmed(root, ["index-code"]);
  const { parse, cold, unchanged } = await measure({
    parse: () => timeScript("scripts/bench/_parse_baseline.ts", [root]),
    cold() {
      Deno.removeSync(join(root, ".knowl", "vault.db"));
      return knowl(root, ["index-code"]);
    },
    unchanged: () => knowl(root, ["index-code"]),
  });
  const against = { baseline: parse, baselineName: "parsing on one thread" };
  reportRatio("knowl index-code, cold", { cost: cold, ...against, target: 1.2 });
  reportRatio("knowl index-code, unchanged", { cost: unchanged, ...against, target: 0.1 });
  reportMemory("knowl index-code, memory", cold, 500);
}

async function benchAtoms(root: string, clone: string): Promise<void> {
  const paths = [...new Set((await storeAtoms(root, ATOMS)).map(({ path }) => path))];
  commitAll(root);
  git(root, "checkout", "--quiet", "-b", "feature");
  const step = Math.floor(paths.length / FILES_CHANGED);
  for (const path of paths.filter((_, index) => index % step === 0).slice(0, FILES_CHANGED)) {
    const text = Deno.readTextFileSync(join(root, path));
    Deno.writeTextFileSync(join(root, path), `${text.replaceAll(" === ", " !== ")}\nedited();\n`);
  }
  commitAll(root);
  git(root, "clone", "--quiet", ".", clone);
  git(clone, "branch", "main", "origin/main");
  await warmed(root, PR);
  const { empty, query, pr, fresh } = await measure({
    empty: emptyDenoRun,
    query: () => knowl(root, ["query", "payment session retried", "--json"]),
    pr: () => knowl(root, PR),
    // A dry run keeps nothing, so the clone is as fresh each time.
    fresh: () => knowl(clone, [...PR, "--dry-run"]),
  });
  const against = { baseline: empty, baselineName: "an empty deno run" };
  reportRatio("knowl query, 10,000 atoms", { cost: query, ...against, target: 12 });
  reportRatio("knowl pr, 10,000 atoms", { cost: pr, ...against, target: 30 });
  reportRatio("knowl pr --dry-run, fresh clone", { cost: fresh, ...against, target: 120 });
}

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("knowl.ts TREE");

using scratch = scratchFolder();
const root = join(scratch.path, "project");
copyAsRepository(tree, root);
initProject(root);
await benchIndexing(root);
await benchAtoms(root, join(scratch.path, "clone"));
