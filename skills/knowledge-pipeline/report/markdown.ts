/** The report for a pull request's comment or a job's summary. */

import { escapeLine, inlineCode, table } from "../../../lib/markdown/write.ts";
import { gapsTable, undocumentedLists } from "../detect/gaps/document.ts";
import type { Finding, PipelineResult } from "../result.ts";
import type { ReportOptions } from "./options.ts";
import {
  blindSpotSentence,
  findingSections,
  placeText,
  shownValues,
  sidesSentence,
  statusText,
  summaryRows,
} from "./phrases.ts";

/** A forge refuses a comment of more than 65,000 characters. */
const MAX_ROWS = 30;

/** GitHub-flavoured Markdown. */
export function markdownReport(result: PipelineResult, options: ReportOptions): string {
  const blocks = [
    `## Knowledge pipeline: ${result.verdict.toUpperCase()}`,
    summaryRows(result).map(([label, text]) => `- **${label}:** ${escapeLine(text)}`).join("\n"),
    ...findingSections(result.findings).flatMap(({ title, advice, findings }) => [
      `### ${title[0].toUpperCase()}${title.slice(1)} (${findings.length})`,
      `To settle: ${escapeLine(advice)}.`,
      findingTable(findings.slice(0, MAX_ROWS)),
      ...findings.length > MAX_ROWS ? [`... and ${findings.length - MAX_ROWS} more.`] : [],
    ]),
    ...listSection("Not checked", result.unreadable.map(blindSpotSentence)),
    ...listSection(
      "Uncertain and decided contradictions",
      (options.disagreements ? result.disagreements : [])
        .map((dispute) => `${sidesSentence(dispute)} (${statusText(dispute)})`),
    ),
    ...options.coverage
      ? ["### Coverage", gapsTable(result.gaps), ...undocumentedLists(result, "####")]
      : [],
  ];
  return `${blocks.join("\n\n")}\n`;
}

function listSection(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  return [`### ${title}`, items.map((item) => `- ${escapeLine(item)}`).join("\n")];
}

function findingTable(findings: readonly Finding[]): string {
  if (findings[0].sources) {
    return table(
      ["Subject", "1", "2", "Id"],
      findings.map(({ name, sources = [], id }) => [
        escapeLine(name),
        ...sources.map((side) => `${escapeLine(side.value)} in ${inlineCode(placeText(side))}`),
        inlineCode(id),
      ]),
    );
  }
  return table(
    ["Fact", "Where", "Before", "After", "Id"],
    findings.map((finding) => {
      const { before, after } = shownValues(finding);
      return [finding.name, placeText(finding), before, after, finding.id]
        .map((text) => text ? inlineCode(text) : "");
    }),
  );
}
