/** Wording that every format shares. */

import { isConnector } from "../extract/connectors/table.ts";
import { locationText } from "../../../lib/report/report.ts";
import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { FACT_NOUNS, isTest } from "../fact.ts";
import { PARTLY_PARSED } from "../reconcile/unchecked.ts";
import type {
  Classification,
  Disagreement,
  Finding,
  KnownFact,
  PipelineResult,
  UnreadableSource,
} from "../result.ts";

const VALUE_WIDTH = 160;
const CONTEXT_WIDTH = 40;

/** What each kind of finding asks of the reader, the worst first. */
export const ADVICE: Readonly<Record<Classification, string>> = {
  contradicting: "correct one side, or decide with --prefer ID=1|2 or --unrelated ID",
  stale: "--fix removes them from the graph",
  drifted: "if the change is meant, --accept ID or --accept all",
  new: "--fix adds them to the graph",
};

/** Findings that are shown together. */
export interface FindingSection {
  title: string;
  advice: string;
  findings: Finding[];
}

/** One section for each classification, and a last for tests, which outnumber the rest. */
export function findingSections(findings: readonly Finding[]): FindingSection[] {
  const tests = findings.filter(isTest);
  const areGating = tests.some(({ gating }) => gating);
  return [
    ...Object.entries(ADVICE).map(([title, advice]) => ({
      title,
      advice,
      findings: findings.filter((finding) => finding.classification === title && !isTest(finding)),
    })),
    {
      title: "tests",
      advice: `${areGating ? "" : "these only warn; "}--fix records them`,
      findings: tests,
    },
  ].filter((section) => section.findings.length > 0);
}

/** What a fact says, with its name unless that is part of it. */
export function factText({ name, content }: KnownFact): string {
  if (name.endsWith(content) && name.includes(" ")) return name;
  return content.startsWith(name) ? content : `${name}: ${content}`;
}

/** Both values on a line each. Long ones are cut to the part where they differ. */
export function shownValues({ before, after }: Finding): { before?: string; after?: string } {
  let start = 0;
  if (before !== null && after !== null && Math.max(before.length, after.length) > VALUE_WIDTH) {
    while (start < before.length && before[start] === after[start]) start++;
    start = start > CONTEXT_WIDTH ? before.lastIndexOf(" ", start - CONTEXT_WIDTH) + 1 || start : 0;
  }
  const cut = (text: string | null): string | undefined =>
    text === null ? undefined : oneLine(`${start > 0 ? "…" : ""}${text.slice(start)}`, VALUE_WIDTH);
  return { before: cut(before), after: cut(after) };
}

/** A whole finding in one sentence. */
export function findingSentence(finding: Finding): string {
  const { name, classification, reason, sources } = finding;
  if (sources) return sidesSentence({ name, sources });
  const { before, after } = shownValues(finding);
  if (classification === "drifted") {
    return `${name} drifted (${reason}): was ${before}; now ${after}`;
  }
  const value = before ?? after;
  return `${name} is ${classification} (${reason})${value && value !== name ? `: ${value}` : ""}`;
}

/** Two differing values and where each is stated. */
export function sidesSentence({ name, sources }: Pick<Disagreement, "name" | "sources">): string {
  return `${name}: ${
    sources.map((side) => `${locationText(side)} says ${side.value}`).join(", but ")
  }`;
}

/** Why a disagreement is no finding. */
export function statusText({ status, authority, sources }: Disagreement): string {
  const loser = sources.find(({ id }) => id !== authority);
  if (status === "preferred" && loser) {
    return `decided: ${locationText(loser)} is the one to correct`;
  }
  return status === "unrelated" ? "decided: unrelated" : "uncertain: perhaps not the same subject";
}

/** What could not be read, and what that cost. */
export function blindSpotSentence(source: UnreadableSource): string {
  const { reason, unchecked } = source;
  const cost = unchecked.length === 0
    ? ""
    : `; ${counted(unchecked.length, "fact")} not checked and kept in the graph`;
  // A connector's or a reader's own error already names the source.
  if (new RegExp(`^Cannot \\w+ ${RegExp.escape(source.path)}\\b`, "i").test(reason)) {
    return reason + cost;
  }
  const cause = reason.replace(`Cannot read "${source.path}": `, "");
  return `Cannot read ${locationText(source)}: ${cause}${cost}`;
}

/** The figures of a run as label and text. */
export function summaryRows(result: PipelineResult): [label: string, text: string][] {
  const { facts, findings, gaps, coverage, unreadable, remediations, graphPresent } = result;
  const byClass = Object.groupBy(findings, ({ classification }) => classification);
  const byExtractor = Map.groupBy(facts, ({ extractor }): string => extractor);
  const kinds = Object.entries(FACT_NOUNS).flatMap(([extractor, noun]) => {
    const count = byExtractor.get(extractor)?.length;
    return count ? counted(count, noun) : [];
  });
  const counts = (["new", "stale", "drifted", "contradicting"] as const)
    .map((kind) => `${byClass[kind]?.length ?? 0} ${kind}`);
  const undocumented = gaps.reduce((sum, row) => sum + row.undocumented.length, 0);
  const unchecked = unreadable.reduce((sum, source) => sum + source.unchecked.length, 0);
  const rows: [string, string | false][] = [
    ["Graph", !graphPresent && "none yet; --fix creates it"],
    ["Drift Score", result.driftScore.toFixed(2)],
    ["Findings", counts.join(", ")],
    ["Extraction", kinds.join(", ") || "no facts"],
    ["Gaps", `${undocumented} undocumented in ${counted(gaps.length, "domain")}`],
    ["Coverage", coverage.score !== null && `${coverage.score} (${coverage.grade})`],
    [
      "Connectors skipped",
      unreadable.map(({ path }) => path).filter(isConnector).join(", ") || false,
    ],
    [
      "Unreadable",
      unreadable.length > 0 &&
      `${counted(unreadable.length, "source")}, ${counted(unchecked, "fact")} not checked`,
    ],
    ["Not read", unreadText(result)],
    ["Skipped", skippedText(result)],
    ["Convergence", result.iterations > 1 && counted(result.iterations, "iteration")],
    ["Remediations", remediations.length > 0 && `${remediations.length} applied`],
  ];
  return rows.flatMap(([label, text]) => text ? [[label, text]] : []);
}

/** `3 Kotlin files, 1 Swift file`, or nothing. */
export function unreadText({ unread = [] }: PipelineResult): string {
  return unread.map(({ language, files }) => counted(files, `${language} file`)).join(", ");
}

function skippedText({ skipped }: PipelineResult): string {
  const whole = skipped.filter(({ reason }) => !reason.startsWith(PARTLY_PARSED));
  return [...Map.groupBy(whole, ({ reason }) => reason)]
    .map(([reason, { length }]) => `${counted(length, "path")} (${reason})`).join(", ");
}
