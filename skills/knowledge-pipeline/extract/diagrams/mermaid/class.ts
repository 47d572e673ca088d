import { type ClassMember, parseClass, type RelationEnd } from "@mermaid-js/diagram-class/language";
import type { Diagram, End, Head } from "../diagram.ts";
import { memberText, plainLabel } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

const HEADS: Readonly<Record<RelationEnd["type"], Head | undefined>> = {
  none: undefined,
  aggregation: "hollow",
  extension: "triangle",
  composition: "diamond",
  dependency: "arrow",
  lollipop: "socket",
};

/** A class diagram's classes, members and relations. */
export function read(text: string): Diagram {
  const { model, lineOf } = checked(text, parseClass(text, CAPS));
  const classes = model.classes.map(({ id, label, parent, ...parts }) => ({
    id,
    label: plainLabel(label),
    line: lineOf(id),
    parent: namespaceId(parent),
    details: [
      ...parts.annotations.map((annotation) => `<<${annotation}>>`),
      ...[...parts.attributes, ...parts.methods].map(memberOf),
    ],
  }));
  // The parser numbers a lollipop's interface by its place, which must not matter.
  const sockets = new Map(model.interfaces.map(({ id, label }) => [id, label]));
  const known = new Set(classes.map(({ id }) => id));
  const interfaces = [...new Set(sockets.values())].filter((id) => !known.has(id))
    .map((id) => ({ id, label: plainLabel(id), line: lineOf(id) }));
  const namespaces = model.namespaces.map(({ id, label, parent }) => ({
    id: namespaceId(id)!,
    label: plainLabel(label),
    line: lineOf(id),
    parent: namespaceId(parent),
    isGroup: true,
  }));
  const endOf = ({ id, type, multiplicity }: RelationEnd): End => ({
    id: sockets.get(id) ?? id,
    head: HEADS[type],
    note: multiplicity,
  });
  return {
    entities: [...classes, ...interfaces, ...namespaces],
    relationships: model.relations.map(({ start, end, line, label = "" }) => ({
      from: endOf(start),
      to: endOf(end),
      label: plainLabel(label),
      isDotted: line === "dotted",
    })),
  };
}

/** A namespace may share its name with a class. */
function namespaceId(name: string | undefined): string | undefined {
  return name && `namespace ${name}`;
}

function memberOf({ kind, visibility, name, parameters, returnType }: ClassMember): string {
  const signature = kind === "method" ? `(${parameters}) ${returnType}` : "";
  return memberText(`${visibility}${name}${signature}`);
}
