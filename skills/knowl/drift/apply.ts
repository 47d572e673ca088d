/** What `pr` does to an atom. It never touches the content. */

import type { Atom, Evidence, StoredAtom } from "../atoms/atom.ts";
import { type AtomChange, saveAtoms } from "../atoms/save.ts";
import type { CodeView } from "../code/view.ts";
import { anchorEvidence } from "../evidence/anchor.ts";
import { baselinesOf } from "../evidence/baseline.ts";
import { citationsOf, followedPaths } from "../evidence/citations.ts";
import { targetOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import type { Assessment } from "./reasons.ts";

/** An atom that the branch concerns. */
export interface Finding {
  before: StoredAtom;
  found: Assessment;
}

/** Re-anchors and flags atoms as needed. One that needs neither is not written. */
export async function applyFindings(code: CodeView, findings: readonly Finding[]): Promise<void> {
  const changes: AtomChange[] = [];
  for (const { before, found } of findings) {
    const followed = withTwins(await reanchored(code, before.atom, found), found);
    const after = flagged(code.store, followed, found);
    if (after !== before.atom) changes.push({ before, after });
  }
  await saveAtoms(code.store, changes);
}

/** Only history shows these to be look-alikes, so they are written down for commands without it. */
function withTwins(atom: Atom, { twins }: Assessment): Atom {
  if (twins.size === 0) return atom;
  const evidence = atom.evidence.map((stored) => {
    const twin = twins.get(stored);
    return twin ? { ...stored, twins: [...stored.twins ?? [], twin] } : stored;
  });
  return { ...atom, evidence };
}

function flagged(store: Store, atom: Atom, { reasons }: Assessment): Atom {
  if (reasons.length === 0 || atom.freshness === "needs_review") return atom;
  return { ...atom, freshness: "needs_review", lastDriftAt: store.now().toISOString() };
}

async function reanchored(code: CodeView, atom: Atom, found: Assessment): Promise<Atom> {
  const { movedEvidence, renamed, reasons } = found;
  if (movedEvidence.size + renamed.size === 0) return atom;
  const moves = new Map(renamed);
  const evidence: Evidence[] = [];
  for (const stored of atom.evidence) {
    const to = movedEvidence.get(stored);
    if (to) moves.set(targetOf(stored)!.path, to.path);
    // Following a move is no review of what the evidence depends on.
    evidence.push(
      to
        ? {
          ...await anchorEvidence(code, stored, to),
          ...reasons.length > 0 && { dependsOn: stored.dependsOn },
        }
        : stored,
    );
  }
  const followed = { ...atom, evidence, affectedPaths: followedPaths(code, atom, moves) };
  // The evidence no longer speaks for the file it left, so the move must count as seen. A change
  // that still awaits its review must not.
  const pending = new Set(reasons.length > 0 ? citationsOf(atom).map(({ path }) => path) : []);
  const baselines = await baselinesOf(code, followed, (path) => pending.has(path));
  return { ...followed, baselines, updatedAt: code.store.now().toISOString() };
}
