/** What `--fail-on` can ask a run to fail on. */

import { isTest } from "./fact.ts";
import { GRAPH_FILE } from "./layout.ts";
import type { PipelineResult } from "./result.ts";

const GATES: Readonly<Record<string, ((result: PipelineResult) => boolean) | undefined>> = {
  breaking: ({ changes = [] }) => changes.some(({ breaking }) => breaking),
  rule: ({ changes = [] }) => changes.some(({ level, breaking }) => level === "rule" || breaking),
  outdated: ({ outdated = [] }) => outdated.length > 0,
  drift: ({ verdict }) => verdict === "fail",
  new: ({ findings }) =>
    findings.some((finding) => finding.classification === "new" && !isTest(finding)),
};

/** What to tell someone whose gate {@link lacksGraph}. */
export const NO_GRAPH =
  `There is no graph to check against. Create one with "lorekit knowledge-pipeline --fix", ` +
  `then commit ${GRAPH_FILE}\n`;

/** Whether one of the named gates fails. Names of another skill's gates are passed over. */
export function fails(result: PipelineResult, gates: readonly string[]): boolean {
  return lacksGraph(result, gates) || gates.some((gate) => GATES[gate]?.(result));
}

/** A gate on the graph fails without one, since it could otherwise never fail. */
export function lacksGraph({ graphPresent }: PipelineResult, gates: readonly string[]): boolean {
  return !graphPresent && (gates.includes("drift") || gates.includes("new"));
}
