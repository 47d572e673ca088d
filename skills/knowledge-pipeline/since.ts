/** What a branch changes, with no graph to go by. */

import type { Change, FoundChange } from "../../lib/changes/change.ts";
import { changeSince } from "../../lib/source/since.ts";
import { pathOf } from "../../lib/source/tree_change.ts";
import { findChanges } from "./detect/changes/find.ts";
import type { Project } from "./project.ts";
import type { Comparison, PipelineResult, UnreadableSource } from "./result.ts";

/** What lorekit itself stores is no part of the product. */
const OWN_FILES = /(^|\/)\.(harness|knowl)\//;

const NO_GATE: PipelineResult = {
  verdict: "pass",
  driftScore: 0,
  iterations: 1,
  graphPresent: false,
  facts: [],
  findings: [],
  disagreements: [],
  gaps: [],
  coverage: { score: null, grade: "N/A" },
  remediations: [],
  unreadable: [],
  skipped: [],
  remarks: [],
};

/** What `--since` adds to a result. */
export interface SinceResult {
  since: Comparison;
  changes: Change[];
  unreadable: UnreadableSource[];
}

/** @throws {InputError} If the history is not there to read. */
export async function compareSince(project: Project, revision: string): Promise<SinceResult> {
  project.onProgress?.(`Comparing with ${revision}`);
  const branch = changeSince(project.root, revision);
  const files = branch.files.filter((file) => !OWN_FILES.test(pathOf(file)));
  const unreadable = new Map<string, UnreadableSource>();
  const found = await findChanges({ ...branch, files }, {
    unreadable: (source) => unreadable.set(source.path, { ...source, unchecked: [] }),
  });
  return {
    since: { revision, base: branch.base.id, head: branch.head.id, files: files.length },
    changes: found.map(publicChange),
    unreadable: [...unreadable.values()],
  };
}

/** The gate's result, if it ran, with what the comparison found. */
export function withComparison(
  gate: PipelineResult | undefined,
  { unreadable, ...compared }: SinceResult,
): PipelineResult {
  const result = gate ?? NO_GATE;
  const known = new Set(result.unreadable.map(({ path }) => path));
  const isQuiet = unreadable.length === 0 &&
    !compared.changes.some(({ level }) => level === "rule");
  return {
    ...result,
    ...compared,
    verdict: result.verdict === "pass" && !isQuiet ? "warn" : result.verdict,
    unreadable: [...result.unreadable, ...unreadable.filter(({ path }) => !known.has(path))],
  };
}

function publicChange(change: FoundChange): Change {
  const { level, kind, name, path, line, before, after, breaking, summary } = change;
  return { level, kind, name, path, line, before, after, breaking, summary };
}
