/** What each reader knows of each file, as the vault keeps it. */

import { NO_STAMP } from "../../../lib/files/stamp.ts";
import type { Database } from "../../../lib/sqlite.ts";
import { parseCached } from "../vault/open.ts";
import type { Span } from "./lines.ts";
import type { Reader } from "./readers.ts";
import type { Snapshot } from "./snapshot.ts";

/** A symbol or an export that code in the file `via` uses. */
export interface Use {
  name: string;
  via: string;
}

/** A change that the reader has not looked at. */
export interface Unread {
  name: string;
  /** The meaning that the reader last saw, by which a revert is known. */
  was: string;
  finding: string;
  /** What must be read before the file may be edited. None for a `likely` change. */
  lines: Span[];
}

/** All lines are those of the version `hash`, which follows the disk. */
export interface TrackedFile {
  path: string;
  stamp: string;
  hash: string;
  seen: Span[];
  used: Use[];
  unread: Unread[];
  /** When it was first read, in milliseconds. */
  readAt?: number;
  /** The finding that says the file has gone. `hash` is then its last version. */
  gone?: string;
}

type Row = Pick<TrackedFile, "path" | "stamp" | "hash">;

export function newTrackedFile(path: string, { hash }: Snapshot): TrackedFile {
  return { path, stamp: NO_STAMP, hash, seen: [], used: [], unread: [] };
}

export function trackedPaths({ db, key }: Reader): string[] {
  // One row in place of hundreds: handing rows over costs more than the query.
  const query = "SELECT json_group_array(path) AS paths FROM impact_files WHERE reader = ?";
  return parseCached<string[]>(db.get<{ paths: string }>(query, key)!.paths).sort();
}

/** The stamps of those of `paths` that are tracked. */
export function trackedStamps(
  { db, key }: Reader,
  paths: readonly string[],
): [path: string, stamp: string][] {
  const { stamps } = db.get<{ stamps: string }>(
    `SELECT json_group_array(json_array(path, stamp)) AS stamps FROM impact_files
     WHERE reader = ? AND path IN (SELECT value FROM json_each(?))`,
    key,
    JSON.stringify(paths),
  )!;
  return parseCached(stamps);
}

export function loadTracked({ db, key }: Reader, path: string): TrackedFile | undefined {
  const row = db.get<Row & { state: string }>(
    "SELECT stamp, hash, state FROM impact_files WHERE reader = ? AND path = ?",
    key,
    path,
  );
  return row && { ...parseCached<TrackedFile>(row.state), path, stamp: row.stamp, hash: row.hash };
}

/** The paths of the files in which something is used by the file `via`. */
export function pathsUsedBy({ db, key }: Reader, via: string): string[] {
  return db.all<Row>(
    "SELECT path FROM impact_files WHERE reader = ? AND instr(state, ?)",
    key,
    `"via":${JSON.stringify(via)}`,
  ).map(({ path }) => path);
}

/** Pass the snapshot whenever `file.hash` is new. */
export function saveTracked({ db, key }: Reader, file: TrackedFile, snapshot?: Snapshot): void {
  const { path, stamp, hash, ...rest } = file;
  const state = JSON.stringify(rest);
  db.transaction(() => {
    if (snapshot) saveText(db, snapshot);
    db.run("REPLACE INTO impact_files VALUES (?, ?, ?, ?, ?)", key, path, stamp, hash, state);
  });
}

export function forgetTracked({ db, key }: Reader, { path, hash }: Row): void {
  db.run("DELETE FROM impact_files WHERE reader = ? AND path = ?", key, path);
  releaseText(db, hash);
}

export function saveText(db: Database, { hash, text }: Snapshot): void {
  if (text !== undefined) db.run("INSERT OR IGNORE INTO impact_texts VALUES (?, ?)", hash, text);
}

export function hasText(db: Database, hash: string): boolean {
  return db.get("SELECT 1 FROM impact_texts WHERE hash = ?", hash) !== undefined;
}

export function storedSnapshot(db: Database, hash: string): Snapshot {
  const row = db.get<{ text: string }>("SELECT text FROM impact_texts WHERE hash = ?", hash);
  return { hash, text: row?.text };
}

/** Drops a version's text unless some reader still has that version. */
export function releaseText(db: Database, hash: string): void {
  db.run(
    "DELETE FROM impact_texts WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM impact_files WHERE hash = ?1)",
    hash,
  );
}
