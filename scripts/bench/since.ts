/**
 * Times `--since` and `lorekit check` on a change of ten files, in a copy of a real tree.
 *
 *     deno run -A scripts/bench/since.ts TREE
 * @module
 */

import { join } from "node:path";
import { initProject } from "../../skills/knowl/init.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { changeRules, lengthenHistory } from "./_changes.ts";
import { type Cost, measure, reportMemory, reportRatio, timeLorekit } from "./_harness.ts";
import { commitAll, copyAsRepository, git, letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const SHORT_HISTORY = 1000;

/** A repository of the tree with that much history, and the change in its working tree. */
async function changedCopy(
  to: string,
  { commits, prepare }: { commits: number; prepare?: (root: string) => Promise<unknown> },
): Promise<string> {
  copyAsRepository(tree, to);
  await prepare?.(to);
  commitAll(to);
  await lengthenHistory(to, commits);
  git(to, "gc", "--quiet");
  changeRules(to);
  return to;
}

function pipeline(cwd: string, ...flags: string[]): Promise<Cost> {
  return timeLorekit(["knowledge-pipeline", "--json", ...flags], { cwd });
}

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("since.ts TREE");

using scratch = scratchFolder();
const bare = await changedCopy(join(scratch.path, "bare"), { commits: SHORT_HISTORY });
const old = await changedCopy(join(scratch.path, "old"), { commits: 10 * SHORT_HISTORY });
const setUp = await changedCopy(join(scratch.path, "set-up"), {
  commits: SHORT_HISTORY,
  async prepare(root): Promise<void> {
    await pipeline(root, "--fix", "--ci");
    initProject(root);
    await storeAtoms(root, 100);
  },
});
await letFilesSettle();
await pipeline(setUp);

const SINCE = ["--since", "HEAD~1"];
const costs = await measure({
  cold: () => pipeline(bare, "--no-write"),
  since: () => pipeline(bare, ...SINCE, "--no-write"),
  sinceOld: () => pipeline(old, ...SINCE, "--no-write"),
  unchanged: () => pipeline(setUp),
  cached: () => pipeline(setUp, ...SINCE),
  alone: () => pipeline(setUp, ...SINCE, "--no-write"),
  knowl: () => timeLorekit(["knowl", "pr", ...SINCE, "--dry-run", "--json"], { cwd: setUp }),
  check: () => timeLorekit(["check", ...SINCE, "--json"], { cwd: setUp }),
});
const slower = costs.alone.ms > costs.knowl.ms ? costs.alone : costs.knowl;
const rows = [
  ["--since, no cache", costs.since, costs.cold, "a cold run", 0.5],
  ["--since, with graph and cache", costs.cached, costs.unchanged, "an unchanged rerun", 4],
  ["--since, ten times the history", costs.sinceOld, costs.since, "1,000 commits", 2],
  ["check", costs.check, slower, "its slower skill", 1.2],
] as const;
for (const [name, cost, baseline, baselineName, target] of rows) {
  reportRatio(name, { cost, baseline, baselineName, target });
}
reportMemory("--since, no cache", costs.since, 500);
