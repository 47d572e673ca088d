/** A project's health for a terminal: a line for each part, with the command that mends it. */

import { counted, oneLine, type Paint } from "../../lib/terminal/text.ts";
import { FACT_NOUNS } from "../../skills/knowledge-pipeline/fact.ts";
import type { Health } from "./health.ts";

const MAX_KINDS = 5;

interface Row {
  label: string;
  text: string;
  /** Given only where something wants doing. */
  next?: string | false;
}

/** One screen. */
export function healthText(health: Health, paint: Paint): string {
  const rows = [factsRow, graphRow, documentsRow, atomsRow, unreadRow].flatMap((row) =>
    row(health)
  );
  const lines = rows.flatMap(({ label, text, next }) => [
    `  ${paint("bold", label.padEnd(11))}${paint(next ? "yellow" : "green", text)}`,
    ...next ? [`  ${"".padEnd(11)}${paint("dim", `Next: lorekit ${next}`)}`] : [],
  ]);
  return `${[`Knowledge of ${oneLine(health.root)}`, ...lines].join("\n")}\n`;
}

function factsRow({ facts }: Health): Row[] {
  const nouns: Record<string, string | undefined> = FACT_NOUNS;
  const kinds = Object.entries(facts).sort(([, a], [, b]) => b - a);
  const others = kinds.slice(MAX_KINDS).reduce((sum, [, count]) => sum + count, 0);
  const named = kinds.slice(0, MAX_KINDS).map(([kind, count]) =>
    counted(count, nouns[kind] ?? kind)
  );
  return [{ label: "Facts", text: listed([...named, others && `${others} more`]) || "none found" }];
}

function graphRow({ graphPresent, findings }: Health): Row[] {
  if (!graphPresent) return [{ label: "Graph", text: "not recorded yet", next: "init" }];
  const { drifted, stale, new: added } = findings;
  const text = listed([
    drifted && `${drifted} drifted`,
    stale && `${stale} gone`,
    added && `${added} not recorded yet`,
  ]);
  const next = text !== "" && `knowledge-pipeline${drifted > 0 ? "" : " --fix"}`;
  return [{ label: "Graph", text: text || "up to date", next }];
}

function documentsRow({ coverage, findings: { contradicting }, deadReferences }: Health): Row[] {
  const faults = listed([
    contradicting && counted(contradicting, "contradiction"),
    deadReferences && counted(deadReferences, "dead reference"),
  ]);
  const graded = coverage.score === null ? "" : `; coverage ${coverage.score} (${coverage.grade})`;
  const next = faults !== "" &&
    `knowledge-pipeline${deadReferences > 0 ? " --check-references" : ""}`;
  return [{ label: "Documents", text: (faults || "nothing found false") + graded, next }];
}

function atomsRow({ atoms }: Health): Row[] {
  if (!atoms) return [{ label: "Atoms", text: "knowl is not set up", next: "init" }];
  const { active, toReview, malformed } = atoms;
  const text = listed([
    `${active} active`,
    toReview && `${toReview} to review`,
    malformed && `${malformed} malformed`,
  ]);
  const command = malformed > 0 ? "status" : toReview > 0 ? "review" : active === 0 && "propose";
  return [{ label: "Atoms", text, next: command && `knowl ${command}` }];
}

function unreadRow({ unread = [], unreadable }: Health): Row[] {
  const text = listed([
    ...unread.map(({ language, files }) => counted(files, `${language} file`)),
    unreadable && `${counted(unreadable, "source")} with errors`,
  ]);
  return text ? [{ label: "Not read", text, next: unreadable > 0 && "knowledge-pipeline" }] : [];
}

function listed(parts: readonly (string | 0)[]): string {
  return parts.filter(Boolean).join(", ");
}
