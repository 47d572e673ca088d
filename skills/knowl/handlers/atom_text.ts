/** Atoms for a terminal. */

import { oneLine, type Paint, printable } from "../../../lib/terminal/text.ts";
import { type AtomReport, freshnessNow } from "../atoms/show.ts";
import type { CheckedEvidence } from "../evidence/check.ts";

const STATE_STYLES = { current: "green", moved: "cyan", stale: "red", untracked: "dim" } as const;
const EXCERPT_WIDTH = 200;

/** The id, category and title, then whatever is out of the ordinary. */
export function headline(atom: AtomReport, paint: Paint): string {
  const flags = [atom.status, freshnessNow(atom), ...atom.guidance ? ["guidance"] : []].filter((
    flag,
  ) => flag !== "active" && flag !== "fresh");
  const marks = flags.map((flag) => `  ${paint("yellow", `[${flag}]`)}`).join("");
  return `${paint("dim", atom.id)}  ${atom.category.padEnd(12)}  ${oneLine(atom.title)}${marks}`;
}

/** A search hit: its headline, the start of its content, and the evidence that is not in order. */
export function hitLines(atom: AtomReport, paint: Paint): string[] {
  const details = [oneLine(atom.content, EXCERPT_WIDTH), ...attentionLines(atom, paint)];
  return [headline(atom, paint), ...details.map(indented)];
}

function attentionLines({ evidence }: AtomReport, paint: Paint): string[] {
  return evidence.filter(({ state }) => state === "stale" || state === "moved")
    .map(({ state, reason }) => `${paint(STATE_STYLES[state], state)}: ${oneLine(reason)}`);
}

export function evidenceLines(evidence: readonly CheckedEvidence[], paint: Paint): string[] {
  return evidence.flatMap(({ state, type, locator, relationship, reason }) => [
    `${paint(STATE_STYLES[state], state.padEnd(9))}  ${
      oneLine(`${relationship} ${type} ${locator}`)
    }`,
    ...state === "current" ? [] : [`${" ".repeat(11)}${oneLine(reason)}`],
  ]);
}

export function atomLines(atom: AtomReport, paint: Paint): string[] {
  const fields = Object.entries({
    "Reasoning": atom.reasoning,
    "Alternatives": atom.alternatives.join("; "),
    "Paths": atom.affectedPaths.join(", "),
    "Tags": atom.tags.join(", "),
    "Source": atom.source,
    "Superseded by": atom.supersededById,
    "Trust": [atom.tier, atom.provenance, `confidence ${atom.confidence}`].filter(Boolean).join(
      ", ",
    ),
    "Reviewed": [atom.reviewedAt, atom.reviewReason].filter(Boolean).join(": "),
    "Updated": atom.updatedAt,
    "File": atom.file,
  }).flatMap(([label, value]) =>
    value ? `${paint("bold", label.padEnd(14))}${oneLine(value)}` : []
  );
  const evidence = evidenceLines(atom.evidence, paint);
  const blocks = [[headline(atom, paint)], [printable(atom.content)], fields, evidence];
  return blocks.filter(({ length }) => length > 0).flatMap((block) => ["", ...block]).slice(1);
}

export function indented(line: string): string {
  return `  ${line}`;
}
