/** Finding the atom files that the index is behind on. Every command pays for this. */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { isUnchanged, NO_STAMP, stampOf, timesOf } from "../../../lib/files/stamp.ts";
import type { Database } from "../../../lib/sqlite.ts";
import { listAtomFiles } from "../atoms/files.ts";
import { parseCached } from "./open.ts";

/** The result of a scan. Call `finish` once the files have been read into the index. */
export interface Scan {
  /** New, changed or gone. */
  files: string[];
  finish(): void;
}

type Stamps = [path: string, stamp: string][];

/** An edit in place shows only on the file, so each is looked at; listing them can be spared. */
export function scanForChanges(db: Database, root: string): Scan {
  // One row in place of thousands: handing rows over costs more than the query.
  const stored = db.get<{ files: string; stamps: string; folders: string | null }>(
    `SELECT json_group_array(file) AS files, json_group_array(stamp) AS stamps,
       (SELECT value FROM local_values WHERE name = 'atom_folders') AS folders FROM atom_files`,
  )!;
  const known = parseCached<string[]>(stored.files);
  const stamps = parseCached<string[]>(stored.stamps);
  const now = Date.now();
  const holds = (path: string, stamp: string): boolean =>
    stamp !== NO_STAMP && isUnchanged(stamp, stampAt(`${root}/${path}`, now));
  const changed = known.filter((file, index) => !holds(file, stamps[index]));
  const listed = stored.folders === null ? undefined : parseCached<Stamps>(stored.folders);
  if (listed?.every(([folder, stamp]) => holds(folder, stamp))) {
    return { files: changed, finish: () => {} };
  }
  const folders: Stamps = [];
  const present = listAtomFiles(
    root,
    (folder) => folders.push([folder, stampAt(`${root}/${folder}`)]),
  );
  const value = JSON.stringify(folders);
  return {
    files: [...new Set(present).difference(new Set(known)), ...changed],
    finish(): void {
      if (value !== stored.folders) {
        db.run("REPLACE INTO local_values VALUES ('atom_folders', ?)", value);
      }
    },
  };
}

/** Whether no atom file has come, gone or been replaced since the last scan. */
export function isListingCurrent(db: Database, root: string): boolean {
  const row = db.get<{ value: string }>(
    "SELECT value FROM local_values WHERE name = 'atom_folders'",
  );
  return row !== undefined &&
    parseCached<Stamps>(row.value).every(([folder, stamp]) =>
      isUnchanged(stamp, stampAt(`${root}/${folder}`))
    );
}

/** The stamp of whatever is at an absolute path, without following a link there. */
export function stampAt(location: string, now?: number): string {
  const info = lstatIfPresent(location);
  return info ? stampOf(timesOf(info), now) : NO_STAMP;
}
