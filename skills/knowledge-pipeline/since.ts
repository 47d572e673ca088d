/** What a branch changes. It needs no graph. */

import { publicChange } from "../../lib/changes/change.ts";
import { isIgnored } from "../../lib/files/walk.ts";
import type { TreeChange } from "../../lib/source/file_tree.ts";
import { changeSince } from "../../lib/source/since.ts";
import { pathOf } from "../../lib/source/tree_change.ts";
import { NO_GATE, verdictOf } from "./assessment.ts";
import { findChanges } from "./detect/changes/find.ts";
import { outdatedByChange } from "./detect/outdated/by_change.ts";
import { withOutdated } from "./detect/outdated/result.ts";
import { exclusionOf, unreadAmong } from "./extract/inventory.ts";
import type { Project } from "./project.ts";
import type { PipelineResult, UnreadableSource } from "./result.ts";

/** What lorekit itself stores is no part of the product. */
const OWN_FILES = /(^|\/)\.(harness|knowl)\//;

/**
 * Compares the project with where it left `revision`, and runs the gate if there is one.
 *
 * @throws {InputError} If the history is not there to read.
 */
export async function runSince(
  project: Project,
  { revision, gate }: { revision: string; gate?: (project: Project) => Promise<PipelineResult> },
): Promise<PipelineResult> {
  project.onProgress?.(`Comparing with ${revision}`);
  const branch = changeSince(project.root, revision);
  const files = branch.files.filter((file) => !OWN_FILES.test(pathOf(file)));
  const isExcluded = await exclusionOf(project.config);
  const change = { ...branch, files: files.filter((file) => !isExcluded(pathOf(file))) };
  const problems = new Map<string, UnreadableSource>();
  const found = await findChanges(change, {
    unreadable: (source) => problems.set(source.path, { ...source, unchecked: [] }),
  });

  const result = gate ? await gateOnChange(project, { gate, change }) : NO_GATE;
  for (const source of result.unreadable) problems.set(source.path, source);
  const unread = await unreadAmong(change.files.map(pathOf), project.config);
  const isQuiet = problems.size + unread.length === 0 &&
    found.every(({ level }) => level !== "rule");
  const outdated = await outdatedByChange(change, {
    changes: found,
    documents: project.config.documents,
    isIgnored: (path) => isIgnored(project.root, path),
  });
  // A value that no finder reports is worth listing once a document is seen to state it.
  const causes = outdated.passages.flatMap(({ change }) => change ?? []);
  const changes = new Map(
    [...found.map(publicChange), ...causes].map((it) => [JSON.stringify(it), it]),
  );
  return withOutdated({
    ...result,
    verdict: result.verdict === "pass" && !isQuiet ? "warn" : result.verdict,
    unreadable: [...problems.values()],
    unread,
    since: { revision, base: branch.base.id, head: branch.head.id, files: files.length },
    changes: [...changes.values()],
  }, outdated);
}

/**
 * The gate's result as far as this change answers for it. Facts that were new before it are left
 * out, and a contradiction between files that it has not touched only warns.
 */
async function gateOnChange(
  project: Project,
  { gate, change }: { gate: (project: Project) => Promise<PipelineResult>; change: TreeChange },
): Promise<PipelineResult> {
  const remembering = { ...project, indexes: new Map() };
  const result = await gate(remembering);
  if (result.findings.length === 0) return result;
  const touched = new Set(change.files.map(pathOf));
  let findings = result.findings.map((finding) =>
    finding.sources?.every(({ path }) => !touched.has(path))
      ? { ...finding, gating: false }
      : finding
  );
  if (findings.some(({ classification }) => classification === "new")) {
    const { addedBy } = await import("./detect/changes/added_facts.ts");
    const isAdded = await addedBy(remembering, change);
    findings = findings.filter((it) => it.classification !== "new" || isAdded(it));
  }
  return { ...result, findings, verdict: verdictOf(findings, true) };
}
