/**
 * Finds the business facts in a project's code, diagrams and documents, and says which have drifted
 * from the committed graph or contradict each other.
 *
 * @example List what a project says, without writing anything
 * ```ts
 * import assert from "node:assert/strict";
 * import { formatReport, runKnowledgePipeline } from "@lorekit/lorekit/knowledge-pipeline";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/refunds.ts`, "export const REFUND_WINDOW_DAYS = 30;\n");
 *
 * const result = await runKnowledgePipeline(folder, { write: false });
 * assert.deepEqual(result.facts.map((fact) => fact.name), ["REFUND_WINDOW_DAYS"]);
 * assert.match(formatReport(result, { format: "markdown" }), /WARN/);
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @module
 */

export type { Change, ChangeKind } from "../../lib/changes/change.ts";
export { InputError } from "../../lib/errors.ts";
export type { Endpoint } from "../../lib/services/endpoints.ts";
export type { ExtractorName, FactType } from "./fact.ts";
export type { PipelineOptions, Reviewer, Ruling } from "./options.ts";
export { runKnowledgePipeline } from "./pipeline.ts";
export { formatReport } from "./report/format.ts";
export type { ReportFormat, ReportOptions } from "./report/options.ts";
export type {
  Classification,
  Comparison,
  Coverage,
  Disagreement,
  DomainGaps,
  Finding,
  KnownFact,
  OutdatedPassage,
  PipelineResult,
  Remediation,
  Severity,
  SkippedPath,
  StatedValue,
  UnreadableSource,
  UnreadLanguage,
  Verdict,
} from "./result.ts";
