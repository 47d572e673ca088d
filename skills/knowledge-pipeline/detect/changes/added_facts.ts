import { isLink } from "../../../../lib/files/paths.ts";
import type { TreeChange } from "../../../../lib/source/file_tree.ts";
import { extract } from "../../extract/extract.ts";
import { inventoryKeys } from "../../extract/inventory.ts";
import { emptyGraph } from "../../graph/graph.ts";
import type { Project } from "../../project.ts";
import type { Finding } from "../../result.ts";

type Named = Pick<Finding, "extractor" | "name" | "path">;

/** Tells the facts that a change adds from those that the project had before it. */
export async function addedBy(
  project: Project,
  { before, files }: TreeChange,
): Promise<(fact: Named) => boolean> {
  const inventory = { tree: before, skipped: [], ...await inventoryKeys(project) };
  // The caches stay those of the working tree, and no change of files adds a ticket or a thread.
  const earlier = { ...project, writable: false, config: { ...project.config, connectors: {} } };
  const { facts } = await extract(earlier, { inventory, graph: emptyGraph() });
  const moves = new Map(files.map((file) => [file.before, file.after]));
  const keyOf = ({ extractor, name, path }: Named): string => [extractor, name, path].join("\0");
  const known = new Set(
    facts.map((fact) => keyOf({ ...fact, path: moves.get(fact.path) ?? fact.path })),
  );
  return (fact) => !isLink(fact.path) && !known.has(keyOf(fact));
}
