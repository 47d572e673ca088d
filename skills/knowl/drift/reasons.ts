/** Why one atom needs a review, and where its code has moved. */

import type { Atom, Evidence } from "../atoms/atom.ts";
import { findDeclaration } from "../code/declarations.ts";
import { hasSeen } from "../evidence/baseline.ts";
import { type CheckedEvidence, lookUp } from "../evidence/check.ts";
import { type Citation, citationsOf } from "../evidence/citations.ts";
import { type Target, targetOf } from "../evidence/locator.ts";
import type { Change } from "./changes.ts";
import type { Diff } from "./diff.ts";

export interface Assessment {
  reasons: { path: string; text: string }[];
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
    if (reason && !symbolsDecide) found.reasons.push({ path: target.path, text: reason });
    if (twin) found.twins.set(evidence, twin);
    if (movedTo) found.movedEvidence.set(evidence, movedTo);
    if (movedTo) decided.add(movedTo.path);
    if (!evidence.gone) decided.add(target.path);
  }
  for (const citation of citationsOf(atom)) {
    const baseline = atom.baselines.find(({ path }) => path === citation.path);
    for (const path of diff.under(citation.path)) {
      const change = diff.changes.get(path)!;
      if (change.kind === "moved away" && path === citation.path) {
        const isFollowed = citation.via !== "path" && atom.affectedPaths.includes(change.other);
        if (!isFollowed) found.renamed.set(path, change.other);
      } else if (!decided.has(path) && !(baseline && await hasSeen(diff.code, baseline, path))) {
        found.reasons.push({ path, text: describe(path, change, citation) });
        decided.add(path);
      }
    }
  }
  return found;
}

async function judge(
  diff: Diff,
  { evidence, target, checked }: { evidence: Evidence; target: Target; checked: CheckedEvidence },
): Promise<{ reason?: string; movedTo?: Target; twin?: string }> {
  if (checked.newLocator !== undefined) {
    const to = targetOf({ type: evidence.type, locator: checked.newLocator })!;
    const wereBothThere = await heldAtBase(diff, evidence, target) &&
      await heldAtBase(diff, evidence, to);
    if (!wereBothThere) return { movedTo: to };
    const twin = checked.newLocator;
    return { reason: `${evidence.locator} no longer exists; ${twin} was there already`, twin };
  }
  const isAnchored = evidence.fingerprint !== undefined || evidence.gone;
  const change = isAnchored ? undefined : diff.changes.get(target.path);
  if (change?.kind === "moved away" && evidence.contentHash === undefined) {
    const to = { ...target, path: change.other };
    if (await lookUp(diff.code, to)) return { movedTo: to };
  }
  if (checked.state === "stale") return { reason: checked.reason };
  if (!change || (target.name !== undefined && await isAsAtBase(diff, target))) return {};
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

/** Evidence without a fingerprint of its own is compared with the base instead. */
async function isAsAtBase({ code, base }: Diff, target: Target): Promise<boolean> {
  const version = await base.version(target.path);
  const outline = typeof version === "string" ? undefined : version.outline;
  const before = outline && findDeclaration(outline, target.name!);
  const now = await lookUp(code, target);
  return !!before && !!now && "fingerprint" in now && now.fingerprint === before.fingerprint;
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
