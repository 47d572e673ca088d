import type { PipelineResult } from "../result.ts";
import { githubReport } from "./github.ts";
import { htmlReport } from "./html/page.ts";
import { markdownReport } from "./markdown.ts";
import type { ReportFormat, ReportOptions } from "./options.ts";
import { sarifReport } from "./sarif.ts";
import { textReport } from "./text.ts";

const FORMATS: Record<ReportFormat, (result: PipelineResult, options: ReportOptions) => string> = {
  text: textReport,
  json: (result) => `${JSON.stringify(result, null, 2)}\n`,
  markdown: markdownReport,
  github: githubReport,
  sarif: sarifReport,
  html: htmlReport,
};

/**
 * A result as the command prints it.
 *
 * @param result What `runKnowledgePipeline` gave.
 * @param options The format, and what to include.
 * @returns Text that ends in a newline.
 */
export function formatReport(result: PipelineResult, options: ReportOptions = {}): string {
  return FORMATS[options.format ?? "text"](result, options);
}
