/** Accepting the code as it is now. */

import { InputError } from "../../../lib/errors.ts";
import { type CodeView, withCode } from "../code/view.ts";
import { anchorEvidence, withoutAnchor } from "../evidence/anchor.ts";
import { baselinesOf } from "../evidence/baseline.ts";
import { checkAtoms, type CheckedEvidence, hasNewErrors, lookUp } from "../evidence/check.ts";
import { followedPaths } from "../evidence/citations.ts";
import { rangeOf, targetOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import type { Atom, Evidence, StoredAtom } from "./atom.ts";
import { listConflicts, settleConflict } from "./conflict.ts";
import { refuseCredentials } from "./credentials.ts";
import { checkedAtom } from "./fields.ts";
import { amendmentsFor, type Receipt, saveReceipt } from "./receipts.ts";
import { isSameAtom, revised, saveAtoms } from "./save.ts";
import { type AtomReport, reportsOn } from "./show.ts";

/** How to review. */
export interface ReviewOptions {
  /** Why the atom still holds. It is stored with the review. */
  reason?: string;
}

/**
 * Anchors the atom's evidence and cited paths afresh and clears its flag. Evidence that no longer
 * exists is kept and marked as gone, so that the atom still says what it rested on.
 */
export async function reviewAtom(
  store: Store,
  id: string,
  options?: ReviewOptions,
): Promise<AtomReport> {
  return (await reviewAtoms(store, [id], options))[0];
}

/** The same for several atoms: all of them, or none. It settles conflicts between two reviews. */
export function reviewAtoms(
  store: Store,
  ids: readonly string[],
  { reason }: ReviewOptions = {},
): Promise<AtomReport[]> {
  return store.writing(async () => {
    const isNamed = (id: string): boolean =>
      ids.some((given) => given.trim().length >= 4 && id.startsWith(given.trim().toLowerCase()));
    for (const conflict of await listConflicts(store)) {
      if (isNamed(conflict.id)) await settleConflict(store, conflict);
    }
    const atoms = new Map<string, StoredAtom>();
    for (const id of ids) {
      await store.atoms.get(id).then((stored) => atoms.set(stored.atom.id, stored));
    }
    const review = { reviewedAt: store.now().toISOString(), reason: reason?.trim() || undefined };
    await withCode(store, async (code) => {
      const plans = [];
      for (const before of atoms.values()) {
        plans.push({ before, ...await planReview(code, before.atom, review) });
      }
      await saveAtoms(store, plans.filter(({ before, after }) => after !== before.atom));
      for (const { after, receipt } of plans) {
        if (receipt) saveReceipt(store.root, after.id, receipt);
      }
    });
    const reviewed = [...atoms.keys()].map((id) => store.atoms.find(id)!);
    return await withCode(store, (code) => reportsOn(code, reviewed));
  });
}

/** For a change under its paths alone the atom gets no time, which another branch's would clash with. */
async function planReview(
  code: CodeView,
  atom: Atom,
  review: Omit<Receipt, "paths">,
): Promise<{ after: Atom; receipt?: Receipt }> {
  const [checked] = await checkAtoms(code, [atom]);
  const evidence: Evidence[] = [];
  const moves = new Map<string, string>();
  for (const [index, stored] of atom.evidence.entries()) {
    evidence.push(await reanchored(code, { atom, stored, checked: checked[index] }));
    const [from, to] = [stored, evidence[index]].map(targetOf);
    if (from && to) moves.set(from.path, to.path);
  }
  const affectedPaths = followedPaths(code, atom, moves);
  const cleared: Atom = { ...atom, evidence, affectedPaths, freshness: "fresh" };
  const dated = checkedAtom({
    ...cleared,
    reviewedAt: review.reviewedAt,
    reviewReason: review.reason,
  });
  refuseCredentials(dated);
  const paths = amendmentsFor(code, atom, await baselinesOf(code, cleared));
  if (paths.length === 0 || checked.some(({ state }) => state === "stale" || state === "moved")) {
    const after = revised(code.store, atom, dated);
    return { after, receipt: paths.length > 0 ? { ...review, paths } : undefined };
  }
  const after = { ...cleared, lastDriftAt: undefined };
  return { after: isSameAtom(atom, after) ? atom : after, receipt: { ...review, paths } };
}

async function reanchored(
  code: CodeView,
  { atom, stored, checked }: { atom: Atom; stored: Evidence; checked: CheckedEvidence },
): Promise<Evidence> {
  const { type, locator, newLocator = locator, state } = checked;
  const target = targetOf({ type, locator: newLocator });
  const isRange = rangeOf(target?.name ?? "") !== undefined;
  if (!target || (isRange && stored.gone)) return stored;
  const now = await lookUp(code, target, stored);
  if (!now) {
    if (await hasNewErrors(code, stored, target.path)) {
      throw new InputError(`Cannot review "${atom.id}": ${target.path} has a syntax error`);
    }
    return { ...withoutAnchor(stored), gone: true };
  }
  const name = isRange && "name" in now ? now.name : target.name;
  const fresh = await anchorEvidence(code, stored, { path: target.path, name });
  // Hashes of text only spare parsing, and renewing them would make branches conflict.
  const uses = ({ dependsOn }: Evidence): string | undefined =>
    dependsOn?.map((entry) => entry.slice(0, entry.lastIndexOf(" "))).join();
  return state === "current" && uses(fresh) === uses(stored) &&
      fresh.fingerprint === stored.fingerprint
    ? stored
    : fresh;
}
