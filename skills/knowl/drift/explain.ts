/** Giving each flag its causes: the lines that differ, and how likely they are to matter. */

import { sha256 } from "../../../lib/hash.ts";
import type { Atom, Evidence } from "../atoms/atom.ts";
import type { Cause } from "../causes/cause.ts";
import type { Claimant } from "../causes/find.ts";
import { lacksRecord, recordedOf } from "../evidence/depends_on.ts";
import { targetOf } from "../evidence/locator.ts";
import { parseCached } from "../vault/open.ts";
import type { Finding } from "./apply.ts";
import type { Diff } from "./diff.ts";
import type { Reason } from "./reasons.ts";

/** Raise it when the same atom and change come to give other causes. */
const CAUSES_VERSION = 2;
const MAX_LINES = 4;

/**
 * Whether only the merge base can tell if something that the evidence uses has changed: it has no
 * record of that, or the imports of its file may lead elsewhere now.
 */
export function needsBase({ base }: Diff, evidence: Evidence): boolean {
  const path = targetOf(evidence)?.path ?? "";
  if (lacksRecord(evidence)) return base.touchesLanguageOf(path);
  return base.suspects.has(path) && recordedOf(evidence).some((used) => used.path !== path);
}

/** Fills in the causes of each finding, and adds a reason for each that only the merge base shows. */
export async function explain(diff: Diff, findings: readonly Finding[]): Promise<void> {
  const open = findings.filter(({ before: { atom }, found }) =>
    found.reasons.length > 0 || (!atom.guidance && atom.evidence.some((it) => needsBase(diff, it)))
  );
  const all = await causesOf(diff, open);
  for (const [index, { before: { atom }, found }] of open.entries()) {
    // Fingerprints have decided on the evidence itself, and they know what a review has settled.
    const causes = all[index].filter(({ via }) => via.length > 0 || found.reasons.length > 0);
    const unexplained = found.reasons.filter(({ path, evidence }) =>
      !causes.some((cause) =>
        cause.path === path || cause.reason.includes(path) ||
        (evidence && cause.via[0] === evidence.locator)
      )
    );
    found.reasons.push(
      ...causes.filter(({ via }) => via.length > 0).map(({ path, reason }) => ({
        path,
        text: reason,
      })),
    );
    // A cause tells of a changed dependency better, since it has the way there.
    found.reasons = found.reasons.filter((it) => !it.isOfDependency || unexplained.includes(it));
    for (const reason of unexplained.slice(0, 20)) {
      causes.push(await withoutDiff(diff, atom, reason));
    }
    found.causes = causes.toSorted((a, b) => a.likelihood.localeCompare(b.likelihood));
  }
}

/** A hook or a person runs `pr` again and again on one change, so the vault keeps the last results. */
async function causesOf(diff: Diff, findings: readonly Finding[]): Promise<Cause[][]> {
  if (findings.length === 0) return [];
  const { code, base } = diff;
  const { db } = code.store.vault;
  const cited = new Map<Claimant, string[]>(findings.map(({ before, found }) => [
    before.atom,
    found.reasons.filter(({ evidence }) => !evidence).map(({ path }) => path),
  ]));
  const state = `${CAUSES_VERSION} ${base.digest()}`;
  const keyOf = ({ before: { atom } }: Finding): string => {
    const { title, content, evidence } = atom;
    return sha256(JSON.stringify([title, content, evidence, cited.get(atom)]), 32);
  };
  const rows = db.all<{ key: string; json: string }>(
    "SELECT key, json FROM causes WHERE change = ?",
    state,
  );
  const known = new Map(rows.map(({ key, json }) => [key, parseCached<Cause[]>(json)]));
  const lacking = findings.filter((finding) => !known.has(keyOf(finding)));
  if (lacking.length > 0) {
    const { findCauses } = await import("../causes/find.ts");
    const now = await code.version();
    const found = await findCauses(
      lacking.map(({ before }) => before.atom),
      await base.change(now.tree),
      {
        cited: (atom) => cited.get(atom)!,
        outlines: { before: (path) => base.outline(path), after: (path) => now.outline(path) },
      },
    );
    db.transaction(() => {
      db.run("DELETE FROM causes WHERE change != ?", state);
      for (const [index, finding] of lacking.entries()) {
        known.set(keyOf(finding), found[index]);
        db.run(
          "REPLACE INTO causes VALUES (?, ?, ?)",
          keyOf(finding),
          state,
          JSON.stringify(found[index]),
        );
      }
    });
  }
  return findings.map((finding) => known.get(keyOf(finding))!);
}

/** What is known where the merge base has no lines to compare: when, and what stands there now. */
async function withoutDiff({ code, base }: Diff, atom: Atom, reason: Reason): Promise<Cause> {
  const { path, text, evidence } = reason;
  const cause: Cause = {
    likelihood: "possible",
    reason: text,
    path,
    removed: [],
    added: [],
    via: [],
  };
  if (!evidence) return cause;
  const { linesOf, shown } = await import("../causes/passages.ts");
  const version = await code.version();
  const region = await version.region(targetOf(evidence)!, evidence);
  const isEarlier = await base.version(path) === "same";
  const anchored = (atom.reviewedAt ?? atom.createdAt)?.slice(0, 10);
  const since = anchored ? ` and after ${anchored}` : "";
  return {
    ...cause,
    // What this branch did to evidence cannot be told apart from what the atom speaks of.
    likelihood: isEarlier || await base.isUnchanged(targetOf(evidence)!, evidence)
      ? "possible"
      : "likely",
    reason: isEarlier ? `${text}, before this branch${since}` : text,
    line: region?.line,
    added: region?.name === undefined || reason.isOfDependency
      ? []
      : linesOf(version, region).slice(0, MAX_LINES).map((line) => shown(path, line)),
  };
}
