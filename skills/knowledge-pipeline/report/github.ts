/** The report as annotations of GitHub Actions. */

import { type Annotation, workflowCommand } from "../../../lib/terminal/workflow_command.ts";
import { isLink } from "../paths.ts";
import type { Finding, PipelineResult } from "../result.ts";
import type { ReportOptions } from "./options.ts";
import { blindSpotSentence, findingSentence, repositoryPath, summaryRows } from "./phrases.ts";

/** One annotation for each finding and unreadable source, then the verdict. */
export function githubReport(result: PipelineResult, { base }: ReportOptions): string {
  function at({ path, line }: { path: string; line?: number | null }): Partial<Annotation> {
    return isLink(path) ? {} : { file: repositoryPath(path, base), line: line ?? undefined };
  }
  const annotations: Annotation[] = [
    // Both sides of a contradiction, since a pull request shows only the files it changes.
    ...result.findings.flatMap((finding) =>
      (finding.sources ?? [finding]).map((place) => ({
        ...at(place),
        level: levelOf(finding),
        title: `${finding.classification}: ${finding.id}`,
        message: findingSentence(finding),
      }))
    ),
    ...result.unreadable.map((source) => ({
      ...at(source),
      level: "warning" as const,
      title: "not checked",
      message: blindSpotSentence(source),
    })),
    {
      level: "notice",
      title: `Knowledge pipeline: ${result.verdict.toUpperCase()}`,
      message: summaryRows(result).map((row) => row.join(": ")).join("\n"),
    },
  ];
  return annotations.map(workflowCommand).join("");
}

function levelOf({ gating, classification }: Finding): Annotation["level"] {
  if (gating) return "error";
  return classification === "new" ? "notice" : "warning";
}
