/** From an event to what the session is told: change impact first, then the briefing. */

import { resolve } from "node:path";
import { atStart, atStop, forPrompt } from "../briefing/briefing.ts";
import { afterWrite, beforeWrite, rememberTexts } from "../briefing/writes.ts";
import { asReader, checkEdit, type Done, endReaders, report } from "../impact/activity.ts";
import { syncAtoms } from "../impact/atoms_notice.ts";
import { expectEdit, expectShellEdit, pathsExplained } from "../impact/editing.ts";
import { withdrawShellEdits } from "../impact/intents.ts";
import type { Reader } from "../impact/readers.ts";
import { takeSnapshot, trackedPath } from "../impact/snapshot.ts";
import { countCall } from "../impact/told.ts";
import type { Store } from "../store.ts";
import type { Answer, HookEvent } from "./event.ts";

export interface Duties {
  /** Whether change impact is on. */
  tracks: boolean;
  briefs: boolean;
  /** Whether context reaches the model at this moment. */
  isHeard: boolean;
}

export async function respond(store: Store, event: HookEvent, duties: Duties): Promise<Answer> {
  const { moment, reader: id } = event;
  if (moment === "end" || moment === "subagent end") {
    if (moment === "end") await endReaders(store, { ...id, agent: "" });
    else if (id.agent !== "") await endReaders(store, id);
    return {};
  }
  return await asReader(store, id, async (reader) => {
    if (moment === "before") return await beforeTool(reader, event, duties);
    if (moment === "stop") {
      return duties.briefs && !event.isContinuing ? { request: await atStop(reader) } : {};
    }
    const isTurn = moment === "start" || moment === "prompt";
    const notices = await (isTurn ? atTurn : afterTool)(reader, event, duties);
    return { context: notices.filter(Boolean).join("\n\n") };
  });
}

type Notices = (string | false | undefined)[];

async function atTurn(reader: Reader, event: HookEvent, duties: Duties): Promise<Notices> {
  const isStart = event.moment === "start";
  // No tool call waits for a start, so it can afford to look at every atom.
  await (isStart ? reader.store.atoms.sync() : syncAtoms(reader.store));
  withdrawShellEdits(reader);
  return [
    duties.tracks && (await report(reader, {})).text,
    duties.briefs &&
    await (isStart ? atStart(reader, event) : forPrompt(reader, event.prompt ?? "")),
  ];
}

async function beforeTool(reader: Reader, event: HookEvent, duties: Duties): Promise<Answer> {
  const intended = await doneBy(reader, event);
  const denial = duties.tracks && await gate(reader, intended);
  if (denial) return { denial };
  if (event.shell) noteShellStart(reader, event.cwd);
  if (!duties.briefs) return {};
  await rememberTexts(reader, intended);
  return duties.isHeard ? { context: await beforeWrite(reader, intended) } : {};
}

/** Why the tool must not run. If it may, its edits are announced. */
async function gate(reader: Reader, { edits = [], shellEdit }: Done): Promise<string | undefined> {
  if (shellEdit) {
    const mayReach = pathsExplained(reader, shellEdit);
    const denial = await checkEdit(reader, shellEdit.targets, { creates: true, mayReach });
    if (denial) return denial.reason;
    expectShellEdit(reader, mayReach);
  }
  for (const { path, content, replacements } of edits) {
    const creates = content !== undefined || replacements?.[0].from === "";
    const denial = await checkEdit(reader, [path], { creates });
    if (denial) return denial.reason;
  }
  for (const edit of edits) expectEdit(reader, edit.path, edit);
  return undefined;
}

async function afterTool(reader: Reader, event: HookEvent, duties: Duties): Promise<Notices> {
  const attempted = await doneBy(reader, event);
  if (event.shell) noteShellStart(reader, null);
  // A command that failed may still have written, and a failed read shows that a file has gone.
  const done = event.moment === "after" ? attempted : {
    shellEdit: attempted.shellEdit,
    readings: attempted.readings?.filter(({ path }) => !takeSnapshot(reader.store.root, path)),
  };
  countCall(reader);
  return [
    duties.tracks && (await report(reader, done)).text,
    duties.briefs && await afterWrite(reader, done),
  ];
}

async function doneBy(reader: Reader, event: HookEvent): Promise<Done> {
  const { root } = reader.store;
  const { cwd, read, edits = [], shell } = event;
  if (shell) {
    const { effectsOf } = await import("./shell/effects.ts");
    const start = event.moment === "before" ? cwd : shellStart(reader) ?? cwd;
    return effectsOf(shell, { root, folder: resolve(start, shell.folder ?? ".") });
  }
  const located = <T extends { file: string }>(use: T): (T & { path: string })[] => {
    const path = trackedPath(root, resolve(cwd, use.file));
    return path === undefined ? [] : [{ ...use, path }];
  };
  return { readings: read && located(read), edits: edits.flatMap(located) };
}

/** Keeps where a command starts. The event after it has the folder that its `cd` led to. */
function noteShellStart({ db, key }: Reader, folder: string | null): void {
  db.run("UPDATE impact_readers SET shell_folder = ? WHERE key = ?", folder, key);
}

function shellStart({ db, key }: Reader): string | null | undefined {
  const query = "SELECT shell_folder AS folder FROM impact_readers WHERE key = ?";
  return db.get<{ folder: string | null }>(query, key)?.folder;
}
