/** PlantUML class, object, component, deployment, use case, sequence, state and C4 diagrams. */

import { type Diagram, DiagramError, type Omission, type ParsedDiagrams } from "../diagram.ts";
import { arrow } from "./arrows.ts";
import { activation, fragment, frame, reply } from "./blocks.ts";
import { macro } from "./c4.ts";
import { declaration, member } from "./declarations.ts";
import { type Line, Lines, sectionsOf, statementsOf } from "./lines.ts";
import { preprocess } from "./preprocess.ts";
import { note, presentation } from "./presentation.ts";
import { type Rule, Sketch } from "./sketch.ts";

/** Arrows go first, since an entity may be named like a keyword: `Note --> Page`. */
const RULES: readonly Rule[] = [
  arrow,
  note,
  presentation,
  frame,
  activation,
  reply,
  fragment,
  declaration,
  macro,
  member,
];

/** Statements that give away the kinds of diagram that have no entities to read. */
const OTHER_KINDS: readonly [kind: string, statement: RegExp][] = [
  [
    "activity",
    /^(?:start$|stop$|(?:#\w+)?:[^:]*(?:;|$)|\|[^|]+\||(?:if|while|switch) ?\(|repeat\b|partition\s|\(\*(?:top)?\))/i,
  ],
  ["timing", /^(?:robust|concise|clock|binary|analog)\s/i],
  ["listing", /^(?:list(?:openiconic|sprites?|fonts)|stdlib|colors|version)$/i],
  ["salt", /^salt$/i],
  ["network", /^nwdiag\b/i],
  ["ditaa", /^ditaa\b/i],
  ["dot", /^digraph\s/i],
];

/** @throws {DiagramError} If a line is not understood, or a block is not closed. */
export function readPlantUml(text: string): ParsedDiagrams {
  const reading: ParsedDiagrams = { diagrams: [], omissions: [] };
  const { diagrams, omissions } = reading;
  for (const { kind, line, lines } of sectionsOf(text)) {
    const read = kind === "uml" ? readSection(statementsOf(lines), omissions) : kind;
    if (typeof read !== "string") diagrams.push(read);
    else omissions.push({ line, what: `PlantUML diagrams of the kind "${read}"` });
  }
  return reading;
}

/** The diagram, or the name of a kind that is not read. */
function readSection(written: readonly Line[], omissions: Omission[]): Diagram | string {
  const statements = preprocess(written, omissions);
  const lines = new Lines(statements);
  const sketch = new Sketch(lines, omissions);
  sketch.endsBoundaries = statements.some(({ text }) => text.startsWith("Boundary_End"));
  const includes = written.some(({ text }) => /^!(?:include|import)/.test(text));
  for (let next = lines.take(); next; next = lines.take()) {
    const { text, line } = next;
    const other = OTHER_KINDS.find(([, pattern]) => pattern.test(text))?.[0];
    // A stray line in a diagram of entities is a fault, which keeps its facts from going stale.
    if (other && sketch.isEmpty) return other;
    const statement = next;
    if (RULES.some((rule) => rule(statement, sketch))) continue;
    if (!includes || !/^\$?\w+$/.test(text)) {
      throw new DiagramError(`cannot understand "${text.slice(0, 60)}"`, line);
    }
    omissions.push({ line, what: `calls of the PlantUML macro "${text}"` });
  }
  return sketch.finish();
}
