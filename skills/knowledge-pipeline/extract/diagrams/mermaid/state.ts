import { parseState, type StateNode } from "@mermaid-js/diagram-state/language";
import { type Diagram, TERMINAL } from "../diagram.ts";
import { plainLabel } from "../labels.ts";
import { CAPS, checked } from "./_parse.ts";

/** A state diagram's states and transitions. */
export function read(text: string): Diagram {
  const { model, lineOf } = checked(text, parseState(text, CAPS));
  const composites = new Map(model.regions.map(({ id, parent }) => [id, parent]));
  const terminals = new Set(model.states.filter(isTerminal).map(({ id }) => id));
  const idOf = (id: string): string => terminals.has(id) ? TERMINAL : id;
  return {
    entities: model.states.filter((state) => !isTerminal(state)).map((state) => {
      const { id, parent, descriptions } = state;
      const [label = state.title ?? id, ...details] = descriptions.map(plainLabel);
      return {
        id,
        label,
        details,
        line: lineOf(id),
        parent: composites.get(parent ?? "") ?? parent,
      };
    }),
    relationships: model.transitions.map(({ from, to, label }) => ({
      from: { id: idOf(from) },
      to: { id: idOf(to), head: "arrow" },
      label: plainLabel(label),
    })),
  };
}

function isTerminal({ kind }: StateNode): boolean {
  return kind === "start" || kind === "end";
}
