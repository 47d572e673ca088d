/** The state of a whole project's knowledge. */

import { withCode } from "../code/view.ts";
import { deadPaths } from "../evidence/cited_files.ts";
import type { EvidenceState } from "../evidence/check.ts";
import { ignoredAtomsWarning } from "../init.ts";
import type { Store } from "../store.ts";
import {
  type AtomProblem,
  CATEGORIES,
  type Category,
  type Freshness,
  FRESHNESSES,
  type Status,
  STATUSES,
} from "./atom.ts";
import { freshnessNow, reportsOn } from "./show.ts";

/** Counts, and what needs attention. */
export interface ProjectStatus {
  /** The project's folder. */
  root: string;
  /** All atoms that can be read. */
  atoms: number;
  /** All atoms, by status. */
  byStatus: Record<Status, number>;
  /** Active atoms, by category. */
  byCategory: Record<Category, number>;
  /** Active atoms, by freshness. One with stale evidence is not fresh. */
  byFreshness: Record<Freshness, number>;
  /** The evidence of active atoms, by state. */
  evidence: Record<EvidenceState, number>;
  /** Atom files that cannot be used. */
  problems: AtomProblem[];
  /** What would let a change go unnoticed. */
  warnings: string[];
}

export async function projectStatus(store: Store): Promise<ProjectStatus> {
  const { atoms, problems } = await store.catalogue();
  const active = atoms.filter(({ atom }) => atom.status === "active");
  return await withCode(store, async (code) => {
    const reports = await reportsOn(code, active);
    const warnings = [ignoredAtomsWarning(store.root) ?? []].flat();
    for (const { atom } of active) {
      for (const path of await deadPaths(code, atom)) {
        warnings.push(`${atom.id} cites "${path}", which matches no file`);
      }
    }
    const states = reports.flatMap(({ evidence }) => evidence.map(({ state }) => state));
    return {
      root: store.root,
      atoms: atoms.length,
      byStatus: tally(STATUSES, atoms.map(({ atom }) => atom.status)),
      byCategory: tally(CATEGORIES, reports.map(({ category }) => category)),
      byFreshness: tally(FRESHNESSES, reports.map(freshnessNow)),
      evidence: tally(["current", "moved", "stale", "untracked"], states),
      problems,
      warnings,
    };
  });
}

function tally<Key extends string>(keys: readonly Key[], values: Key[]): Record<Key, number> {
  const counts = Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
  for (const value of values) counts[value]++;
  return counts;
}
