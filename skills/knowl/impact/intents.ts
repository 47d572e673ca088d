/**
 * Edits that have been announced. A file may be looked at between an edit and the hook that reports
 * it, and the edit must not pass for another writer's then.
 */

import { areKin, type Reader } from "./readers.ts";

/** The longest that a host lets a command run. An edit that a person turned down never reports. */
const INTENT_LIFE_MS = 10 * 60 * 1000;

export interface Intent {
  session: string;
  agent: string;
  /** What the file will hash to; `null` for a shell command, whose result is not known. */
  hash: string | null;
  at: number;
  done: number;
}

export function announceEdit({ db, key, store }: Reader, path: string, hash: string | null): void {
  const at = store.now().getTime();
  db.run("REPLACE INTO impact_intents VALUES (?, ?, ?, ?, 0)", path, key, hash, at);
}

/** Keeps the result of an edit, so that another session's shell command cannot take it for its own. */
export function completeEdit({ db, key, store }: Reader, path: string, hash: string): void {
  const at = store.now().getTime();
  db.run("REPLACE INTO impact_intents VALUES (?, ?, ?, ?, 1)", path, key, hash, at);
}

export function withdrawShellEdits({ db, key }: Reader): void {
  db.run("DELETE FROM impact_intents WHERE reader = ? AND hash IS NULL", key);
}

/** The recent intents on a file: those of the reader and its kin, and everyone else's. */
export function intentsOn(reader: Reader, path: string): { own: Intent[]; others: Intent[] } {
  const intents = reader.db.all<Intent>(
    `SELECT session, agent, hash, at, done FROM impact_intents JOIN impact_readers ON key = reader
     WHERE path = ? AND at > ?`,
    path,
    reader.store.now().getTime() - INTENT_LIFE_MS,
  );
  const isOwn = (intent: Intent): boolean => areKin(reader, intent);
  return { own: intents.filter(isOwn), others: intents.filter((intent) => !isOwn(intent)) };
}
