import { inert } from "../terminal/workflow_command.ts";
import { annotationsOf } from "./github.ts";
import { htmlOf } from "./html.ts";
import { markdownOf } from "./markdown.ts";
import type { Report } from "./report.ts";
import { sarifOf, type SarifOptions } from "./sarif.ts";
import { textOf } from "./text.ts";

/** The ways to show a report to people and their forges. */
export type RenderedFormat = "text" | "markdown" | "github" | "sarif" | "html";

/** A report in one format, ending in a newline. */
export function render(report: Report, options: SarifOptions & { format: RenderedFormat }): string {
  switch (options.format) {
    case "text":
      return inert(textOf(report, options));
    case "markdown":
      return inert(markdownOf(report, options));
    case "github":
      return annotationsOf(report, options);
    case "sarif":
      return sarifOf(report, options);
    case "html":
      return htmlOf(report, options);
  }
}
