/** Taking over the knowledge in Harness's own graph. */

import { isAbsolute } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { counted } from "../../../lib/terminal/text.ts";
import { assignIds, type Unnamed } from "../reconcile/identity/ids.ts";
import { slugOf } from "../reconcile/identity/slug.ts";
import { HARNESS_GRAPH_FOLDER } from "../layout.ts";
import type { Project } from "../project.ts";
import type { Revision } from "../remediate/revision.ts";
import { entryOf, IMPORTED_SOURCE } from "./graph.ts";
import { HARNESS_NODES_FILE, type HarnessNode, readHarnessNodes } from "./harness_nodes.ts";

/** Harness words these differently, so as a baseline they would all seem to have drifted. */
const REEXTRACTED = ["code-extractor", "diagram"];
const MAX_NAMES = 10;

/**
 * Adds the knowledge that no source of ours gives, and says what was left behind.
 *
 * @throws {InputError} If there is no such graph, or it is damaged.
 */
export function importHarnessGraph(project: Project, revision: Revision): string[] {
  const nodes = readHarnessNodes(project);
  if (!nodes) throw new InputError(`Cannot import "${HARNESS_GRAPH_FOLDER}": there is no graph`);
  const { facts } = revision.examination.assessment;
  const known = new Set(facts.map(({ name }) => slugOf(name)));
  const groups = Object.groupBy(nodes, (node) => {
    if (node.isStale) return "stale";
    if (known.has(slugOf(node.name))) return "known";
    return REEXTRACTED.includes(node.source) ? "unconfirmed" : "wanted";
  });
  const { stale = [], known: found = [], unconfirmed = [], wanted = [] } = groups;
  const distinct = new Map(wanted.map((node) => [`${node.name}\0${node.content}`, node]));
  const newcomers = [...distinct.values()].map((node) => factOf(node, project.root));
  const taken = [...revision.graph.entries.keys(), ...facts.map(({ id }) => id)];
  for (const [fact, id] of assignIds(newcomers, taken)) revision.adopt(entryOf({ ...fact, id }));

  const remarks = [
    `Imported ${counted(newcomers.length, "node")} from ${HARNESS_GRAPH_FOLDER}; ` +
    `${found.length} were known already and ${stale.length} were marked stale`,
  ];
  if (unconfirmed.length > 0) {
    const names = unconfirmed.slice(0, MAX_NAMES).map(({ name }) => `"${name}"`).join(", ");
    remarks.push(
      `Left out ${counted(unconfirmed.length, "node")} that today's code and diagrams do not ` +
        `give under that name: ${names}${unconfirmed.length > MAX_NAMES ? ", ..." : ""}`,
    );
  }
  return remarks;
}

function factOf({ type, name, content, domain, path }: HarnessNode, root: string): Unnamed {
  // Decision records are stored with the absolute path of whoever ran Harness.
  const relative = !isAbsolute(path) ? path : isWithin(root, path) ? projectPath(root, path) : "";
  return {
    ...{ type, name, content, domain, line: 1 },
    extractor: "documents",
    source: IMPORTED_SOURCE,
    path: relative || HARNESS_NODES_FILE,
  };
}
