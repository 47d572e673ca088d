/** Recording that a reader has seen some of a file. */

import { NO_STAMP } from "../../../lib/files/stamp.ts";
import { EVERY_LINE, intersection, type Span, union, without } from "./lines.ts";
import type { Reader } from "./readers.ts";
import { linesOf, type Snapshot, snapshotOf, stampNow, takeSnapshot } from "./snapshot.ts";
import { moveOn } from "./sweep.ts";
import { forgetTracked, loadTracked, newTrackedFile, saveTracked } from "./tracked_files.ts";
import { watchUses } from "./uses.ts";

export interface Reading {
  path: string;
  /** The lines seen, given how many the file has. Default: all. */
  lines?: (count: number) => Span[];
  /** The whole text that was shown, where the host says. */
  shown?: string;
}

/** Sweep first, so that a change is raised before the reading settles it. */
export async function recordReading(reader: Reader, reading: Reading): Promise<void> {
  const { path } = reading;
  const stamp = stampNow(reader.store.root, path);
  const disk = takeSnapshot(reader.store.root, path);
  const known = loadTracked(reader, path);
  if (!disk) {
    if (known) forgetTracked(reader, known);
    return;
  }
  const snapshot = stamp === NO_STAMP ? versionShown(reading, disk) : disk;
  const file = known ?? newTrackedFile(path, snapshot);
  await moveOn(reader, file, { to: snapshot, writer: "other" });
  const count = linesOf(snapshot).length;
  const asked = snapshot.text === undefined ? undefined : reading.lines?.(count);
  const spans = union((asked ?? [EVERY_LINE]).map((span) => intersection(span, [1, count])));
  const seen = union([...file.seen, ...spans]);
  const knowsMore = String(seen) !== String(file.seen) || file.unread.length > 0;
  const unread = file.unread
    .map((each) => ({ ...each, lines: spans.reduce(without, each.lines) }))
    .filter(({ lines }) => lines.length > 0);
  const readAt = file.readAt ?? reader.store.now().getTime();
  saveTracked(reader, { ...file, stamp, seen, unread, readAt }, known ? undefined : snapshot);
  if (knowsMore) await watchUses(reader, path);
  if (snapshot.hash !== disk.hash) {
    await moveOn(reader, loadTracked(reader, path)!, { to: disk, writer: "other" });
  }
}

/** A file that was written a moment ago may have changed between the read and its hook. */
function versionShown({ shown }: Reading, disk: Snapshot): Snapshot {
  if (shown === undefined || disk.text === undefined) return disk;
  const version = snapshotOf(shown);
  return linesOf(version).join("\n") === linesOf(disk).join("\n") ? disk : version;
}
