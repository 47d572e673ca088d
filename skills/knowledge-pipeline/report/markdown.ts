/** The report for a pull request's comment or a job's summary. */

import { locationText } from "../../../lib/report/report.ts";
import { escapeLine, inlineCode, table } from "../../../lib/markdown/write.ts";
import { fold, markdownBlocks, withinLimit } from "../../../lib/report/markdown.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { gapsTable, undocumentedLists } from "../detect/gaps/document.ts";
import type { Finding, PipelineResult } from "../result.ts";
import type { ReportOptions } from "./options.ts";
import {
  blindSpotSentence,
  findingSections,
  shownValues,
  sidesSentence,
  statusText,
  summaryRows,
} from "./phrases.ts";
import { changeSections } from "./sections.ts";

const MAX_ROWS = 30;
const MAX_DOMAINS = 200;

/** GitHub-flavoured Markdown. */
export function markdownReport(result: PipelineResult, options: ReportOptions): string {
  const blocks = [
    `## Knowledge pipeline: ${result.verdict.toUpperCase()}`,
    summaryRows(result).map(([label, text]) => `- **${label}:** ${escapeLine(text)}`).join("\n"),
    ...markdownBlocks(changeSections(result), options),
    ...findingSections(result.findings).flatMap(({ title, advice, findings }) => [
      `### ${title[0].toUpperCase()}${title.slice(1)} (${findings.length})`,
      `To settle: ${escapeLine(advice)}.`,
      findings.some(({ gating }) => gating)
        ? findingTable(findings.slice(0, MAX_ROWS))
        : fold("Show", [findingTable(findings.slice(0, MAX_ROWS))]),
      ...more(findings),
    ]),
    ...listSection("Not checked", result.unreadable.map(blindSpotSentence)),
    ...listSection(
      "Uncertain and decided contradictions",
      (options.disagreements ? result.disagreements : [])
        .map((dispute) => `${sidesSentence(dispute)} (${statusText(dispute)})`),
    ),
    ...options.coverage
      ? [
        "### Coverage",
        gapsTable(result.gaps.slice(0, MAX_DOMAINS)),
        ...undocumentedLists(result, "####"),
      ]
      : [],
  ];
  return withinLimit(blocks);
}

function listSection(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, MAX_ROWS).map((item) => `- ${escapeLine(oneLine(item, 400))}`);
  return [`### ${title}`, rows.join("\n"), ...more(items)];
}

function more({ length }: readonly unknown[]): string[] {
  return length > MAX_ROWS ? [`... and ${length - MAX_ROWS} more.`] : [];
}

function findingTable(findings: readonly Finding[]): string {
  if (findings[0].sources) {
    return table(
      ["Subject", "1", "2", "Id"],
      findings.map(({ name, sources = [], id }) => [
        escapeLine(name),
        ...sources.map((side) => `${escapeLine(side.value)} in ${inlineCode(locationText(side))}`),
        inlineCode(id),
      ]),
    );
  }
  return table(
    ["Fact", "Where", "Before", "After", "Id"],
    findings.map((finding) => {
      const { before, after } = shownValues(finding);
      return [finding.name, locationText(finding), before, after, finding.id]
        .map((text) => text ? inlineCode(text) : "");
    }),
  );
}
