import { parseC4 } from "@mermaid-js/diagram-c4/language";
import type { Diagram, Entity } from "../diagram.ts";
import { plainLabel, qualified } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

interface Box {
  alias: string;
  label: string;
  /** An index into the boundaries. */
  parent: number;
  techn?: string;
  descr?: string;
}

/** A C4 diagram's elements, boundaries and relations. */
export function read(text: string): Diagram {
  const { model, lineOf } = checked(text, parseC4(text, CAPS));
  const entityOf = ({ alias, label, parent, techn = "", descr = "" }: Box): Entity => ({
    id: alias,
    label: plainLabel(label),
    line: lineOf(alias),
    parent: model.boundaries[parent]?.alias,
    details: [qualified("", plainLabel(techn)), plainLabel(descr)],
  });
  return {
    entities: [
      ...model.elements.map(entityOf),
      ...model.boundaries.map((boundary) => ({ ...entityOf(boundary), isGroup: true })),
    ],
    relationships: model.relations.map(({ kind, from, to, label, techn = "" }) => ({
      from: { id: from, head: kind === "birel" || kind === "rel_b" ? "arrow" : undefined },
      to: { id: to, head: kind === "rel_b" ? undefined : "arrow" },
      label: qualified(plainLabel(label), plainLabel(techn)),
    })),
  };
}
