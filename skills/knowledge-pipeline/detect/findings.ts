/** Changes as findings. */

import { type Fact, isTest } from "../fact.ts";
import type { Entry } from "../graph/graph.ts";
import type { Classification, Finding, Severity } from "../result.ts";
import type { Change } from "../reconcile/reconcile.ts";

/** The severity of each kind of finding, the worst first. */
export const SEVERITIES: Readonly<Record<Classification, Severity>> = {
  contradicting: "critical",
  stale: "high",
  drifted: "medium",
  new: "low",
};

/** What wording and weighing a finding depends on. */
export interface FindingContext {
  gateOnTests: boolean;
  /** Why a fact is no longer found at this path. */
  lossAt(path: string): string;
}

/** The finding that a change amounts to, if any. */
export function findingOf(change: Change, context: FindingContext): Finding | undefined {
  if (change.kind === "same" || change.kind === "unchecked") return undefined;
  const { kind: classification, entry, fact } = change;
  const { id, name, extractor, path } = change.kind === "stale" ? change.entry : change.fact;
  const gating = classification !== "new" &&
    (!isTest({ extractor }) || context.gateOnTests);
  const isRespelled = entry && fact && entry.content === fact.content;
  const shown = isRespelled ? "name" : "content";
  return {
    id,
    classification,
    severity: gating ? SEVERITIES[classification] : "low",
    gating,
    name,
    extractor,
    domains: [...new Set([fact?.domain ?? [], entry?.domain ?? []].flat())],
    path,
    line: fact?.line ?? null,
    before: entry?.[shown] ?? null,
    after: fact?.[shown] ?? null,
    reason: !fact ? context.lossAt(path) : !entry ? "not in the graph" : driftReason(entry, fact),
  };
}

function driftReason(entry: Entry, fact: Fact): string {
  const what = entry.name === fact.name ? "content changed" : `renamed from ${entry.name}`;
  return entry.path === fact.path ? what : `${what}, and moved from ${entry.path}`;
}
