/** The `possible` tier's path matching. It walks the project, so it runs only when asked for. */

import { posix } from "node:path";
import { raiseFinding } from "./finding_rows.ts";
import type { Reader } from "./readers.ts";
import { takeSnapshot } from "./snapshot.ts";
import { loadTracked, newTrackedFile, saveTracked, trackedPaths } from "./tracked_files.ts";

const MAX_RAISED = 100;
const TEST_AFFIX = /^test_|_(test|spec)$|Tests?$/g;
/** Names that say where a file stands, not what it is about. */
const COMMON_STEM = /^(index|mod|main|lib|__init__|readme|)$/;

/** Raises a finding for each file written since one in its folder, or of its name, was read. */
export async function raiseRelated(reader: Reader): Promise<void> {
  const { root } = reader.store;
  const tracked = new Set(trackedPaths(reader));
  const read = [...tracked].map((path) => loadTracked(reader, path)!).filter((it) => it.readAt);
  if (read.length === 0) return;
  const byFolder = Map.groupBy(read, ({ path }) => posix.dirname(path));
  const byStem = Map.groupBy(read, ({ path }) => stemOf(path));
  const relatedTo = (path: string): typeof read => [
    ...byFolder.get(posix.dirname(path)) ?? [],
    ...COMMON_STEM.test(stemOf(path)) ? [] : byStem.get(stemOf(path)) ?? [],
  ];
  const { walkProject } = await import("../../../lib/files/walk.ts");
  const { files } = walkProject(root, {
    include: (path) => !tracked.has(path) && relatedTo(path).length > 0,
  });
  const written = files.map(({ path, mtime }) => {
    const earlier = relatedTo(path).filter(({ readAt }) => readAt! < mtime);
    return { path, read: [...new Set(earlier.map((file) => file.path))] };
  }).filter(({ read }) => read.length > 0);
  for (const { path, read } of written.slice(0, MAX_RAISED)) {
    const snapshot = takeSnapshot(root, path);
    if (!snapshot) continue;
    const summary = `${path} was written after ${read[0]} was read`;
    reader.db.transaction(() => {
      raiseFinding(reader, "possible", { path, symbols: [], read, summary, diff: [] });
      // Tracked from here on, so that it is raised again only when its meaning changes.
      saveTracked(reader, newTrackedFile(path, snapshot), snapshot);
    });
  }
}

/** `pay` for `pay.ts`, `pay.test.ts`, `test_pay.py` and `PayTest.java`. */
function stemOf(path: string): string {
  return posix.basename(path).split(".")[0].replace(TEST_AFFIX, "").toLowerCase();
}
