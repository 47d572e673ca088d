/**
 * Times the hook command that `lorekit setup claude` installs, started through a shell as a host
 * starts it, on unchanged files in a copy of a real project with 10,000 atoms.
 *
 *     deno run -A scripts/bench/knowl_hook.ts TREE
 *
 * @module
 */

import { join } from "node:path";
import { setUp } from "../../cli/setup/setup.ts";
import { processIo } from "../../lib/terminal/io.ts";
import { changeSetting } from "../../skills/knowl/config.ts";
import { runHook } from "../../skills/knowl/hook/run.ts";
import { initProject } from "../../skills/knowl/init.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { type Cost, emptyDenoRun, measure, reportRatio, timeCommand } from "./_harness.ts";
import { copyAsRepository, letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const ATOMS = 10_000;
const FILES_READ = 100;
const TARGET = 4.5;

async function benchHook(root: string): Promise<void> {
  initProject(root);
  changeSetting(root, "impact.enabled", "true");
  const paths = [...new Set((await storeAtoms(root, ATOMS)).map(({ path }) => path))];
  const step = Math.ceil(paths.length / FILES_READ);
  const read = paths.filter((_, index) => index % step === 0);
  const file = read[Math.floor(read.length / 2)];
  const io = { ...processIo(), cwd: root };
  const { hookCommand } = await setUp(io, { host: "claude" });
  const event = (name: string, tool: string, { session = "long", path = file } = {}): string =>
    JSON.stringify({
      hook_event_name: name,
      session_id: session,
      cwd: root,
      tool_name: tool,
      tool_input: tool === "Bash" ? { command: `cat '${path}'` } : { file_path: join(root, path) },
    });

  await letFilesSettle();
  for (const path of read) {
    const stdin = (): ReadableStream<Uint8Array> =>
      new Blob([event("PostToolUse", "Read", { path })]).stream();
    await runHook({ ...io, stdin, out: () => {} });
  }
  const hook = async (stdin: string): Promise<Cost> => {
    const cost = await timeCommand(["sh", "-c", `${hookCommand} 2>faults`], { cwd: root, stdin });
    // The hook exits 0 on a fault, and a run that gave up early must not count.
    const faults = Deno.readTextFileSync(join(root, "faults"));
    if (faults !== "") throw new Error(faults);
    return cost;
  };
  const trials = {
    "hook before an edit": () => hook(event("PreToolUse", "Edit")),
    "hook after a second read": () => hook(event("PostToolUse", "Read")),
    "hook after a shell read": () => hook(event("PostToolUse", "Bash")),
    "hook after a new session's first read": () =>
      hook(event("PostToolUse", "Read", { session: crypto.randomUUID() })),
  };
  for (const trial of Object.values(trials)) await trial();
  const { baseline, ...costs } = await measure({ baseline: emptyDenoRun, ...trials });
  for (const [name, cost] of Object.entries(costs)) {
    reportRatio(name, { cost, baseline, baselineName: "an empty deno run", target: TARGET });
  }
}

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("knowl_hook.ts TREE");
using scratch = scratchFolder();
const root = scratch.path;
copyAsRepository(tree, root);
await benchHook(root);
