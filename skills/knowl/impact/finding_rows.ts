/** Findings in the vault. */

import type { SqlValue } from "../../../lib/sqlite.ts";
import type { Store } from "../store.ts";
import { parseCached } from "../vault/open.ts";
import type { Finding, Resolution, Tier } from "./finding.ts";
import { IDLE_MS, type Reader } from "./readers.ts";

/** The part of a finding that never changes. */
export type Detail = Pick<Finding, "path" | "symbols" | "read" | "summary" | "diff">;

interface Row {
  id: string;
  tier: Tier;
  session: string;
  agent: string;
  detail: string;
  detected_at: string;
  told: number;
  reverted: number;
  resolution: Resolution | null;
  resolved_at: string | null;
  is_over: number;
}

/** Records a finding and gives its id. */
export function raiseFinding({ db, key, store }: Reader, tier: Tier, detail: Detail): string {
  return db.all<{ id: string }>(
    `INSERT INTO impact_findings (id, reader, tier, detail, detected_at)
     VALUES (lower(hex(randomblob(6))), ?, ?, ?, ?) RETURNING id`,
    key,
    tier,
    JSON.stringify(detail),
    store.now().toISOString(),
  )[0].id;
}

export function markFinding({ db }: Reader, id: string, mark: "told" | "reverted"): void {
  db.run(`UPDATE impact_findings SET ${mark} = 1 WHERE id = ?`, id);
}

/** The findings that meet an SQL condition, oldest first. */
export function findingsWhere(store: Store, condition: string, ...values: SqlValue[]): Finding[] {
  return store.vault.db.all<Row>(
    `SELECT f.*, session, agent, NOT EXISTS (
         SELECT 1 FROM impact_readers WHERE session = r.session AND NOT ended AND active_at > ?
       ) AS is_over
     FROM impact_findings f JOIN impact_readers r ON r.key = reader WHERE ${condition}
     ORDER BY f.rowid`,
    store.now().getTime() - IDLE_MS,
    ...values,
  ).map((row) => ({
    id: row.id,
    tier: row.tier,
    session: row.session,
    ...row.agent !== "" && { agent: row.agent },
    ...parseCached<Detail>(row.detail),
    detectedAt: row.detected_at,
    told: row.told === 1,
    reverted: row.reverted === 1,
    sessionEnded: row.is_over === 1,
    ...row.resolution && { resolution: row.resolution, resolvedAt: row.resolved_at! },
  }));
}

/** The findings that the reader has yet to be told, certain ones first. */
export function untoldFindings({ store, key }: Reader): Finding[] {
  const condition = "reader = ? AND told = 0 AND NOT reverted AND resolution IS NULL";
  const found = findingsWhere(store, `${condition} AND tier <> 'possible'`, key);
  return found.sort((a, b) => Number(b.tier === "certain") - Number(a.tier === "certain"));
}
