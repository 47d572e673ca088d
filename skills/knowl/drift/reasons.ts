/** Why one atom needs a review, and where its code has moved. */

import type { Atom, Evidence } from "../atoms/atom.ts";
import { withReceipts } from "../atoms/receipts.ts";
import type { Cause } from "../causes/cause.ts";
import { findDeclaration } from "../code/declarations.ts";
import { hasSeen } from "../evidence/baseline.ts";
import { type CheckedEvidence, lookUp } from "../evidence/check.ts";
import { type Citation, citationsOf } from "../evidence/citations.ts";
import {
  isPartFingerprint,
  splitSymbolLocator,
  type Target,
  targetOf,
} from "../evidence/locator.ts";
import type { Change } from "./changes.ts";
import type { Diff } from "./diff.ts";

/** What a fingerprint or a baseline shows to have changed. */
export interface Reason {
  path: string;
  text: string;
  /** Absent for a cited file. */
  evidence?: Evidence;
  /** Set if the evidence itself is as it was. */
  isOfDependency?: boolean;
}

export interface Assessment {
  reasons: Reason[];
  /** The same with their lines, the likeliest first, once they are explained. */
  causes: Cause[];
  /** For guidance, the changed files that it applies to. */
  reminded: string[];
  /** The new place of each piece of evidence that has moved. */
  movedEvidence: Map<Evidence, Target>;
  /** For evidence that only seems to have moved, the look-alike that was there at the base. */
  twins: Map<Evidence, string>;
  /** The new path of each file that was cited by name and has been renamed. */
  renamed: Map<string, string>;
}

const VIA = { path: "affected path", source: "source", tag: "tag" };

export async function assess(
  diff: Diff,
  { atom, checked }: { atom: Atom; checked: readonly CheckedEvidence[] },
): Promise<Assessment> {
  const found: Assessment = {
    reasons: [],
    causes: [],
    reminded: [],
    movedEvidence: new Map(),
    twins: new Map(),
    renamed: new Map(),
  };
  const targets = atom.evidence.map((evidence) => evidence.gone ? undefined : targetOf(evidence));
  const decided = new Set<string>();
  for (const [index, evidence] of atom.evidence.entries()) {
    const target = targetOf(evidence);
    if (!target) continue;
    const { reason, movedTo, twin } = await judge(diff, {
      evidence,
      target,
      checked: checked[index],
    });
    const symbolsDecide = target.name === undefined &&
      targets.some((other) => other?.name !== undefined && other.path === target.path);
    if (reason && !symbolsDecide) {
      const [dependency] = checked[index].changedDependencies ?? [];
      const { path } = dependency === undefined ? target : splitSymbolLocator(dependency)!;
      found.reasons.push({
        path,
        text: reason,
        evidence,
        isOfDependency: dependency !== undefined,
      });
    }
    if (twin) found.twins.set(evidence, twin);
    if (movedTo) found.movedEvidence.set(evidence, movedTo);
    if (movedTo) decided.add(movedTo.path);
    if (!evidence.gone) decided.add(target.path);
  }
  const { baselines } = withReceipts(diff.code, atom);
  for (const citation of citationsOf(atom)) {
    const baseline = baselines.find(({ path }) => path === citation.path);
    for (const path of diff.under(citation.path)) {
      const change = diff.changes.get(path)!;
      if (change.kind === "moved away" && path === citation.path) {
        const isFollowed = citation.via !== "path" && atom.affectedPaths.includes(change.other);
        if (!isFollowed) found.renamed.set(path, change.other);
      } else if (atom.guidance) found.reminded.push(path);
      else if (!decided.has(path) && !(baseline && await hasSeen(diff.code, baseline, path))) {
        found.reasons.push({ path, text: describe(path, change, citation) });
        decided.add(path);
      }
    }
  }
  return atom.guidance ? { ...found, reasons: [], twins: new Map() } : found;
}

async function judge(
  diff: Diff,
  { evidence, target, checked }: { evidence: Evidence; target: Target; checked: CheckedEvidence },
): Promise<{ reason?: string; movedTo?: Target; twin?: string }> {
  if (checked.newLocator !== undefined) {
    const to = targetOf({ type: evidence.type, locator: checked.newLocator })!;
    const wereBothThere = !isPartFingerprint(evidence.fingerprint ?? "") &&
      await heldAtBase(diff, evidence, target) &&
      await heldAtBase(diff, evidence, to);
    const reason = checked.state === "stale" ? checked.reason : undefined;
    if (!wereBothThere) return { movedTo: to, reason };
    const twin = checked.newLocator;
    return { reason: `${evidence.locator} no longer exists; ${twin} was there already`, twin };
  }
  const isAnchored = evidence.fingerprint !== undefined || evidence.gone;
  const change = isAnchored ? undefined : diff.changes.get(target.path);
  if (change?.kind === "moved away" && evidence.contentHash === undefined) {
    const to = { ...target, path: change.other };
    if (await lookUp(diff.code, to)) return { movedTo: to };
  }
  const renamed = diff.changes.get(target.path);
  if (renamed?.kind === "moved away" && isPartFingerprint(evidence.fingerprint ?? "")) {
    const now = await lookUp(diff.code, { ...target, path: renamed.other }, evidence);
    if (now && "fingerprint" in now && now.fingerprint === evidence.fingerprint) {
      return { movedTo: { path: renamed.other, name: now.name } };
    }
  }
  if (checked.state === "stale") return { reason: checked.reason };
  if (!change || (target.name !== undefined && await diff.base.isUnchanged(target))) return {};
  return { reason: `${evidence.locator} has changed` };
}

/** Whether the evidence's body stood at `target` before the branch began. */
async function heldAtBase(diff: Diff, evidence: Evidence, target: Target): Promise<boolean> {
  const version = await diff.base.version(target.path);
  if (version === "same") return await lookUp(diff.code, target) !== undefined;
  if (version === "absent") return false;
  if (target.name === undefined) {
    return [version.fingerprint, version.bytes].includes(evidence.fingerprint);
  }
  const declaration = version.outline && findDeclaration(version.outline, target.name);
  return declaration?.bodyFingerprint === evidence.body;
}

function describe(path: string, { kind, other }: Change, citation: Citation): string {
  const what = {
    "added": "was added",
    "changed": "has changed",
    "deleted": "was deleted",
    "moved away": `has moved to ${other}`,
    "moved here": `has moved here from ${other}`,
  }[kind];
  return `${path} ${what} (${VIA[citation.via]}${
    path === citation.path ? "" : ` ${citation.path}`
  })`;
}
