/** The fast path: a run on an unchanged project and graph repeats the last assessment. */

import { join } from "node:path";
import { rawStampAt } from "../../../lib/files/stamp.ts";
import type { Assessment } from "../assessment.ts";
import { type Inventory, takeInventory } from "../extract/inventory.ts";
import { readGraphBytes } from "../graph/file.ts";
import type { Project } from "../project.ts";
import { type Consulted, SettingsFiles } from "./settings_files.ts";
import { digest, loadCached, saveCached, type Slot } from "./store.ts";

/** Everything that an assessment follows from, but for the settings files that linkers read. */
export interface Basis {
  inventory: Inventory;
  graphBytes: Uint8Array<ArrayBuffer> | undefined;
  graphKey: string;
}

interface Saved {
  assessment: Assessment;
  consulted: Consulted;
  /** The stamps of the files written beside it, which a repeated run does not write again. */
  outputs: Record<string, string>;
}

/** The basis as it is on disk now. */
export async function currentBasis(project: Project): Promise<Basis> {
  const graphBytes = readGraphBytes(project);
  // The digest is taken on another thread while this one walks.
  const [graphKey, inventory] = await Promise.all([
    graphBytes ? digest(graphBytes) : "none",
    takeInventory(project),
  ]);
  return { inventory, graphBytes, graphKey };
}

/** The assessment made on the same basis, if its output files are as it left them. */
export async function recallAssessment(
  project: Project,
  basis: Basis,
): Promise<Assessment | undefined> {
  const saved = await loadCached<Saved>(project, slotOf(basis));
  if (!saved || !await new SettingsFiles(basis.inventory.tree).areAsIn(saved.consulted)) {
    return undefined;
  }
  const areOutputsIntact = Object.entries(saved.outputs)
    .every(([path, stamp]) => rawStampAt(join(project.root, path)) === stamp);
  return areOutputsIntact ? saved.assessment : undefined;
}

/** Saves an assessment, after the files in `written` have been made from it. */
export async function rememberAssessment(
  project: Project,
  made: Basis & Omit<Saved, "outputs"> & { written: readonly string[] },
): Promise<void> {
  const { assessment, consulted, written } = made;
  const stamps = written.map((path) => [path, rawStampAt(join(project.root, path))]);
  const saved: Saved = { assessment, consulted, outputs: Object.fromEntries(stamps) };
  await saveCached(project, slotOf(made), saved);
}

function slotOf({ inventory, graphKey }: Basis): Slot {
  return { name: "assessment", key: `${inventory.key}+${graphKey}` };
}
