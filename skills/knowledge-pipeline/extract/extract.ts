/** Phase 1: every source's facts. */

import { digest } from "../cache/digest.ts";
import { loadCached, saveCached } from "../cache/store.ts";
import { collectCode } from "./code/collect.ts";
import { roleOf } from "../../../lib/languages/table.ts";
import type { Graph } from "../graph/graph.ts";
import type { Project } from "../project.ts";
import type { FileSource, Harvest } from "./source.ts";
import { FILE_SOURCES } from "./sources.ts";
import type { Extraction } from "./extraction.ts";
import { type Inventory, listing } from "./inventory.ts";

/** Reads whatever in the inventory is not cached, and syncs the connectors. */
export async function extract(
  project: Project,
  { inventory, graph }: { inventory: Inventory; graph: Graph },
): Promise<Extraction> {
  const [code, synced, ...others] = await Promise.all([
    collectCode(project, inventory),
    connect(project, { graph, engineKey: inventory.engineKey }),
    ...FILE_SOURCES.map((source) => harvest(source, { project, inventory })),
  ]);
  const harvests = [code, ...others, ...synced];
  const leftOut = Map.groupBy(inventory.skipped, ({ kind }) => kind);
  return {
    ...code,
    facts: harvests.flatMap(({ facts }) => facts),
    remarks: harvests.flatMap(({ remarks }) => remarks),
    unreadable: [
      ...leftOut.get("unreadable") ?? [],
      ...harvests.flatMap(({ unreadable }) => unreadable),
    ],
    opaque: [...leftOut.get("link") ?? [], ...code.opaque],
    skipped: [...inventory.skipped.filter(({ kind }) => kind !== "unreadable"), ...code.skipped],
    mayDifferNextTime: code.mayDifferNextTime || synced.length > 0,
  };
}

async function connect(
  project: Project,
  basis: { graph: Graph; engineKey: string },
): Promise<Harvest[]> {
  if (Object.keys(project.config.connectors).length === 0) return [];
  const { syncConnectors } = await import("./connectors/sync.ts");
  return await syncConnectors({ project, ...basis });
}

async function harvest(
  source: FileSource,
  { project, inventory }: { project: Project; inventory: Inventory },
): Promise<Harvest> {
  const files = inventory.files.filter(({ path }) =>
    source.extensions.some((ending) => path.toLowerCase().endsWith(ending)) &&
    roleOf(path) !== "fixture"
  );
  if (files.length === 0) return { facts: [], unreadable: [], remarks: [] };
  const key = await digest([inventory.engineKey, inventory.settingsKey, listing(files)].join());
  const slot = { name: source.name, key };
  const cached = await loadCached<Harvest>(project, slot);
  if (cached) return cached;
  const { root, config: settings, now } = project;
  const fresh = await source.collect({ root, files: files.map(({ path }) => path), settings, now });
  await saveCached(project, slot, fresh);
  return fresh;
}
