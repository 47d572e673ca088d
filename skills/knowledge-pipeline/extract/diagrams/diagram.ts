/** What a diagram says, whatever its language and however it is drawn. */

/** The limits of one diagram. */
export const LIMITS = { characters: 1_000_000, entities: 10_000, relationships: 20_000, depth: 64 };

/** The id of a state diagram's start and end, which is no entity. */
export const TERMINAL = "[*]";

/** A box, participant, class, table or state. */
export interface Entity {
  /** What the source calls it. Unique in its diagram. */
  id: string;
  /** What a reader sees, as plain text. */
  label: string;
  line: number;
  /** The id of what it is drawn inside. */
  parent?: string;
  /** Set on a frame that only gathers others: a subgraph, package or boundary. */
  isGroup?: boolean;
  /** Further text in the box: members, columns, technology, description. */
  details?: string[];
}

/** The mark at one end of a line. */
export type Head = "arrow" | "async" | "triangle" | "diamond" | "hollow" | "cross" | "socket";

/** One end of a relationship. */
export interface End {
  /** An entity's id. Any other text, such as {@link TERMINAL}, is shown as it is. */
  id: string;
  head?: Head;
  /** A multiplicity, role or column written at this end. */
  note?: string;
}

/** A line between two entities, with its ends in the order written. */
export interface Relationship {
  from: End;
  to: End;
  label?: string;
  /** Set only where a broken line has a meaning, as in a reply or a dependency. */
  isDotted?: boolean;
  /** Set on a line that is there only to steer the layout. */
  isHidden?: boolean;
}

/** One picture. */
export interface Diagram {
  entities: Entity[];
  relationships: Relationship[];
}

/** Something valid that was not read. */
export interface Omission {
  line: number;
  /** Completes "Passed over ...". Equal ones are reported together. */
  what: string;
}

/** All that one file or fenced block holds. Lines count from its start. */
export interface ParsedDiagrams {
  diagrams: Diagram[];
  omissions: Omission[];
}

/** Text that is not a valid diagram, or is beyond a limit. */
export class DiagramError extends Error {
  constructor(message: string, readonly line: number) {
    super(message);
  }
}

/** @throws {DiagramError} If `count` is beyond the limit. */
export function assertWithin(
  limit: keyof typeof LIMITS,
  { count, line }: { count: number; line: number },
): void {
  if (count <= LIMITS[limit]) return;
  const unit = limit === "depth" ? "levels of nesting" : limit;
  throw new DiagramError(`it has more than the limit of ${LIMITS[limit]} ${unit}`, line);
}
