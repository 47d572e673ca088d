/** A D2 board as a diagram. */

import type { Diagram, End, Entity } from "../diagram.ts";
import { memberText, plainLabel, singleLine } from "../labels.ts";
import type { Board } from "./board.ts";
import { attributeOf } from "./settings.ts";
import type { Attributes, Shape } from "./shapes.ts";

/** Arrowheads that say something. The others are ways to draw an arrow. */
const COUNTS = new Map([
  ["cf-one", "0..1"],
  ["cf-one-required", "1"],
  ["cf-many", "0..*"],
  ["cf-many-required", "1..*"],
]);

/** The board's shapes, with the rows of tables and classes as their details. */
export function pictureOf(board: Board): Diagram {
  const read = (own: Attributes, name: string): string | undefined =>
    attributeOf(own, { name, root: board.root.attributes });
  const hasRows = (shape: Shape | undefined): boolean =>
    shape?.parent !== undefined && /^(?:sql_table|class)$/.test(board.kindOf(shape) ?? "");

  function entitiesIn(parent: Shape): Entity[] {
    return [...parent.children.values()].flatMap((shape) => {
      const entity = {
        id: shape.id,
        label: labelOf(read(shape.attributes, "label") ?? shape.name),
        line: shape.line,
        parent: parent.parent && parent.id,
      };
      if (!hasRows(shape)) return [entity, ...entitiesIn(shape)];
      return { ...entity, details: [...shape.children.values()].map(rowOf) };
    });
  }

  function endOf(
    shape: Shape,
    edge: { attributes: Attributes; side: string; hasHead: boolean },
  ): End {
    const head = (key: string): string =>
      read(edge.attributes, `${edge.side}-arrowhead${key}`) ?? "";
    const isRow = hasRows(shape.parent);
    const notes = [isRow ? shape.name : "", COUNTS.get(head(".shape")), head(".label") || head("")];
    return {
      id: isRow ? shape.parent!.id : shape.id,
      head: edge.hasHead ? (head(".shape") === "diamond" ? "diamond" : "arrow") : undefined,
      note: singleLine(notes.join(" ")),
    };
  }

  const edges = board.edges.filter(({ from, to, isRemoved }) =>
    !isRemoved && from.isPresent && to.isPresent
  );
  return {
    entities: entitiesIn(board.root),
    relationships: edges.map(({ from, to, arrow, attributes }) => ({
      from: endOf(from, { attributes, side: "source", hasHead: arrow.startsWith("<") }),
      to: endOf(to, { attributes, side: "target", hasHead: arrow.endsWith(">") }),
      label: labelOf(read(attributes, "label") ?? ""),
      isHidden: Number(read(attributes, "style.opacity") ?? 1) === 0,
    })),
  };
}

/** A label may be Markdown. */
function labelOf(text: string): string {
  return plainLabel(text.replace(/^[^\S\n]{0,80}#{1,6} /gm, ""));
}

function rowOf({ name, attributes }: Shape): string {
  const type = attributes.get("label");
  const constraints = attributes.get("constraint")?.split(";").sort() ?? [];
  return memberText([type === undefined ? name : `${name}: ${type}`, ...constraints].join(" "));
}
