/** Listing and closing findings, for the command line and the MCP server. */

import { InputError } from "../../../lib/errors.ts";
import { configured } from "../config.ts";
import type { Store } from "../store.ts";
import {
  type Finding,
  type FindingFilter,
  type Resolution,
  type Tier,
  type TierPrecision,
  TIERS,
} from "./finding.ts";
import { findingsWhere } from "./finding_rows.ts";
import { exclusively, openReaders } from "./readers.ts";
import { raiseRelated } from "./related.ts";
import { sweep } from "./sweep.ts";

export * from "./finding.ts";

const SHORTEST_ID_PREFIX = 4;

/** Which open findings to list. */
export interface FindingOptions {
  /** `mine`, the default, is those of `session`, or without one of every session still open. */
  scope?: FindingFilter;
  /** Default: `certain` and `likely`. */
  tier?: Tier;
  session?: string;
}

export function isImpactEnabled(root: string): boolean {
  return configured(root, "impact.enabled");
}

/** Compares what open sessions read with the disk, then lists the open findings by tier and age. */
export async function listFindings(store: Store, options: FindingOptions = {}): Promise<Finding[]> {
  const { scope = "mine", tier } = options;
  const session = scope === "mine" ? options.session : undefined;
  if (isImpactEnabled(store.root)) {
    await exclusively(store, async () => {
      for (const reader of openReaders(store, session)) {
        await sweep(reader);
        if (tier === "possible") await raiseRelated(reader);
      }
    });
  }
  const open = findingsWhere(
    store,
    "resolution IS NULL AND session = coalesce(?, session)",
    session ?? null,
  ).filter(({ sessionEnded }) => scope === "all" || !sessionEnded);
  const tiers: Tier[] = tier ? [tier] : ["certain", "likely"];
  return tiers.flatMap((wanted) => open.filter((finding) => finding.tier === wanted));
}

/** Closes the finding with this id, or the only one whose id starts so. Repeating it is safe. */
export function resolveFinding(store: Store, id: string, resolution: Resolution): Finding {
  const { db } = store.vault;
  const prefix = id.trim().toLowerCase();
  const matches = (): Finding[] => findingsWhere(store, "id BETWEEN ? AND ?", prefix, `${prefix}g`);
  return db.transaction(() => {
    const found = prefix.length < SHORTEST_ID_PREFIX ? [] : matches();
    if (found.length !== 1) {
      const reason = found.length > 1 ? "several ids start so" : "there is none";
      const advice = '"lorekit knowl impact --scope all" shows the ids';
      throw new InputError(`Cannot resolve the finding "${id}": ${reason}; ${advice}`);
    }
    const [finding] = found;
    if (finding.resolution === resolution) return finding;
    if (finding.resolution) {
      throw new InputError(
        `Cannot resolve the finding "${id}": it is ${finding.resolution} already`,
      );
    }
    db.run(
      "UPDATE impact_findings SET resolution = ?, resolved_at = ? WHERE id = ?",
      resolution,
      store.now().toISOString(),
      finding.id,
    );
    return matches()[0];
  });
}

/** Each tier's precision, from the resolutions. `expired` says nothing either way. */
export function precisionByTier(store: Store): Record<Tier, TierPrecision> {
  const rows = store.vault.db.all<{ tier: Tier; state: Resolution | "open"; count: number }>(
    "SELECT tier, coalesce(resolution, 'open') AS state, count(*) AS count FROM impact_findings GROUP BY 1, 2",
  );
  const tally = (tier: Tier): TierPrecision => {
    const counts = { open: 0, repaired: 0, false_positive: 0, dismissed: 0, expired: 0 };
    for (const row of rows) if (row.tier === tier) counts[row.state] = row.count;
    const right = counts.repaired + counts.dismissed;
    const judged = right + counts.false_positive;
    return { ...counts, precision: judged === 0 ? null : right / judged };
  };
  const entries = TIERS.map((tier) => [tier, tally(tier)]);
  return Object.fromEntries(entries) as Record<Tier, TierPrecision>;
}
