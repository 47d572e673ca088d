/** Puts outdated passages into a run's result. The search itself loads only when it is needed. */

import { workingTree } from "../../../../lib/source/working_tree.ts";
import type { Project } from "../../project.ts";
import type { Finding, OutdatedPassage, PipelineResult } from "../../result.ts";
import type { Outdated } from "./page.ts";

/** `result` with further passages. On a line that both have, the one with a listed change stays. */
export function withOutdated(
  result: PipelineResult,
  { passages, leftOut }: Outdated,
): PipelineResult {
  const placeOf = ({ path, line }: OutdatedPassage): string => `${path}:${line}`;
  const earlier = result.outdated ?? [];
  const all = [...earlier.filter(({ change }) => change === null), ...passages, ...earlier];
  const outdated = [...Map.groupBy(all, placeOf).values()]
    .map((same) => same.find(({ change }) => change !== null) ?? same[0]);
  const known = new Set(result.skipped.map(({ path }) => path));
  return {
    ...result,
    verdict: result.verdict === "pass" && outdated.length > 0 ? "warn" : result.verdict,
    skipped: [...result.skipped, ...leftOut.filter(({ path }) => !known.has(path))],
    outdated,
  };
}

/** The gate's result with the passages that its drifted facts and lost routes have made false. */
export async function withDriftPassages(
  project: Project,
  result: PipelineResult,
): Promise<PipelineResult> {
  const findings = result.findings.filter(mayBeStated);
  if (findings.length === 0) return result;
  const { outdatedByDrift } = await import("./by_drift.ts");
  const { root, config: { documents } } = project;
  const passages = await outdatedByDrift(findings, { tree: workingTree(root), documents });
  return withOutdated(result, { passages, leftOut: [] });
}

function mayBeStated({ classification, extractor, gating, reason }: Finding): boolean {
  // A better reading of the same code makes no document false.
  if (!gating && !reason.startsWith("renamed")) return false;
  if (extractor === "api-paths") return classification === "stale";
  return classification === "drifted" && ["enum-constants", "validation-rules"].includes(extractor);
}
