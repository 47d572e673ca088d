import { type ErAttribute, type ErEnd, parseEr } from "@mermaid-js/diagram-er/language";
import type { Diagram, End } from "../diagram.ts";
import { plainLabel, singleLine } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

const COUNTS: Readonly<Record<ErEnd["cardinality"], string>> = {
  zeroOrOne: "0..1",
  zeroOrMore: "0..*",
  oneOrMore: "1..*",
  onlyOne: "1",
  mdParent: "parent",
};

/** An entity relationship diagram's tables, columns and cardinalities. */
export function read(text: string): Diagram {
  const { model, lineOf } = checked(text, parseEr(text, CAPS));
  const parents = new Map(
    model.subgraphs.flatMap(({ name, members }) => members.map((member) => [member, name])),
  );
  const placed = (id: string) => ({ id, line: lineOf(id), parent: parents.get(id) });
  return {
    entities: [
      ...model.entities.map(({ name, alias, attributes }) => ({
        ...placed(name),
        label: plainLabel(alias || name),
        details: attributes.map(columnOf),
      })),
      ...model.subgraphs.map(({ name, title }) => ({
        ...placed(name),
        label: plainLabel(title),
        isGroup: true,
      })),
    ],
    relationships: model.relationships.map(({ from, to, label, identifying }) => ({
      from: endOf(from),
      to: endOf(to),
      label: plainLabel(label),
      isDotted: !identifying,
    })),
  };
}

function endOf({ name, cardinality }: ErEnd): End {
  return { id: name, note: COUNTS[cardinality] };
}

function columnOf({ name, type, keys, comment }: ErAttribute): string {
  const constraints = keys.map((key) => key.toUpperCase()).sort().join(" ");
  return singleLine(`${name}: ${type} ${constraints} ${comment && `"${plainLabel(comment)}"`}`);
}
