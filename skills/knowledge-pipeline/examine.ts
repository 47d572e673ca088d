/** Phases 1 to 3 in a row: extract, reconcile, detect. */

import type { Assessment } from "./assessment.ts";
import type { Basis } from "./cache/last_assessment.ts";
import { SettingsFiles } from "./cache/settings_files.ts";
import { detect, type Reconciled } from "./detect/detect.ts";
import { extract } from "./extract/extract.ts";
import { parseGraph } from "./graph/format.ts";
import { emptyGraph } from "./graph/graph.ts";
import type { Project } from "./project.ts";
import { reconcile } from "./reconcile/reconcile.ts";

/** An assessment with all that went into it. */
export interface Examination extends Basis, Reconciled {
  assessment: Assessment;
}

/** A project after the first phase. */
export type Extracted = Omit<Examination, "reconciliation" | "assessment">;

/** The first phase. An `earlier` one lends its extraction if no file has changed. */
export async function extractFrom(
  project: Project,
  basis: Basis,
  earlier?: Extracted,
): Promise<Extracted> {
  const { inventory, graphBytes } = basis;
  // Before the slow part, so that a damaged graph is refused at once.
  const graph = graphBytes ? parseGraph(graphBytes) : emptyGraph();
  const isCurrent = earlier?.inventory.key === inventory.key &&
    await new SettingsFiles(inventory.tree).areAsIn(earlier.extraction.consulted);
  const extraction = isCurrent ? earlier.extraction : await extract(project, { inventory, graph });
  return { ...basis, extraction, graph, graphPresent: graphBytes !== undefined };
}

/** The second and the third. */
export function examine(project: Project, extracted: Extracted): Examination {
  const reconciled = { ...extracted, reconciliation: reconcile(project, extracted) };
  return { ...reconciled, assessment: detect(project, reconciled) };
}
