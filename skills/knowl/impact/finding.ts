/** What a finding is. Loads nothing, so that help and schemas can use it. */

export const TIERS = ["certain", "likely", "possible"] as const;
export const RESOLUTIONS = ["repaired", "false_positive", "dismissed", "expired"] as const;
export const SCOPES = ["mine", "all"] as const;

export type Tier = typeof TIERS[number];
export type Resolution = typeof RESOLUTIONS[number];
export type FindingFilter = typeof SCOPES[number];

/** A change on disk that bears on what a session read. */
export interface Finding {
  id: string;
  tier: Tier;
  session: string;
  /** The subagent that read, if it was not the session's main agent. */
  agent?: string;
  /** The file that changed. */
  path: string;
  /** The symbols in it that changed, came or went. */
  symbols: string[];
  /** The files read that the change bears on. */
  read: string[];
  /** What changed, in a sentence. */
  summary: string;
  /** The first lines that differ, each starting with `-` or `+`. */
  diff: string[];
  detectedAt: string;
  /** Whether the session has been told. */
  told: boolean;
  /** Whether the change has since been undone. The finding stays open all the same. */
  reverted: boolean;
  sessionEnded: boolean;
  resolution?: Resolution;
  resolvedAt?: string;
}

/** How one tier's findings were resolved. */
export interface TierPrecision extends Record<Resolution, number> {
  open: number;
  /** `repaired` and `dismissed` over those and `false_positive`; `null` before any of them. */
  precision: number | null;
}
