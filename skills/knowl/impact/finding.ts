/** What a finding is, and how it is told. Help and schemas use it, so it must stay quick to load. */

import { oneLine } from "../../../lib/terminal/text.ts";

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

/** An agent's context is dear: so many findings are quoted, and the rest only named. */
const MAX_QUOTED = 5;
/** More wait for the next notice. */
export const MAX_TOLD_AT_ONCE = 15;

export function findingLines(findings: readonly Finding[]): string[] {
  return findings.slice(-MAX_TOLD_AT_ONCE).flatMap(({ id, tier, summary, diff }, index) => [
    `* ${tier} finding ${id}: ${oneLine(summary, 400)}`,
    ...index < MAX_QUOTED ? diff.map((line) => `    ${line}`) : [],
  ]);
}

export function findingsNotice(findings: readonly Finding[]): string {
  return [
    "lorekit: another writer changed something that you read, or that it uses.",
    ...findingLines(findings),
    "Check your work against it. A file with a certain finding must be read again before an edit. " +
    'Then close each finding with knowl_impact or "lorekit knowl impact --resolve ID --as ' +
    'repaired|false_positive|dismissed".',
  ].join("\n");
}
