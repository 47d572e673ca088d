/** Comparing everything a reader knows with the disk. An unchanged file costs one `stat`. */

import { isUnchanged, NO_STAMP } from "../../../lib/files/stamp.ts";
import type { Writer } from "./advance.ts";
import { intentsOn } from "./intents.ts";
import type { Reader } from "./readers.ts";
import { type Snapshot, stampNow, takeSnapshot } from "./snapshot.ts";
import {
  forgetTracked,
  loadTracked,
  saveTracked,
  type TrackedFile,
  trackedStamps,
} from "./tracked_files.ts";

/** Raises a finding for each change by another writer. */
export async function sweep(reader: Reader): Promise<void> {
  const { root } = reader.store;
  for (const { path, stamp: known } of trackedStamps(reader)) {
    const stamp = stampNow(root, path);
    if (isUnchanged(known, stamp)) continue;
    const coming = intentsOn(reader, path).own.filter(({ done }) => !done);
    if (coming.some(({ hash }) => hash === null)) continue;
    const file = loadTracked(reader, path)!;
    const to = readableSnapshot(root, path);
    if (to === "unreadable") continue;
    const isOwn = coming.some(({ hash }) => hash === to?.hash);
    await moveOn(reader, file, { to, writer: isOwn ? "kin" : "other" });
    if (stamp !== file.stamp) saveTracked(reader, { ...file, stamp });
  }
}

/** Brings `file` to the version `to`, which is absent if the file has gone, and saves any change. */
export async function moveOn(
  reader: Reader,
  file: TrackedFile,
  { to, writer }: { to: Snapshot | undefined; writer: Writer },
): Promise<void> {
  if (to ? to.hash === file.hash && !file.gone : file.gone) return;
  file.stamp = NO_STAMP;
  if (!to && writer !== "other") return forgetTracked(reader, file);
  const { advance, lose } = await import("./advance.ts");
  if (to) await advance(reader, file, { to, writer });
  else lose(reader, file);
}

/** One file that its owner has closed to us must not blind the session to all the others. */
function readableSnapshot(root: string, path: string): Snapshot | "unreadable" | undefined {
  try {
    return takeSnapshot(root, path);
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return "unreadable";
    throw error;
  }
}
