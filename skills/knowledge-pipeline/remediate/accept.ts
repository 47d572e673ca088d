/** `--accept`: changes that a person has named as meant. */

import { InputError } from "../../../lib/errors.ts";
import type { DomainFilter } from "../assessment.ts";
import { IMPORTED_SOURCE } from "../graph/graph.ts";
import type { Revision } from "./revision.ts";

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
