/** The access log: local to one checkout, and never holding a query's text. */

import { InputError } from "../../../lib/errors.ts";
import type { Database } from "../../../lib/sqlite.ts";
import { sha256 } from "../../../lib/hash.ts";
import type { Store } from "../store.ts";

const FEEDBACK = "feedback";
const HOT_RETRIEVALS = 3;
const HOT_DAYS = 21;
export const DAY_MS = 24 * 60 * 60 * 1000;

/** What became of a retrieved atom. With nothing set, it was rejected. */
export interface Feedback {
  /** It was acted on. */
  used?: boolean;
  /** It helped. */
  useful?: boolean;
  /** It was wrong, and work had to be corrected. */
  causedCorrection?: boolean;
}

/** The log's totals for one atom. */
export interface Usage {
  /** The atom. */
  id: string;
  /** How often a query or `about` gave it. Feedback does not count. */
  retrievals: number;
  /** The last of those times, in ISO 8601. */
  lastRetrievedAt: string | null;
  /** How often it was marked as used. */
  used: number;
  /** How often it was marked as useful. */
  useful: number;
  /** How often it caused a correction. */
  corrections: number;
}

export function logRetrieval(
  store: Store,
  { ids, query, surface }: { ids: readonly string[]; query: string; surface: string },
): void {
  if (ids.length === 0 || store.readOnly) return;
  const { db } = store.vault;
  const at = store.now().toISOString();
  db.transaction(() => {
    const fingerprint = sha256(saltOf(db) + query.toWellFormed(), 32);
    for (const [index, id] of ids.entries()) {
      db.run(
        "INSERT INTO access_log (atom_id, at, surface, query_fingerprint, rank) VALUES (?, ?, ?, ?, ?)",
        id,
        at,
        surface,
        fingerprint,
        index + 1,
      );
    }
  });
}

/** Appends feedback to the log and gives the atom's totals. The atom itself does not change. */
export async function recordFeedback(store: Store, id: string, feedback: Feedback): Promise<Usage> {
  if (store.vault.isInMemory) {
    throw new InputError(`Cannot log feedback: the vault of "${store.root}" cannot be written`);
  }
  await store.atoms.sync();
  const { atom } = await store.atoms.get(id);
  logFeedback(store, atom.id, feedback);
  return usageByAtom(store).get(atom.id)!;
}

/** Logs feedback unless that of the same occasion is there already, and says whether it did. */
export function logFeedbackOnce(
  store: Store,
  id: string,
  { occasion, ...feedback }: Feedback & { occasion: string },
): boolean {
  const { db } = store.vault;
  return db.transaction(() => {
    const claim = "INSERT OR IGNORE INTO local_values VALUES (?, ?) RETURNING name";
    const isNew = db.all(claim, `feedback ${occasion}`, id).length > 0;
    if (isNew) logFeedback(store, id, feedback);
    return isNew;
  });
}

function logFeedback(store: Store, id: string, feedback: Feedback): void {
  const { used = false, useful = false, causedCorrection = false } = feedback;
  store.vault.db.run(
    "INSERT INTO access_log VALUES (?, ?, ?, NULL, NULL, ?, ?, ?)",
    id,
    store.now().toISOString(),
    FEEDBACK,
    ...[used, useful, causedCorrection].map(Number),
  );
}

export function usageByAtom(store: Store): Map<string, Usage> {
  const rows = store.vault.db.all<Usage>(
    `SELECT atom_id AS id, count(*) FILTER (WHERE surface <> ?1) AS retrievals,
       max(at) FILTER (WHERE surface <> ?1) AS lastRetrievedAt, total(used) AS used,
       total(useful) AS useful, total(caused_correction) AS corrections
     FROM access_log GROUP BY atom_id`,
    FEEDBACK,
  );
  return new Map(rows.map((row) => [row.id, { ...row }]));
}

/** Three retrievals ever, or one in the last 21 days. */
export function isHot(usage: Usage | undefined, now: Date): boolean {
  if (!usage?.lastRetrievedAt) return false;
  return usage.retrievals >= HOT_RETRIEVALS ||
    now.getTime() - Date.parse(usage.lastRetrievedAt) <= HOT_DAYS * DAY_MS;
}

/** Without a salt, a list of likely queries would unmask the log. */
function saltOf(db: Database): string {
  db.run("INSERT OR IGNORE INTO local_values VALUES ('query_salt', hex(randomblob(32)))");
  return db.get<{ value: string }>("SELECT value FROM local_values WHERE name = 'query_salt'")!
    .value;
}
