/** What `--fix` does without asking, and what `--accept` does with the changes named as meant. */

import { InputError } from "../../../lib/errors.ts";
import type { DomainFilter } from "../assessment.ts";
import { IMPORTED_SOURCE } from "../graph/graph.ts";
import type { Revision } from "./revision.ts";

/** Adds new facts, removes stale ones, follows moves and renames, and forgets decisions that have lapsed. */
export function applySafeChanges(revision: Revision, scope: DomainFilter): void {
  const { changes, blindSpots } = revision.examination.reconciliation;
  for (const id of [...changes.keys()].sort()) {
    const change = changes.get(id)!;
    const domains = [change.fact?.domain ?? [], change.entry?.domain ?? []].flat();
    if (!scope(...domains) || revision.has(change)) continue;
    if (change.kind === "new" || change.kind === "stale" || change.harmless) revision.apply(change);
    else if (change.kind !== "unchecked" && !blindSpots.obscuring(change.entry)) {
      revision.relocate(change.entry, change.fact);
    }
  }
  forgetLapsedDecisions(revision, scope);
}

function forgetLapsedDecisions(revision: Revision, scope: DomainFilter): void {
  const { graph, assessment, reconciliation } = revision.examination;
  const standing = new Set(assessment.disagreements.map(({ id }) => id));
  for (const [id, decision] of graph.decisions) {
    const sides = Object.keys(decision.values).map((side) => reconciliation.changes.get(side));
    // A side that the graph does not hold may be in any document that could not be read.
    const isOutOfSight = sides.some((side) =>
      side ? side.kind === "unchecked" : assessment.unreadable.length > 0
    );
    const domains = sides.flatMap((side) => (side?.fact ?? side?.entry)?.domain ?? []);
    const isRenewed = revision.graph.decisions.get(id) !== decision;
    if (standing.has(id) || isOutOfSight || isRenewed || !scope(...domains)) continue;
    revision.graph.decisions.delete(id);
  }
}

/**
 * Applies each named change, and gives remarks on the ids that needed nothing.
 *
 * @throws {InputError} For an id that names no fact.
 */
export function acceptChanges(
  revision: Revision,
  { ids, scope }: { ids: readonly string[]; scope: DomainFilter },
): string[] {
  const { assessment, reconciliation, graph } = revision.examination;
  const drifted = assessment.findings
    .filter(({ classification, domains }) => classification === "drifted" && scope(...domains));
  const remarks: string[] = [];
  for (const id of new Set(ids.flatMap((id) => id === "all" ? drifted.map(({ id }) => id) : id))) {
    const change = reconciliation.changes.get(id);
    const entry = graph.entries.get(id);
    if (change?.kind === "same") remarks.push(`Nothing to accept: "${id}" has not changed`);
    else if (change) revision.apply(change);
    else if (entry?.source === IMPORTED_SOURCE) {
      remarks.push(`Nothing to accept: "${id}" was imported; delete its line to drop it`);
    } else if (id.startsWith("contradiction:")) {
      throw new InputError(
        `Cannot accept "${id}": a contradiction is settled with --prefer or --unrelated`,
      );
    } else throw new InputError(`Cannot accept "${id}": no finding has this id`);
  }
  return remarks;
}
