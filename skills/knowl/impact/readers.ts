/** Who reads: a session's main agent, or one of its subagents, each with a context of its own. */

import { InputError } from "../../../lib/errors.ts";
import { join } from "node:path";
import { assertConfined } from "../../../lib/files/write.ts";
import type { Database } from "../../../lib/sqlite.ts";
import { KNOWL_FOLDER } from "../project.ts";
import type { Store } from "../store.ts";
import { DAY_MS } from "../usage/log.ts";

/** A session that has been silent this long counts as ended, and what it read is dropped. */
export const IDLE_MS = 7 * DAY_MS;
const LOCK_WAIT_MS = 20_000;
const LOCK_RETRY_MS = 10;

export interface ReaderId {
  session: string;
  /** Empty for the main agent. */
  agent: string;
}

export interface Reader extends ReaderId {
  key: number;
  store: Store;
  db: Database;
}

/** The reader with this id, noted as active now. A session that had ended has been resumed. */
export function activeReader(store: Store, { session, agent }: ReaderId): Reader {
  const { db } = store.vault;
  const [{ key }] = db.all<{ key: number }>(
    `INSERT INTO impact_readers (session, agent, active_at) VALUES (?1, ?2, ?3)
     ON CONFLICT DO UPDATE SET active_at = ?3, ended = 0 RETURNING key`,
    session,
    agent,
    store.now().getTime(),
  );
  return { key, session, agent, store, db };
}

/** The readers that are still at work, in one session or in all. */
export function openReaders(store: Store, session?: string): Reader[] {
  const { db } = store.vault;
  return db.all<ReaderId & { key: number }>(
    `SELECT key, session, agent FROM impact_readers
     WHERE NOT ended AND active_at > ? AND session = coalesce(?, session) ORDER BY key`,
    store.now().getTime() - IDLE_MS,
    session ?? null,
  ).map((row) => ({ ...row, store, db }));
}

/** Whether each takes the other's edits for its own: all in a session do, but two subagents. */
export function areKin(a: ReaderId, b: ReaderId): boolean {
  return a.session === b.session && (a.agent === b.agent || a.agent === "" || b.agent === "");
}

/** The reader and its kin. */
export function kinOf(reader: Reader): Reader[] {
  return openReaders(reader.store, reader.session).filter((other) => areKin(reader, other));
}

export function markEnded({ db, key }: Reader): void {
  db.run("UPDATE impact_readers SET ended = 1 WHERE key = ?", key);
}

/**
 * Runs `work` as the only one to change the readers' state. A transaction cannot do that, as
 * parsing is asynchronous; and an agent is waiting, so this gives up rather than wait for good.
 */
export async function exclusively<T>({ root }: Store, work: () => T | Promise<T>): Promise<T> {
  const path = join(root, KNOWL_FOLDER, "impact.lock");
  assertConfined(root, path);
  using lock = Deno.openSync(path, { write: true, create: true });
  const deadline = Date.now() + LOCK_WAIT_MS;
  while (!lock.tryLockSync(true)) {
    if (Date.now() > deadline) throw new InputError(`Cannot lock "${path}": it is in use`);
    await new Promise((resolve) => setTimeout(resolve, LOCK_RETRY_MS));
  }
  return await work();
}
