/**
 * Times the hook command that `lorekit setup claude` installs, in a copy of a real project with
 * 10,000 atoms and with change impact on, and counts what a session of 50 tool calls is told.
 *
 *     deno run -A scripts/bench/knowl_hook.ts TREE
 *
 * @module
 */

import { join } from "node:path";
import { setUp } from "../../cli/setup/setup.ts";
import { processIo } from "../../lib/terminal/io.ts";
import { keysUsing } from "../../skills/knowl/briefing/select.ts";
import { changeSetting } from "../../skills/knowl/config.ts";
import { runHook } from "../../skills/knowl/hook/run.ts";
import { snapshotOf } from "../../skills/knowl/impact/snapshot.ts";
import { versionOf } from "../../skills/knowl/impact/version.ts";
import { initProject } from "../../skills/knowl/init.ts";
import { Store } from "../../skills/knowl/store.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import {
  type Cost,
  emptyDenoRun,
  measure,
  reportLimit,
  reportRatio,
  timeCommand,
  timeLorekit,
  type Trial,
} from "./_harness.ts";
import { copyAsRepository, letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const ATOMS = 10_000;
const FILES_READ = 100;
const TARGETS = { silent: 4.5, briefing: 15, characters: 8000 };
/** An edit that changes what code means. */
const HARM = { old_string: " === ", new_string: " !== " };

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("knowl_hook.ts TREE");
using scratch = scratchFolder();
const root = scratch.path;
const io = { ...processIo(), cwd: root };

function event(name: string, session: string, fields: object = {}): string {
  return JSON.stringify({ hook_event_name: name, session_id: session, cwd: root, ...fields });
}

function tool(name: string, path: string, input: object = {}): object {
  return { tool_name: name, tool_input: { file_path: join(root, path), ...input } };
}

/** Runs the hook in this process, and gives what the model is told. */
async function send(json: string): Promise<string> {
  let output = "{}";
  await runHook({ ...io, stdin: () => new Blob([json]).stream(), out: (text) => output = text });
  const { hookSpecificOutput, reason } = JSON.parse(output);
  return hookSpecificOutput?.additionalContext ?? reason ?? "";
}

/** Announces an edit and makes it. It gives the event that is due after it. */
async function makeEdit(
  path: string,
  { session, edit }: { session: string; edit: typeof HARM },
): Promise<{ toldBefore: string; after: string }> {
  const text = Deno.readTextFileSync(join(root, path));
  const toldBefore = await send(event("PreToolUse", session, tool("Edit", path, edit)));
  Deno.writeTextFileSync(join(root, path), text.replace(edit.old_string, edit.new_string));
  return { toldBefore, after: event("PostToolUse", session, tool("Edit", path, edit)) };
}

async function report(trials: Record<string, Trial>, target: number): Promise<void> {
  for (const trial of Object.values(trials)) await trial();
  const { baseline, ...costs } = await measure({ baseline: emptyDenoRun, ...trials });
  for (const [name, cost] of Object.entries<Cost>(costs)) {
    reportRatio(`hook ${name}`, { cost, baseline, baselineName: "an empty deno run", target });
  }
}

copyAsRepository(tree, root);
initProject(root);
changeSetting(root, "impact.enabled", "true");
const targets = await storeAtoms(root, ATOMS);
const paths = [...new Set(targets.map(({ path }) => path))];
const read = paths.filter((_, index) => index % Math.ceil(paths.length / FILES_READ) === 0);
const file = read[Math.floor(read.length / 2)];
const editable = paths.filter((path) => Deno.readTextFileSync(join(root, path)).includes(" === "));
const { hookCommand } = await setUp(io, { host: "claude" });
await letFilesSettle();
for (const path of read) await send(event("PostToolUse", "long", tool("Read", path)));

/** The hook exits 0 on a fault, and a run that gave up early must not count. */
async function hook(stdin: string): Promise<Cost> {
  const cost = await timeCommand(["sh", "-c", `exec ${hookCommand} 2>faults`], {
    cwd: root,
    stdin,
  });
  const faults = Deno.readTextFileSync(join(root, "faults"));
  if (faults !== "") throw new Error(faults);
  return cost;
}

const fresh = (): string => crypto.randomUUID();
const beforeEdit = event("PreToolUse", "long", tool("Edit", file));
const shellRead = { tool_name: "Bash", tool_input: { command: `cat '${file}'` } };

/** Of the files that have such an edit, the one of the middle size. */
async function placeOfEdit(isCited: boolean): Promise<{ path: string; line: string }> {
  const places = [];
  for (const path of editable.filter((it) => !read.includes(it))) {
    const text = Deno.readTextFileSync(join(root, path));
    const cited = targets.filter((it) => it.path === path).map(({ name }) => name);
    if (!isCited && keysUsing(store, path).length > 0) continue;
    const { symbols } = (await versionOf(store, path, snapshotOf(text))).outline!;
    const line = text.split("\n").find((line, at) => {
      const round = symbols.filter((it) => it.line <= at && at + 1 < it.endLine);
      return line.includes(HARM.old_string) && text.split(line).length === 2 &&
        round.some(({ kind }) => kind === "function" || kind === "method") &&
        round.some(({ name }) => cited.includes(name)) === isCited;
    });
    if (line) places.push({ path, line, size: text.length });
  }
  return places.sort((a, b) => a.size - b.size)[Math.floor(places.length / 2)];
}

using store = new Store(root);
const [inCited, besideCited] = [await placeOfEdit(true), await placeOfEdit(false)];

async function timeEdit({ path, line }: typeof inCited, operator: string): Promise<Cost> {
  const text = Deno.readTextFileSync(join(root, path));
  const session = fresh();
  // The comment makes a text that the vault has no outline of.
  const new_string = line.replace(HARM.old_string, `${operator}/* ${session} */ `);
  const { after } = await makeEdit(path, { session, edit: { old_string: line, new_string } });
  const cost = await hook(after);
  const isUndermining = line === inCited.line && operator === HARM.new_string;
  if ((await send(event("Stop", session)) !== "") !== isUndermining) {
    throw new Error(`The edit of ${path} was not taken for what it is meant to be`);
  }
  Deno.writeTextFileSync(join(root, path), text);
  return cost;
}

await report({
  "before a second edit": () => hook(beforeEdit),
  "after a second read": () => hook(event("PostToolUse", "long", tool("Read", file))),
  "after a shell read": () => hook(event("PostToolUse", "long", shellRead)),
  "after a new session's first read": () => hook(event("PostToolUse", fresh(), tool("Read", file))),
  "for a prompt that matches nothing": () =>
    hook(event("UserPromptSubmit", "long", { prompt: "Why is the sky blue at noon in winter?" })),
  "at a stop": () => hook(event("Stop", "long")),
  "after an edit beside cited code": () => timeEdit(besideCited, HARM.new_string),
  "after a harmless edit of cited code": () => timeEdit(inCited, HARM.old_string),
  "through the front door": () => timeLorekit(["knowl", "hook"], { cwd: root, stdin: beforeEdit }),
}, TARGETS.silent);
await report({
  "at a start": () => hook(event("SessionStart", fresh())),
  "for a prompt that matches": () =>
    hook(event("UserPromptSubmit", fresh(), { prompt: `Speed up ${targets[ATOMS / 2].name}` })),
  "before a first edit": () => hook(event("PreToolUse", fresh(), tool("Edit", file))),
  "after an edit that undermines": () => timeEdit(inCited, HARM.new_string),
}, TARGETS.briefing);

let told = await send(event("SessionStart", "scripted"));
for (const path of editable.slice(0, 25)) {
  told += await send(event("PostToolUse", "scripted", tool("Read", path)));
  const { toldBefore, after } = await makeEdit(path, { session: "scripted", edit: HARM });
  told += toldBefore + await send(after);
}
told += await send(event("Stop", "scripted"));
reportLimit("characters told in 50 tool calls", told.length, TARGETS.characters);
