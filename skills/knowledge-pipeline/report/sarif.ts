/** The report as SARIF 2.1.0, for code scanning. */

import { VERSION } from "../../../lib/manifest.ts";
import { isLink } from "../paths.ts";
import type { Classification, Finding, PipelineResult } from "../result.ts";
import type { ReportOptions } from "./options.ts";
import { ADVICE, blindSpotSentence, findingSentence, repositoryPath } from "./phrases.ts";

const RULES: Readonly<Record<Classification, string>> = {
  contradicting: "Two sources give different values for one subject",
  stale: "A fact in the graph is gone from the project",
  drifted: "A fact says something other than the graph does",
  new: "A fact is not in the graph yet",
};

/** One run, with a result for each finding. */
export function sarifReport(result: PipelineResult, { base }: ReportOptions): string {
  const rules = (Object.keys(RULES) as Classification[]).map((id) => ({
    id,
    shortDescription: { text: RULES[id] },
    help: { text: ADVICE[id] },
  }));
  const run = {
    tool: { driver: { name: "lorekit knowledge-pipeline", version: VERSION, rules } },
    invocations: [{
      executionSuccessful: true,
      toolExecutionNotifications: result.unreadable.map((source) => ({
        level: "warning",
        message: messageOf(blindSpotSentence(source)),
      })),
    }],
    results: result.findings.map((finding) => resultOf(finding, base)),
  };
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function resultOf(finding: Finding, base: string | undefined): unknown {
  const { id, classification, gating, sources } = finding;
  // Code scanning needs a file of the repository as the first location.
  const [place, ...others] = (sources ?? [finding])
    .toSorted((a, b) => Number(isLink(a.path)) - Number(isLink(b.path)));
  return {
    ruleId: classification,
    level: gating ? "error" : classification === "new" ? "note" : "warning",
    message: messageOf(findingSentence(finding)),
    locations: [locationOf(place, base)],
    relatedLocations: sources && others.map((other) => locationOf(other, base)),
    partialFingerprints: { "lorekitId/v1": id },
  };
}

/** In SARIF, square brackets make a link. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]") };
}

function locationOf({ path, line }: Pick<Finding, "path" | "line">, base?: string): unknown {
  const uri = isLink(path)
    ? URL.parse(path)?.href ?? encodeURI(path)
    : repositoryPath(path, base).split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } } };
}
