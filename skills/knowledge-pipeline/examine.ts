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

/** Examines the project. An `earlier` examination lends its extraction if no file has changed. */
export async function examine(
  project: Project,
  { earlier, ...basis }: Basis & { earlier?: Examination },
): Promise<Examination> {
  const { inventory, graphBytes } = basis;
  // Before the slow part, so that a damaged graph is refused at once.
  const graph = graphBytes ? parseGraph(graphBytes) : emptyGraph();
  const isCurrent = earlier?.inventory.key === inventory.key &&
    await new SettingsFiles(inventory.tree).areAsIn(earlier.extraction.consulted);
  const extraction = isCurrent ? earlier.extraction : await extract(project, { inventory, graph });
  const reconciliation = reconcile(project, { inventory, extraction, graph });
  const parts = {
    ...basis,
    extraction,
    graph,
    graphPresent: graphBytes !== undefined,
    reconciliation,
  };
  return { ...parts, assessment: detect(project, parts) };
}
