/** Findings in words. */

import { oneLine } from "../../../lib/terminal/text.ts";
import type { Finding } from "./finding.ts";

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
