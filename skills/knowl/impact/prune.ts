/** Keeping the state of old sessions bounded. */

import type { Store } from "../store.ts";
import { DAY_MS } from "../usage/log.ts";
import { IDLE_MS } from "./readers.ts";

/** Open readers and ended ones are counted apart, so that subagents cannot push a session out. */
const MAX_READERS = 200;
const MAX_FINDINGS = 10_000;
const INTERVAL_MS = 60 * 60 * 1000;

/** At most once an hour, drops what was read long ago, and the oldest findings past the limit. */
export function pruneIfDue(store: Store): void {
  const { db } = store.vault;
  const now = store.now().getTime();
  const last = db.get<{ value: string }>(
    "SELECT value FROM local_values WHERE name = 'impact_pruned_at'",
  );
  if (Math.abs(now - Number(last?.value ?? 0)) < INTERVAL_MS) return;
  const latest = (ended: number): string =>
    `SELECT * FROM (SELECT key FROM impact_readers WHERE ended = ${ended} AND active_at > ?1
       ORDER BY active_at DESC LIMIT ${MAX_READERS})`;
  const kept = `(${latest(0)} UNION ${latest(1)})`;
  db.transaction(() => {
    db.run("REPLACE INTO local_values VALUES ('impact_pruned_at', ?)", String(now));
    for (const table of ["impact_files", "impact_told", "texts_before_edits"]) {
      db.run(`DELETE FROM ${table} WHERE reader NOT IN ${kept}`, now - IDLE_MS);
    }
    for (const table of ["first_texts", "undermined_atoms"]) {
      db.run(
        `DELETE FROM ${table} WHERE session NOT IN
           (SELECT session FROM impact_readers WHERE key IN ${kept})`,
        now - IDLE_MS,
      );
    }
    db.run("DELETE FROM impact_texts WHERE hash NOT IN (SELECT hash FROM impact_files)");
    db.run("DELETE FROM impact_intents WHERE at < ?", now - INTERVAL_MS);
    db.run("DELETE FROM impact_memos WHERE at < ?", now - DAY_MS);
    // Open `possible` ones go first: nobody is told of them, and they can be many.
    db.run(
      `DELETE FROM impact_findings WHERE rowid NOT IN (SELECT rowid FROM impact_findings
         ORDER BY resolution IS NULL AND tier = 'possible', rowid DESC LIMIT ${MAX_FINDINGS})`,
    );
    db.run(
      `DELETE FROM impact_readers WHERE key NOT IN ${kept}
         AND key NOT IN (SELECT reader FROM impact_findings)`,
      now - IDLE_MS,
    );
  });
}
