/** Scans the source files that have changed, and remembers all. */

import { analyseFiles, type UnanalysedKind } from "../../../../lib/syntax/analyse.ts";
import type { StampedFile } from "../../cache/recent_files.ts";
import { loadCached, saveCached } from "../../cache/store.ts";
import type { Project } from "../../project.ts";
import type { FileScan } from "./file_scan.ts";

type Saved = [path: string, { stamp: string; scan: FileScan }][];

/** Failures that may be gone next time although the file is the same. */
const PASSING: readonly (UnanalysedKind | undefined)[] = ["unreadable", "too-slow"];

/** Whether a second try at the same file might go better. */
export function mayPass({ unreadable }: FileScan): boolean {
  return PASSING.includes(unreadable?.kind);
}

/** The scan of each file, in the order given. */
export async function scanFiles(
  project: Project,
  { files, engineKey }: { files: readonly StampedFile[]; engineKey: string },
): Promise<Map<string, FileScan>> {
  const slot = { name: "code", key: engineKey };
  const earlier = new Map(await loadCached<Saved>(project, slot));
  const changed = files.filter((file) => earlier.get(file.path)?.stamp !== file.stamp);
  const fresh = await scanAfresh(project, changed.map(({ path }) => path));
  const current: Saved = files.map((file) => [file.path, {
    stamp: file.stamp,
    scan: fresh.get(file.path) ?? earlier.get(file.path)!.scan,
  }]);
  if (changed.length > 0 || earlier.size > files.length) {
    await saveCached(project, slot, current.filter(([, { scan }]) => !mayPass(scan)));
  }
  return new Map(current.map(([path, { scan }]) => [path, scan]));
}

async function scanAfresh(project: Project, paths: string[]): Promise<Map<string, FileScan>> {
  if (paths.length === 0) return new Map();
  const { scanFile } = await import("./scan_file.ts");
  const outcomes = await analyseFiles(paths, {
    root: project.root,
    worker: new URL("./worker.ts", import.meta.url),
    analyse: scanFile,
    onProgress: (done, total) => project.onProgress?.(`Reading code: ${done} of ${total} files`),
  });
  return new Map(outcomes.map((outcome) => [
    outcome.path,
    outcome.ok ? outcome.result : { unreadable: { kind: outcome.kind, reason: outcome.reason } },
  ]));
}
