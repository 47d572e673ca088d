/** Comparing evidence with the disk. It never changes an atom. */

import { isCurrentScheme } from "../../../lib/syntax/fingerprint.ts";
import type { Atom, Evidence, Relationship } from "../atoms/atom.ts";
import { isBytesFingerprint, isContentFingerprint } from "../code/content.ts";
import { type Declaration, findDeclaration } from "../code/declarations.ts";
import type { Unusable } from "../code/project_files.ts";
import type { CodeView } from "../code/view.ts";
import { sealOf } from "./anchor.ts";
import { changedDependencies, touchedOf } from "./depends_on.ts";
import { sourceUrlOf } from "./gathered.ts";
import { isPartFingerprint, locatorOf, rangeOf, type Target, targetOf } from "./locator.ts";
import { findMove } from "./look_alikes.ts";

/** `untracked` evidence is of a type that cannot be checked, or has nothing to compare with. */
export type EvidenceState = "current" | "moved" | "stale" | "untracked";

/** One piece of evidence against the disk. */
export interface CheckedEvidence {
  /** As stored. */
  type: string;
  /** As stored. */
  locator: string;
  /** As stored. */
  relationship: Relationship;
  /** The verdict. */
  state: EvidenceState;
  /** Why, in a sentence. */
  reason: string;
  /** Where `moved` evidence is now. */
  newLocator?: string;
  /** If the evidence itself is as it was, the locators of what it uses that has changed. */
  changedDependencies?: string[];
  /** As stored. */
  metadata?: Record<string, unknown>;
}

type Verdict = Pick<CheckedEvidence, "state" | "reason" | "newLocator" | "changedDependencies">;

/** The part of the disk that evidence points at, if it is there. */
type Present = Pick<Declaration, "fingerprint" | "bodyFingerprint" | "damaged"> & {
  /** For a range of lines, where it is now. */
  name?: string;
};

const stale = (reason: string): Verdict => ({ state: "stale", reason });
const untracked = (reason: string): Verdict => ({ state: "untracked", reason });

/** For each atom, its evidence in order with a verdict. */
export async function checkAtoms(
  code: CodeView,
  atoms: readonly Atom[],
): Promise<CheckedEvidence[][]> {
  const quick = atoms.map((atom) =>
    atom.evidence.map((each) =>
      touchedOf(code, each).length > 0 ? undefined : withoutParsing(code, each)
    )
  );
  const undecided = atoms.flatMap((atom, row) => atom.evidence.filter((_, at) => !quick[row][at]));
  await code.parse(
    undecided.flatMap((evidence) =>
      [withoutParsing(code, evidence) ? [] : targetOf(evidence)!, touchedOf(code, evidence)].flat()
        .map(({ path }) => path)
    ),
  );
  const slow = new Map<Evidence, Verdict>();
  for (const evidence of undecided) {
    const own = withoutParsing(code, evidence) ?? await byMeaning(code, evidence);
    slow.set(evidence, await withDependencies(code, evidence, own));
  }
  return atoms.map((atom, row) =>
    atom.evidence.map((evidence, at) => {
      const { type, locator, relationship, metadata } = evidence;
      const verdict = quick[row][at] ?? slow.get(evidence)!;
      return { type, locator, relationship, ...verdict, ...metadata && { metadata } };
    })
  );
}

/** What `target` is now, why that cannot be known, or `undefined` if it does not exist. */
export async function lookUp(
  code: CodeView,
  { path, name }: Target,
  stored?: Evidence,
): Promise<Present | { problem: string } | undefined> {
  const outline = await code.outline(path);
  const parsed = outline && "symbols" in outline ? outline : undefined;
  const declaration = parsed && name !== undefined && findDeclaration(parsed, name);
  if (declaration) return declaration;
  const fingerprint = parsed?.fingerprint ?? await code.fingerprint(path);
  if (typeof fingerprint !== "string") return fingerprint;
  if (name === undefined) return { fingerprint, damaged: parsed?.hasErrors };
  // A declaration that has gone may have moved, and a member of the same name is not it.
  if (stored?.fingerprint && !isPartFingerprint(stored.fingerprint)) {
    return parsed ? undefined : outline as Unusable;
  }
  const part = await (await code.parts(path)).find(name, stored);
  return part && { ...part, damaged: parsed?.hasErrors };
}

/** Whether part of a file does not parse, although all of the evidence's file did when anchored. */
export async function hasNewErrors(
  code: CodeView,
  evidence: Evidence,
  path: string,
): Promise<boolean> {
  const outline = await code.outline(path);
  return wasWhole(evidence) && outline !== undefined && "symbols" in outline && outline.hasErrors;
}

/** Whether all of its file parsed when it was anchored. */
function wasWhole({ fingerprint, partial }: Evidence): boolean {
  return fingerprint !== undefined && !isBytesFingerprint(fingerprint) && !partial;
}

function withoutParsing(code: CodeView, evidence: Evidence): Verdict | undefined {
  const target = targetOf(evidence);
  if (!target) return untracked(`Evidence of the type ${evidence.type} is not checked`);
  const file = code.files.at(target.path);
  if (!file || evidence.gone) return undefined;
  if ("problem" in file) return stale(`${target.path} ${file.problem}`);
  const { fingerprint, seal } = evidence;
  if (fingerprint === undefined) return target.name ? undefined : unanchored(evidence);
  const isUntouched = isBytesFingerprint(fingerprint)
    ? target.name === undefined && fingerprint === code.bytesFingerprint(target.path)
    : seal === sealOf({ target, fingerprint, hash: file.hash });
  return isUntouched ? { state: "current", reason: `${target.path} is unchanged` } : undefined;
}

async function byMeaning(code: CodeView, evidence: Evidence): Promise<Verdict> {
  const target = targetOf(evidence)!;
  const subject = target.name === undefined ? target.path : `${target.name} in ${target.path}`;
  const now = await lookUp(code, target, evidence);
  const { fingerprint, gone } = evidence;
  if (now && "problem" in now) return stale(`${target.path} ${now.problem}`);
  if (gone) {
    // Other code comes to stand on the lines of a range that was deleted.
    return now && !rangeOf(target.name ?? "")
      ? stale(`${subject} exists again`)
      : untracked(`${subject} had gone when reviewed`);
  }
  if (!now) return await missing(code, evidence, subject);
  if (fingerprint === undefined) return unanchored(evidence);
  if (![isCurrentScheme, isContentFingerprint, isPartFingerprint].some((is) => is(fingerprint))) {
    return stale(`${subject} cannot be compared: its fingerprint is of another scheme`);
  }
  if (now.damaged && wasWhole(evidence)) return stale(`${target.path} has a syntax error`);
  if (now.fingerprint !== fingerprint) {
    const page = sourceUrlOf(evidence);
    return stale(`${subject}${page ? `, the copy of ${page},` : ""} has changed`);
  }
  if (now.name !== undefined && now.name !== target.name && rangeOf(now.name)) {
    const newLocator = locatorOf({ ...target, name: now.name });
    return { state: "moved", reason: `${subject} has moved to ${now.name}`, newLocator };
  }
  return { state: "current", reason: `${subject} means the same` };
}

/** Evidence that is as it was is stale all the same if something that it uses has changed. */
async function withDependencies(
  code: CodeView,
  evidence: Evidence,
  own: Verdict,
): Promise<Verdict> {
  if (own.state !== "current" && own.state !== "moved") return own;
  const target = targetOf({ ...evidence, locator: own.newLocator ?? evidence.locator })!;
  const changed = await changedDependencies(code, evidence, target);
  if (changed.length === 0) return own;
  const [{ name, path }, ...others] = changed;
  const more = others.length > 0
    ? `, and so has ${others.slice(0, 3).map((it) => it.name).join(", ")}`
    : "";
  const reason = `${name} in ${path}, which ${
    target.name ?? target.path
  } depends on, has changed${more}`;
  return { ...own, state: "stale", reason, changedDependencies: changed.map(locatorOf) };
}

async function missing(code: CodeView, evidence: Evidence, subject: string): Promise<Verdict> {
  const { path } = targetOf(evidence)!;
  const page = sourceUrlOf(evidence);
  // No fresh clone has a copy that git ignores, and that says nothing about the page.
  if (page && (await import("../../../lib/files/walk.ts")).isIgnored(code.store.root, path)) {
    return untracked(`${path} is not in this checkout; gather ${page} to check it`);
  }
  // The symbol may be hiding in the part that did not parse.
  if (await hasNewErrors(code, evidence, path)) {
    return stale(`${subject} cannot be found: the file has a syntax error`);
  }
  const to = isPartFingerprint(evidence.fingerprint ?? "")
    ? undefined
    : await findMove(code, evidence);
  const there = to && await lookUp(code, to);
  const isBroken = there && "damaged" in there && there.damaged && wasWhole(evidence);
  if (!to || isBroken) return stale(`${subject} no longer exists`);
  const newLocator = locatorOf(to);
  return { state: "moved", reason: `${subject} has moved to ${newLocator}`, newLocator };
}

/** An imported file hash that matched became a fingerprint on import, so one that is left did not. */
function unanchored({ type, locator, contentHash }: Evidence): Verdict {
  return type === "file" && contentHash !== undefined
    ? stale(`${locator} did not match its hash when it was imported`)
    : untracked('It has no fingerprint yet; "lorekit knowl reviewed" records one');
}
