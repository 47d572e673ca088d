/**
 * The last assessment is repeated if the graph is the same and the files are too, or else if what
 * is extracted from them is.
 */

import { join } from "node:path";
import { rawStampAt } from "../../../lib/files/stamp.ts";
import type { Assessment } from "../assessment.ts";
import type { Extraction } from "../extract/extract.ts";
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

/** Which assessment a basis led to, while these settings files stay as they are. */
interface LastRun {
  consulted: Consulted;
  assessmentKey: string;
}

interface Saved {
  assessment: Assessment;
  /** The stamps of the files written beside it, which a repeated run does not write again. */
  outputs: Record<string, string>;
}

type Extracted = Basis & { extraction: Extraction };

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

/** The assessment made on the same basis. */
export async function recallByBasis(
  project: Project,
  basis: Basis,
): Promise<Assessment | undefined> {
  const last = loadCached<LastRun>(project, runSlotOf(basis));
  const isSame = last && await new SettingsFiles(basis.inventory.tree).areAsIn(last.consulted);
  const assessment = isSame ? recall(project, last.assessmentKey) : undefined;
  if (assessment) basis.inventory.save();
  return assessment;
}

/** The assessment made of the same extraction. Most edits change no fact. */
export async function recallByExtraction(
  project: Project,
  extracted: Extracted,
): Promise<Assessment | undefined> {
  const key = await assessmentKeyOf(extracted);
  const assessment = recall(project, key);
  // Whether a difference is harmless may be judged by its file's text, which is no part of the key.
  const hasDifferences = assessment?.findings.some((it) => it.before !== null && !it.sources);
  if (!assessment || hasDifferences) return undefined;
  rememberRun(project, extracted, key);
  return assessment;
}

/** Saves an assessment, after the files in `written` have been made from it. */
export async function rememberAssessment(
  project: Project,
  made: Extracted & { assessment: Assessment; written: readonly string[] },
): Promise<void> {
  const stamps = made.written.map((path) => [path, rawStampAt(join(project.root, path))]);
  const saved: Saved = { assessment: made.assessment, outputs: Object.fromEntries(stamps) };
  const key = await assessmentKeyOf(made);
  saveCached(project, { name: "assessment", key }, saved);
  rememberRun(project, made, key);
}

function recall(project: Project, key: string): Assessment | undefined {
  const saved = loadCached<Saved>(project, { name: "assessment", key });
  const areOutputsIntact = Object.entries(saved?.outputs ?? {})
    .every(([path, stamp]) => rawStampAt(join(project.root, path)) === stamp);
  return areOutputsIntact ? saved?.assessment : undefined;
}

function rememberRun(project: Project, run: Extracted, assessmentKey: string): void {
  run.inventory.save();
  const { consulted, mayDifferNextTime } = run.extraction;
  if (!mayDifferNextTime) saveCached(project, runSlotOf(run), { consulted, assessmentKey });
}

function runSlotOf({ inventory, graphKey }: Basis): Slot {
  return { name: "run", key: `${inventory.key}+${graphKey}` };
}

function assessmentKeyOf({ inventory, extraction, graphKey }: Extracted): Promise<string> {
  const { tree, engineKey, settingsKey, unread } = inventory;
  const { key, unreadable, opaque, skipped, brokenSettings, damaged } = extraction;
  // What a syntax error may hide is judged by the text around it.
  const texts = [...damaged.keys()].map((path) => tree.contentId(path));
  const problems = [unreadable, opaque, skipped, brokenSettings, texts, unread];
  return digest(JSON.stringify([engineKey, settingsKey, graphKey, tree.list(), problems]) + key);
}
