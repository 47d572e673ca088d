import {
  parseSequence,
  type SequenceMessageStmt,
  type SequenceStatementNode,
} from "@mermaid-js/diagram-sequence/language";
import type { Diagram, Head, Relationship } from "../diagram.ts";
import { plainLabel, qualified } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

/** A sequence diagram's participants and messages. */
export function read(text: string): Diagram {
  const result = parseSequence(text, CAPS);
  const { model, lineOf } = checked(text, result);
  const boxId = (index: number): string => `box ${index}`;
  return {
    entities: [
      ...model.participants.map(({ id, label, box }) => ({
        id,
        label: plainLabel(label),
        line: lineOf(id),
        parent: box === undefined ? undefined : boxId(box),
      })),
      ...model.boxes.map(({ label = "" }, index) => ({
        id: boxId(index),
        label: plainLabel(label),
        line: 1,
        isGroup: true,
      })),
    ],
    relationships: messagesIn(result.ast.children, ""),
  };
}

/** `guard` is the label of the nearest `alt`, `loop` or the like. */
function messagesIn(statements: readonly SequenceStatementNode[], guard: string): Relationship[] {
  return statements.flatMap((statement) => {
    if (statement.type === "Message") return relationshipOf(statement, guard);
    if (statement.type === "Rect") return messagesIn(statement.children, guard);
    if (statement.type !== "Fragment" && statement.type !== "Section") return [];
    return messagesIn(statement.children, plainLabel(statement.label) || guard);
  });
}

function relationshipOf(message: SequenceMessageStmt, guard: string): Relationship {
  const { from, to, arrow, text } = message;
  const isReverse = arrow.includes("reverse");
  const head: Head = arrow.endsWith("cross")
    ? "cross"
    : arrow.endsWith("point")
    ? "async"
    : "arrow";
  return {
    from: { id: from, head: isReverse || arrow.startsWith("bidirectional") ? head : undefined },
    to: { id: to, head: isReverse ? undefined : head },
    label: qualified(plainLabel(text), guard),
    isDotted: arrow.includes("dotted"),
  };
}
