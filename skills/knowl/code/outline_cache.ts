/** Parsing into the vault. The parser loads only when something is missing from it. */

import { messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { posix } from "node:path";
import type { Database } from "../../../lib/sqlite.ts";
import type { FileOutcome } from "../../../lib/syntax/analyse.ts";
import { FINGERPRINT_SCHEME } from "../../../lib/syntax/fingerprint.ts";
import type { Store } from "../store.ts";
import { textHash } from "./content.ts";
import type { Summary } from "./summarise.ts";

/** Raise it when outlines gain or lose something while fingerprints stay as they are. */
const OUTLINE_VERSION = 2;
/** Small enough that other writers never wait long, and that a killed run keeps its progress. */
const FILES_PER_TRANSACTION = 200;

/** A file's name chooses its grammar, and in some languages what its imports mean. */
export function outlineKey(path: string, hash: string): string {
  return `${FINGERPRINT_SCHEME}.${OUTLINE_VERSION}:${hash}:${posix.basename(path)}`;
}

/** Those of `keys` that have no outline in the vault. */
export function keysLacking(db: Database, keys: readonly string[]): Set<string> {
  const rows = db.all<{ value: string }>(
    "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT key FROM outlines)",
    JSON.stringify(keys),
  );
  return new Set(rows.map(({ value }) => value));
}

/**
 * Parses files, given with the hash each had when it was last examined. Gives the hashes of those
 * that have changed since, and the reason for each that failed by chance rather than by content.
 */
export async function parseFiles(
  store: Store,
  hashes: ReadonlyMap<string, string>,
): Promise<{ changed: Map<string, string>; failed: Map<string, string> }> {
  const { analyseFiles } = await import("../../../lib/syntax/analyse.ts");
  const { summarise } = await import("./summarise.ts");
  const { db } = store.vault;
  const changed = new Map<string, string>();
  const failed = new Map<string, string>();
  const batch: FileOutcome<Summary>[] = [];
  const record = (outcome: FileOutcome<Summary>): void => {
    const { path } = outcome;
    if (outcome.ok) {
      if (outcome.result.hash !== hashes.get(path)) changed.set(path, outcome.result.hash);
      saveOutline(db, outlineKey(path, outcome.result.hash), outcome.result);
    } else if (outcome.kind === "unreadable" || outcome.kind === "too-slow") {
      failed.set(path, outcome.reason);
    } else saveOutline(db, outlineKey(path, hashes.get(path)!), outcome.reason);
  };
  const flush = (): void => db.transaction(() => batch.splice(0).forEach(record));
  await analyseFiles([...hashes.keys()], {
    root: store.root,
    worker: new URL("./summarise_worker.ts", import.meta.url),
    analyse: summarise,
    includeGenerated: true,
    onProgress: store.onProgress,
    onOutcome: (outcome) => {
      if (batch.push(outcome) >= FILES_PER_TRANSACTION) flush();
    },
  });
  flush();
  return { changed, failed };
}

/** Parses source that is not on disk, such as a file's earlier version, and gives its key. */
export async function parseText(db: Database, path: string, text: string): Promise<string> {
  const key = outlineKey(path, textHash(text));
  if (keysLacking(db, [key]).size === 0) return key;
  const { withParsed } = await import("../../../lib/syntax/parser.ts");
  const { summarise } = await import("./summarise.ts");
  const source = { path, text };
  const parsed = await withParsed(source, summarise).catch((error) => {
    rethrowIfDenied(error);
    return messageOf(error);
  });
  saveOutline(db, key, parsed);
  return key;
}

/** Keeps the fingerprint of a file that has no outline. */
export function saveFingerprint(db: Database, key: string, fingerprint: string): void {
  db.run("REPLACE INTO outlines VALUES (?, NULL, 0, ?, NULL, NULL)", key, fingerprint);
}

function saveOutline(db: Database, key: string, parsed: Summary | string): void {
  const values = typeof parsed === "string"
    ? [parsed, 0, null, null, null]
    : [null, parsed.symbols, parsed.fingerprint, parsed.bodies, parsed.outline];
  db.run("REPLACE INTO outlines VALUES (?, ?, ?, ?, ?, ?)", key, ...values);
}
