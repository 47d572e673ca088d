/** Recording a reader's own edits, without taking another writer's changes along. */

import { announceEdit, completeEdit, intentsOn, withdrawShellEdits } from "./intents.ts";
import { kinOf, type Reader } from "./readers.ts";
import { linesOf, type Snapshot, snapshotOf, takeSnapshot } from "./snapshot.ts";
import { moveOn } from "./sweep.ts";
import { bracket, hashAfter, type TextEdit } from "./text_edit.ts";
import {
  loadTracked,
  newTrackedFile,
  saveTracked,
  storedSnapshot,
  trackedPaths,
} from "./tracked_files.ts";
import { watchUses } from "./uses.ts";

/** What a shell command may write. */
export interface ShellEdit {
  /** The files that it plainly writes. */
  targets: string[];
  /** The paths that it names, and may write or remove. */
  named: string[];
  /** Whether a change to another file while it runs is its doing. Absent if none can be. */
  explains?(path: string): boolean;
}

export function expectEdit(reader: Reader, path: string, edit: TextEdit): void {
  const hash = hashAfter(edit, takeSnapshot(reader.store.root, path)?.text);
  if (hash !== undefined) announceEdit(reader, path, hash);
}

/** Call it before any sweep. The lines that a reader writes count as seen. */
export async function recordEdit(reader: Reader, path: string, edit: TextEdit): Promise<void> {
  const disk = takeSnapshot(reader.store.root, path);
  for (const each of kinOf(reader)) {
    const file = loadTracked(each, path);
    if (!file || (file.hash === disk?.hash && !file.gone)) continue;
    const known = storedSnapshot(reader.db, file.hash).text;
    const texts = known !== undefined && disk?.text !== undefined && !file.gone
      ? bracket(edit, { known, disk: disk.text })
      : undefined;
    if (texts) await moveOn(each, file, { to: snapshotOf(texts.before), writer: "other" });
    const writer = each.key === reader.key ? "self" : "kin";
    await moveOn(each, file, { to: texts ? snapshotOf(texts.after) : disk, writer });
  }
  if (!disk) return;
  const written = edit.content === undefined ? disk : snapshotOf(edit.content);
  remember(reader, path, { snapshot: written, isSeen: edit.content !== undefined });
  completeEdit(reader, path, written.hash);
  await watchUses(reader, path);
}

export function expectShellEdit(reader: Reader, paths: readonly string[]): void {
  reader.db.transaction(() => paths.forEach((path) => announceEdit(reader, path, null)));
}

/** Call it before any sweep. */
export async function recordShellEdit(reader: Reader, edit: ShellEdit): Promise<void> {
  for (const path of pathsExplained(reader, edit)) {
    const disk = takeSnapshot(reader.store.root, path);
    const { own, others } = intentsOn(reader, path);
    const started = own.find(({ hash }) => hash === null)?.at ?? 0;
    if (others.some(({ hash, at }) => hash === disk?.hash && at >= started)) continue;
    let hasChanged = false;
    for (const each of kinOf(reader)) {
      const file = loadTracked(each, path);
      if (!file || (file.hash === disk?.hash && !file.gone)) continue;
      hasChanged = true;
      await moveOn(each, file, { to: disk, writer: "kin" });
    }
    if (!disk) continue;
    if (hasChanged) await watchUses(reader, path);
    else if (edit.targets.includes(path)) remember(reader, path, { snapshot: disk, isSeen: false });
  }
  withdrawShellEdits(reader);
}

/** The files that the command may write, as far as anyone in the session tracks them. */
export function pathsExplained(reader: Reader, { targets, explains }: ShellEdit): string[] {
  if (!explains) return targets;
  const tracked = kinOf(reader).flatMap(trackedPaths);
  return [...new Set([...targets, ...tracked.filter(explains)])];
}

/** Starts to track a file that the reader wrote without having read it. */
function remember(
  reader: Reader,
  path: string,
  { snapshot, isSeen }: { snapshot: Snapshot; isSeen: boolean },
): void {
  const known = loadTracked(reader, path);
  const file = known ?? newTrackedFile(path, snapshot);
  if (isSeen && file.hash === snapshot.hash) file.seen = [[1, linesOf(snapshot).length]];
  saveTracked(reader, file, known ? undefined : snapshot);
}
