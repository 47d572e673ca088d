/**
 * A diagram as facts. Their content is committed, so its spelling must never change.
 *
 * The spelling is the same for every language: the entity's lines, sorted, then its members, then
 * what it is inside.
 *
 * - `-->`, `<--`, `<-->` and `--` are a line and its direction, and `..>` is a reply or a dependency.
 * - `-->>` is an asynchronous message, and `--x` a lost one.
 * - `--|>`, `*--`, `o--` and `--()` are inheritance, composition, aggregation and an interface.
 * - Quoted text at an end is a multiplicity, role or column.
 * - `[HTTPS]` after a label is a technology, or the condition of the nearest `alt` or `loop`.
 * - `has ...` is a member, column, stereotype or description.
 * - `[*]` is a start or end state, and `[outside]` the edge of a sequence diagram.
 */

import type { RawFact } from "../../fact.ts";
import { compareText } from "../../reconcile/identity/slug.ts";
import { type Diagram, type End, type Entity, type Head, LIMITS } from "./diagram.ts";

const MAX_NAME_LENGTH = 120;
const MARKS: Readonly<Record<Head, [near: string, far: string]>> = {
  arrow: ["<", ">"],
  async: ["<<", ">>"],
  triangle: ["<|", "|>"],
  diamond: ["*", "*"],
  hollow: ["o", "o"],
  cross: ["x", "x"],
  socket: ["()", "()"],
};

/** One fact for each entity of a diagram that starts on `firstLine` of the file at `path`. */
export function factsOf(
  diagram: Diagram,
  { path, firstLine }: { path: string; firstLine: number },
): RawFact[] {
  const byId = new Map(diagram.entities.map((entity) => [entity.id, entity]));
  const links = linksByEntity(diagram, byId);
  return concepts(diagram, byId).map((entity) => {
    const { id, label, details = [] } = entity;
    const name = nameOf(entity);
    const place = enclosingLabels(entity, byId).join(" / ");
    const content = [
      ...tallied(links.get(id) ?? []),
      ...label.length > MAX_NAME_LENGTH ? [`says ${label}`] : [],
      ...tallied(details.filter(Boolean).map((detail) => `has ${detail}`)),
      ...place ? [`in ${place}`] : [],
    ];
    return {
      type: "business_concept",
      extractor: "diagrams",
      name,
      content: content.join("; ") || "no relationships",
      source: "diagram",
      path,
      line: firstLine + entity.line - 1,
      ...id !== name && { scope: id.slice(0, MAX_NAME_LENGTH).toWellFormed() },
    };
  });
}

/** A group is a concept only where a line would otherwise be in no fact: between two groups. */
function concepts({ entities, relationships }: Diagram, byId: Map<string, Entity>): Entity[] {
  const isConcept = ({ id }: End): boolean => byId.has(id) && !byId.get(id)!.isGroup;
  const needed = new Set(
    relationships.filter(({ from, to, isHidden }) => !isHidden && ![from, to].some(isConcept))
      .flatMap(({ from, to }) => [from.id, to.id]),
  );
  return entities.filter(({ id, label, isGroup }) =>
    isGroup ? needed.has(id) : (label + id).trim() !== ""
  );
}

/** Each line is told from both its ends, so that `A --> B` and `B <-- A` read the same. */
function linksByEntity(diagram: Diagram, byId: Map<string, Entity>): Map<string, string[]> {
  const links = new Map(diagram.entities.map(({ id }): [string, string[]] => [id, []]));
  for (const { from, to, label, isDotted, isHidden } of diagram.relationships) {
    if (isHidden) continue;
    const toldFrom = (near: End, far: End): string => {
      const other = byId.get(far.id);
      const arrow = [mark(near, 0), isDotted ? ".." : "--", mark(far, 1)].join("");
      const parts = [quoted(near.note), arrow, quoted(far.note), other ? nameOf(other) : far.id];
      return parts.filter(Boolean).join(" ") + (label ? `: ${label}` : "");
    };
    const [forward, backward] = [toldFrom(from, to), toldFrom(to, from)];
    if (from.id === to.id) {
      links.get(from.id)?.push([forward, backward].sort(compareText)[0]);
    } else {
      links.get(from.id)?.push(forward);
      links.get(to.id)?.push(backward);
    }
  }
  return links;
}

function mark({ head }: End, side: 0 | 1): string {
  return head ? MARKS[head][side] : "";
}

function quoted(note: string | undefined): string {
  return note ? `"${note}"` : "";
}

function nameOf({ id, label }: Entity): string {
  const name = label || id;
  if (name.length <= MAX_NAME_LENGTH) return name;
  return `${name.slice(0, MAX_NAME_LENGTH).trimEnd().toWellFormed()}…`;
}

function enclosingLabels(entity: Entity, byId: Map<string, Entity>): string[] {
  const labels: string[] = [];
  let outer = entity;
  // Bounded, since a source can put two frames inside each other.
  for (let depth = 0; depth < LIMITS.depth; depth++) {
    const next = outer.parent === undefined ? undefined : byId.get(outer.parent);
    if (!next || next === entity) break;
    outer = next;
    if (outer.label) labels.unshift(nameOf(outer));
  }
  return labels;
}

function tallied(parts: readonly string[]): string[] {
  return [...Map.groupBy(parts, (part) => part)]
    .map(([part, { length }]) => length > 1 ? `${part} (${length} times)` : part)
    .sort(compareText);
}
