/** The fast path: a run on an unchanged project and graph repeats the last assessment. */

import { join } from "node:path";
import type { Assessment } from "../assessment.ts";
import type { Inventory } from "../extraction/inventory.ts";
import type { Project } from "../project.ts";
import { type Consulted, isUnchanged } from "./consulted.ts";
import { digest } from "./digest.ts";
import { stampAt } from "./stamp.ts";
import { loadCached, saveCached, type Slot } from "./store.ts";

/** Everything that an assessment follows from, but for the settings files that linkers read. */
export interface Basis {
  inventory: Inventory;
  graphBytes: Uint8Array<ArrayBuffer> | undefined;
}

interface Saved {
  assessment: Assessment;
  consulted: Consulted;
  /** The stamps of the files written beside it, which a repeated run does not write again. */
  outputs: Record<string, string>;
}

/** The assessment made on the same basis, if its output files are as it left them. */
export async function recallAssessment(
  project: Project,
  basis: Basis,
): Promise<Assessment | undefined> {
  const saved = await loadCached<Saved>(project, await slotOf(basis));
  const { inventory } = basis;
  if (!saved || !await isUnchanged(saved.consulted, { project, inventory })) return undefined;
  const areOutputsIntact = Object.entries(saved.outputs)
    .every(([path, stamp]) => stampAt(join(project.root, path)) === stamp);
  return areOutputsIntact ? saved.assessment : undefined;
}

/** Saves an assessment, after the files in `written` have been made from it. */
export async function rememberAssessment(
  project: Project,
  made: Basis & Omit<Saved, "outputs"> & { written: readonly string[] },
): Promise<void> {
  const { assessment, consulted, written } = made;
  const stamps = written.map((path) => [path, stampAt(join(project.root, path))]);
  const saved: Saved = { assessment, consulted, outputs: Object.fromEntries(stamps) };
  await saveCached(project, await slotOf(made), saved);
}

async function slotOf({ inventory, graphBytes }: Basis): Promise<Slot> {
  const graphKey = graphBytes ? await digest(graphBytes) : "none";
  return { name: "assessment", key: `${inventory.key}+${graphKey}` };
}
