/** Phase 1: every source's facts. */

import type { FileIndex } from "../../../lib/index/file_index.ts";
import { roleOf } from "../../../lib/languages/table.ts";
import { withIndex } from "../cache/store.ts";
import type { Graph } from "../graph/graph.ts";
import type { Project } from "../project.ts";
import { type CodeExtraction, extractCode } from "./code/collect.ts";
import { collectFormats } from "./formats/collect.ts";
import type { Inventory } from "./inventory.ts";
import { FILE_SOURCES, type FileHarvest, type FileSource, type Harvest } from "./source.ts";

const MAX_PLACES_NAMED = 3;

/** What all sources together found in one inventory. */
export type Extraction = CodeExtraction;

/** What extraction needs of an inventory. */
type Sources = Pick<Inventory, "tree" | "skipped" | "engineKey" | "settingsKey">;

/** Reads whatever in the inventory is not cached, and syncs the connectors. */
export async function extract(
  project: Project,
  { inventory, graph }: { inventory: Sources; graph: Graph },
): Promise<Extraction> {
  const { tree, engineKey, settingsKey } = inventory;
  const [code, synced, formats, ...others] = await Promise.all([
    withIndex(project, { name: "code", key: engineKey }, (it) => extractCode(project, tree, it)),
    connect(project, { graph, engineKey }),
    collectFormats(project, inventory),
    ...FILE_SOURCES.map((source) =>
      withIndex(
        project,
        { name: source.name, key: `${engineKey}+${settingsKey}` },
        (index) => harvest(source, { project, inventory, index }),
      )
    ),
  ]);
  const harvests = [code, formats, ...others, ...synced];
  const leftOut = Map.groupBy(inventory.skipped, ({ kind }) => kind);
  return {
    ...code,
    key: JSON.stringify([code.key, formats, others, synced]),
    facts: harvests.flatMap(({ facts }) => facts),
    remarks: harvests.flatMap(({ remarks }) => remarks),
    leftOut: harvests.flatMap(({ leftOut = [] }) => leftOut),
    unreadable: [
      ...leftOut.get("unreadable") ?? [],
      ...harvests.flatMap(({ unreadable }) => unreadable),
    ],
    opaque: [...leftOut.get("link") ?? [], ...code.opaque, ...formats.opaque],
    skipped: [...inventory.skipped.filter(({ kind }) => kind !== "unreadable"), ...code.skipped],
    mayDifferNextTime: code.mayDifferNextTime || synced.length > 0 ||
      !tree.list().every(tree.contentId),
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
  { project, inventory: { tree }, index }: {
    project: Project;
    inventory: Sources;
    index: FileIndex;
  },
): Promise<Harvest> {
  const context = { tree, settings: project.config, now: project.now };
  const { paths: chosen, leftOut } = await source.choose?.(context) ??
    { paths: tree.list().filter(source.reads) };
  const paths = chosen.filter((path) => roleOf(path) !== "fixture");
  const changed = index.update(paths, tree.contentId);
  const collect = changed.length > 0 ? await source.load() : undefined;
  for (const path of changed) {
    const found = await collect!(path, context);
    const notes = { harvest: JSON.stringify(found) };
    index.setNotes(path, { contentId: tree.contentId(path), notes });
  }
  return { ...combined(paths.map((path) => index.notes<FileHarvest>("harvest", path)!)), leftOut };
}

function combined(files: readonly FileHarvest[]): Harvest {
  const superseded = new Set(files.flatMap(({ supersedes = [] }) => supersedes));
  const omissions = Map.groupBy(files.flatMap((file) => file.omissions ?? []), ({ what }) => what);
  return {
    facts: files.flatMap(({ facts, citedAs = "" }) =>
      superseded.has(citedAs) ? facts.map((fact) => ({ ...fact, retired: true })) : facts
    ),
    unreadable: files.flatMap(({ unreadable }) => unreadable),
    remarks: files.flatMap(({ remarks }) => remarks).concat([...omissions].map(([what, all]) => {
      const places = all.slice(0, MAX_PLACES_NAMED).map(({ path, line }) => `${path}:${line}`);
      const more = all.length > places.length ? ` and ${all.length - places.length} more` : "";
      return `Passed over ${what}: ${places.join(", ")}${more}`;
    })),
  };
}
