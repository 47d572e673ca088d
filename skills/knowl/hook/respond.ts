/** From one of Claude Code's events to what the session is told. */

import { asReader, checkEdit, type Done, endReaders, report } from "../impact/activity.ts";
import { expectEdit, expectShellEdit, pathsExplained } from "../impact/editing.ts";
import { withdrawShellEdits } from "../impact/intents.ts";
import type { Reader } from "../impact/readers.ts";
import { takeSnapshot, trackedPath } from "../impact/snapshot.ts";
import type { Store } from "../store.ts";
import { editOf, type HookEvent, readingOf, stringOf } from "./event.ts";
import type { ShellEffects } from "./shell/effects.ts";
import { EDIT_TOOLS, READ_TOOLS, SHELL_TOOL } from "./subscriptions.ts";

/** At most one is set. */
export interface Answer {
  denial?: string;
  context?: string;
}

export async function respond(store: Store, event: HookEvent): Promise<Answer> {
  const tell = (what: (reader: Reader) => Done | Promise<Done>): Promise<Answer> =>
    asReader(store, event.reader, async (reader) => {
      const { text } = await report(reader, await what(reader));
      return { context: text || undefined };
    });
  switch (event.name) {
    case "PreToolUse":
      return await asReader(store, event.reader, (reader) => beforeTool(reader, event));
    case "PostToolUse":
    case "PostToolUseFailure":
      return await tell((reader) => afterTool(reader, event));
    case "SessionStart":
    case "UserPromptSubmit":
      // No tool call waits for this one, so it can afford to look at every atom.
      if (event.name === "SessionStart") await store.atoms.sync();
      return await tell((reader) => {
        withdrawShellEdits(reader);
        return {};
      });
    case "SubagentStop":
      if (event.reader.agent !== "") await endReaders(store, event.reader);
      return {};
    case "SessionEnd":
      await endReaders(store, { ...event.reader, agent: "" });
      return {};
    default:
      return {};
  }
}

/** An edit that is allowed gets no reply: any news comes with the tool's result. */
async function beforeTool(reader: Reader, event: HookEvent): Promise<Answer> {
  if (event.tool === SHELL_TOOL) {
    const { shellEdit } = await shellEffects(reader, event, event.cwd);
    const mayReach = pathsExplained(reader, shellEdit);
    const denial = await checkEdit(reader, shellEdit.targets, { creates: true, mayReach });
    if (denial) return { denial: denial.reason };
    setShellFolder(reader, event.cwd);
    expectShellEdit(reader, mayReach);
    return {};
  }
  const path = EDIT_TOOLS.includes(event.tool) ? pathOf(reader, event) : undefined;
  if (path === undefined) return {};
  const edit = editOf(event);
  const creates = event.tool === "Write" || edit.replacements?.[0].from === "";
  const denial = await checkEdit(reader, [path], { creates });
  if (!denial) expectEdit(reader, path, edit);
  return { denial: denial?.reason };
}

async function afterTool(reader: Reader, event: HookEvent): Promise<Done> {
  const done = await attempted(reader, event);
  if (event.name === "PostToolUse") return done;
  // A command that failed may still have written, and a failed read shows that a file has gone.
  const readings = done.readings?.filter(({ path }) => !takeSnapshot(reader.store.root, path));
  return { shellEdit: done.shellEdit, readings };
}

async function attempted(reader: Reader, event: HookEvent): Promise<Done> {
  if (event.tool === SHELL_TOOL) {
    const effects = await shellEffects(reader, event, shellFolder(reader) ?? event.cwd);
    setShellFolder(reader, null);
    return effects;
  }
  const path = pathOf(reader, event);
  if (path === undefined) return {};
  if (READ_TOOLS.includes(event.tool)) return { readings: [readingOf(event, path)] };
  return EDIT_TOOLS.includes(event.tool) ? { edit: { path, ...editOf(event) } } : {};
}

function pathOf({ store }: Reader, { location }: HookEvent): string | undefined {
  return location && trackedPath(store.root, location);
}

async function shellEffects(
  { store }: Reader,
  { input }: HookEvent,
  folder: string,
): Promise<ShellEffects> {
  const { effectsOf } = await import("./shell/effects.ts");
  return effectsOf(stringOf(input.command) ?? "", { root: store.root, folder });
}

/** Where the running command started. The event after it has the folder that its `cd` led to. */
function shellFolder({ db, key }: Reader): string | null | undefined {
  const query = "SELECT shell_folder AS folder FROM impact_readers WHERE key = ?";
  return db.get<{ folder: string | null }>(query, key)?.folder;
}

function setShellFolder({ db, key }: Reader, folder: string | null): void {
  db.run("UPDATE impact_readers SET shell_folder = ? WHERE key = ?", folder, key);
}
