/**
 * Times `--since` and `lorekit check` on a change of ten files, in a copy of a real tree.
 *
 *     deno run -A scripts/bench/since.ts TREE
 * @module
 */

import { join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { roleOf } from "../../lib/languages/table.ts";
import { initProject } from "../../skills/knowl/init.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { type Cost, measure, reportMemory, reportRatio, timeLorekit } from "./_harness.ts";
import { commitAll, copyAsRepository, git, letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const CHANGED_FILES = 10;
const SHORT_HISTORY = 1000;

/** Changes a number in each of ten source files, spread evenly over the project. */
function changeRules(root: string): void {
  const number = /(?<=[<>=(,:] )\d+\b/;
  const read = (path: string): string => Deno.readTextFileSync(join(root, path));
  const paths = walkProject(root, { extensions: [".ts"] }).files.map(({ path }) => path)
    .filter((path) => roleOf(path) === "source" && number.test(read(path)));
  for (let at = 0; at < CHANGED_FILES; at++) {
    const path = paths[Math.floor((at + 0.5) * paths.length / CHANGED_FILES)];
    Deno.writeTextFileSync(join(root, path), read(path).replace(number, (it) => `${+it + 7}`));
  }
}

/** Adds commits that change no file to `main`. */
async function lengthenHistory(root: string, commits: number): Promise<void> {
  const commit = (at: number): string =>
    `commit refs/heads/main\ncommitter bench <bench@example.com> ${2e9 + at} +0000\ndata 0\n` +
    (at === 0 ? "from refs/heads/main^0\n" : "");
  const importer = new Deno.Command("git", {
    args: ["fast-import", "--quiet"],
    cwd: root,
    stdin: "piped",
  }).spawn();
  const stream = Array.from({ length: commits }, (_, at) => commit(at)).join("\n");
  await new Blob([stream]).stream().pipeTo(importer.stdin);
  await importer.status;
}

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
