/** Changes as findings. */

import { isMasked, mask } from "../../../lib/text/secrets.ts";
import { type Fact, isTest } from "../fact.ts";
import type { Entry } from "../graph/graph.ts";
import type { Classification, Finding, Severity } from "../result.ts";
import type { Change } from "../reconcile/reconcile.ts";
import { NOW_MASKED } from "../reconcile/rereadings.ts";

/** The severity of each kind of finding, the worst first. */
export const SEVERITIES: Readonly<Record<Classification, Severity>> = {
  contradicting: "critical",
  stale: "high",
  drifted: "medium",
  new: "low",
};

const CUT = /… #\w{8}$/;
/** Up to the next comma that is outside quotes and brackets. */
const MEMBER = /(?! )(?:"(?:[^"\\]|\\.)*"|[[({](?:"(?:[^"\\]|\\.)*"|[^"\])}])*[\])}]|[^,"[({])+/g;
const LONG_LIST = 160;
const MAX_MEMBERS = 5;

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
  const gating = classification !== "new" && !change.harmless &&
    (!isTest({ extractor }) || context.gateOnTests);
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
    ...valuesOf(change),
    reason: change.harmless ??
      (!fact ? context.lossAt(path) : !entry ? "not in the graph" : driftReason(entry, fact)),
  };
}

/** Masking a secret does not take it out of the commits that held it. */
export function exposureRemarks(findings: readonly Finding[]): string[] {
  return findings.filter(({ reason }) => reason === NOW_MASKED).map(({ name, path }) =>
    `The graph held the secret ${name} (${path}) in clear, so it is in the repository's history: ` +
    "replace it with a new one"
  );
}

function valuesOf({ entry, fact, harmless }: Change): Pick<Finding, "before" | "after"> {
  if (!fact && harmless === NOW_MASKED) return { before: mask(entry.content), after: null };
  if (!entry || !fact) return { before: entry?.content ?? null, after: fact?.content ?? null };
  if (entry.content === fact.content) return { before: entry.name, after: fact.name };
  // A report travels further than the graph does.
  if (isMasked(fact.content) && (!isMasked(entry.content) || harmless === NOW_MASKED)) {
    return { before: mask(entry.content), after: fact.content };
  }
  const [before, after] = [entry, fact].map((it) => isCut(entry) ? it.content : wholeOf(it));
  return { before, after };
}

function driftReason(entry: Entry, fact: Fact): string {
  const members = changedMembers(entry, fact);
  const what = entry.name !== fact.name
    ? `renamed from ${entry.name}`
    : `${members.length > 0 ? members.join(", ") : "content"} changed`;
  return entry.path === fact.path ? what : `${what}, and moved from ${entry.path}`;
}

/** In a list too long to read through, the first members that came, went or have another value. */
function changedMembers(entry: Entry, fact: Fact): string[] {
  const isLongList = fact.extractor === "enum-constants" && fact.members &&
    fact.content.length > LONG_LIST;
  if (!isLongList || isCut(entry) || isMasked(fact.content)) return [];
  const [before, after] = [entry, fact].map((it) => new Set(wholeOf(it).match(MEMBER)));
  const names = [...before.symmetricDifference(after)].map((it) => it.trim().split(" = ")[0]);
  const distinct = [...new Set(names)];
  return distinct.length > MAX_MEMBERS ? [...distinct.slice(0, MAX_MEMBERS), "more"] : distinct;
}

function wholeOf({ content, rest }: Pick<Entry, "content" | "rest">): string {
  return rest === undefined ? content : content.replace(CUT, () => rest);
}

/** Whether only the digest of the content's end is known. */
function isCut({ content, rest }: Entry): boolean {
  return rest === undefined && CUT.test(content);
}
