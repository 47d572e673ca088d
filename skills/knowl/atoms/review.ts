/** Accepting the code as it is now. */

import { InputError } from "../../../lib/errors.ts";
import { anchorEvidence, withoutAnchor } from "../evidence/anchor.ts";
import { baselinesOf } from "../evidence/baseline.ts";
import { checkAtoms, hasNewErrors, lookUp } from "../evidence/check.ts";
import { targetOf } from "../evidence/locator.ts";
import { followedPaths } from "../evidence/reanchor.ts";
import type { Store } from "../store.ts";
import type { Evidence } from "./atom.ts";
import { reviseAtom } from "./save.ts";
import type { AtomReport } from "./show.ts";

/**
 * Anchors the atom's evidence and cited paths afresh and clears its flag. Evidence that no longer
 * exists is kept and marked as gone, so that the atom still says what it rested on.
 */
export function reviewAtom(store: Store, id: string): Promise<AtomReport> {
  return reviseAtom(store, id, async (atom, code) => {
    const [checked] = await checkAtoms(code, [atom]);
    const evidence: Evidence[] = [];
    const moves = new Map<string, string>();
    for (const [index, stored] of atom.evidence.entries()) {
      const { type, locator, newLocator = locator } = checked[index];
      const target = targetOf({ type, locator: newLocator });
      if (target) moves.set(targetOf(stored)!.path, target.path);
      const now = target && await lookUp(code, target, stored);
      if (target && !now) {
        if (await hasNewErrors(code, stored, target.path)) {
          throw new InputError(`Cannot review "${id}": ${target.path} has a syntax error`);
        }
        evidence.push({ ...withoutAnchor(stored), gone: true });
      } else evidence.push(await anchorEvidence(code, stored, target));
    }
    const followed = { ...atom, evidence, affectedPaths: followedPaths(code, atom, moves) };
    return {
      ...followed,
      baselines: await baselinesOf(code, followed),
      freshness: "fresh",
      reviewedAt: store.now().toISOString(),
    };
  });
}
