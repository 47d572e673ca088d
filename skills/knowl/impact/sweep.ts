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
  trackedPaths,
  trackedStamps,
} from "./tracked_files.ts";

/** So many `stat`s take about a tenth of an empty `deno run`. */
const FILES_PER_ROUND = 128;

/**
 * The files to sweep after a tool call: all of them, or in a long session the next ones in turn, so
 * that the hook's time has a bound. The gate does not depend on this.
 */
export function nextRound(reader: Reader): string[] {
  const paths = trackedPaths(reader);
  if (paths.length <= FILES_PER_ROUND) return paths;
  const [{ rounds }] = reader.db.all<{ rounds: number }>(
    "UPDATE impact_readers SET rounds = rounds + 1 WHERE key = ? RETURNING rounds",
    reader.key,
  );
  const start = (rounds * FILES_PER_ROUND) % paths.length;
  return [...paths, ...paths].slice(start, start + FILES_PER_ROUND);
}

/** Raises a finding for each change by another writer to `paths`, by default every tracked file. */
export async function sweep(
  reader: Reader,
  paths: readonly string[] = trackedPaths(reader),
): Promise<void> {
  const { root } = reader.store;
  for (const [path, known] of trackedStamps(reader, paths)) {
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
