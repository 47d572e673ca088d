import { annotationsOf } from "../../../lib/report/github.ts";
import { render } from "../../../lib/report/render.ts";
import type { Report } from "../../../lib/report/report.ts";
import { sarifOf } from "../../../lib/report/sarif.ts";
import { inert } from "../../../lib/terminal/workflow_command.ts";
import type { PipelineResult } from "../result.ts";
import { htmlReport } from "./html.ts";
import { markdownReport } from "./markdown.ts";
import type { ReportOptions } from "./options.ts";
import { summaryRows } from "./phrases.ts";
import {
  changeSections,
  gateSections,
  headline,
  sarifOptions,
  tallies,
  unreadableSection,
} from "./sections.ts";
import { textReport } from "./text.ts";

const TOOL = "lorekit knowledge-pipeline";

/**
 * A result as the command prints it.
 *
 * @param result What `runKnowledgePipeline` gave.
 * @param options The format, and what to include.
 * @returns Text that ends in a newline.
 */
export function formatReport(result: PipelineResult, options: ReportOptions = {}): string {
  const { format = "text" } = options;
  if (format === "json") return `${JSON.stringify(result, null, 2)}\n`;
  if (format === "sarif") {
    const sections = [...changeSections(result), ...gateSections(result, false)];
    return sarifOf({ tool: TOOL, headline: "", sections }, { ...options, ...sarifOptions(result) });
  }
  const asksForMore = options.coverage || options.disagreements || result.remediations.length > 0;
  const isAboutChange = result.since || (result.outdated && !result.graphPresent);
  if (isAboutChange && !asksForMore) return render(changeReport(result), { ...options, format });
  if (format === "github") return gateAnnotations(result, options);
  if (format === "html") return htmlReport(result, options);
  if (format === "markdown") return inert(markdownReport(result, options));
  return inert(textReport(result, options));
}

function changeReport(result: PipelineResult): Report {
  const sections = [
    ...changeSections(result),
    ...gateSections(result, true),
    unreadableSection(result),
  ];
  return { tool: TOOL, headline: headline(result, tallies(result)), sections };
}

function gateAnnotations(result: PipelineResult, { base }: ReportOptions): string {
  return annotationsOf({
    tool: `Knowledge pipeline: ${result.verdict.toUpperCase()}`,
    headline: summaryRows(result).map((row) => row.join(": ")).join("\n"),
    sections: [
      ...changeSections(result),
      ...gateSections(result, false),
      unreadableSection(result),
    ],
  }, { base });
}
