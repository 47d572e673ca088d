import { type FlowModelEdge, parseFlowchart } from "@mermaid-js/diagram-flowchart/language";
import type { Diagram, Entity, Head, Relationship } from "../diagram.ts";
import { plainLabel } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

const HEADS: Readonly<Record<string, Head>> = { point: "arrow", cross: "cross", circle: "hollow" };
const ICON = /\bfa[bklrs]?:fa-[\w-]+/g;

/** A flowchart's nodes, subgraphs and links. */
export function read(text: string): Diagram {
  const { model, lineOf } = checked(text, parseFlowchart(text, CAPS));
  const parents = new Map(model.subgraphs.flatMap(({ id, nodes }) => nodes.map((n) => [n, id])));
  const entity = (id: string, label: string): Entity => ({
    id,
    label: plainLabel(label.replace(ICON, "")),
    line: lineOf(id),
    parent: parents.get(id),
  });
  // A link to a subgraph makes the parser list it as a node too.
  const groups = new Map(model.subgraphs.map(({ id, title }) => [id, entity(id, title)]));
  const nodes = model.vertices.filter(({ id }) => !groups.has(id));
  return {
    entities: [
      ...nodes.map(({ id, text }) => entity(id, text)),
      ...groups.values().map((group) => ({ ...group, isGroup: true })),
    ],
    relationships: model.edges.map(relationshipOf),
  };
}

function relationshipOf({ start, end, type, stroke, text }: FlowModelEdge): Relationship {
  const head = HEADS[type.slice(type.lastIndexOf("_") + 1)];
  return {
    from: { id: start, head: type.startsWith("double") ? head : undefined },
    to: { id: end, head },
    label: plainLabel(text),
    isHidden: stroke === "invisible",
  };
}
