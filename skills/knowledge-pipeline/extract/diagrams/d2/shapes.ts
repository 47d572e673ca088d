/** The tree of shapes that D2 statements build. */

import type { Connection, Segment } from "./syntax.ts";

/** Keys that describe a shape rather than name one inside it. */
const KEYWORDS = new Set(
  `label shape icon constraint tooltip link near width height direction top left grid-rows
  grid-columns grid-gap vertical-gap horizontal-gap class classes vars style source-arrowhead
  target-arrowhead layers scenarios steps`.split(/\s+/),
);

/** Settings by their dotted key, such as `style.opacity`. */
export type Attributes = Map<string, string>;

/** A box, or a row of a table. */
export class Shape {
  readonly attributes: Attributes = new Map();
  /** By lower-case name, since D2 ignores case. */
  readonly children = new Map<string, Shape>();
  readonly depth: number;
  isRemoved = false;

  constructor(readonly name: string, readonly line: number, readonly parent?: Shape) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** Its dotted name from the root. */
  get id(): string {
    const name = this.name.includes(".") ? JSON.stringify(this.name) : this.name;
    return this.parent?.parent ? `${this.parent.id}.${name}` : name;
  }

  /** Whether neither it nor anything around it was removed. */
  get isPresent(): boolean {
    return !this.isRemoved && (this.parent?.isPresent ?? true);
  }

  /** Everything inside it, parents first. */
  descendants(): Shape[] {
    return [...this.children.values()].flatMap((child) => [child, ...child.descendants()]);
  }
}

/** A connection between two shapes. */
export interface Edge {
  from: Shape;
  to: Shape;
  arrow: Connection["arrow"];
  attributes: Attributes;
  isRemoved?: boolean;
}

/** Whether this part of a key is one of D2's own. */
export function isKeyword({ text, isQuoted }: Segment): boolean {
  return !isQuoted && KEYWORDS.has(text.toLowerCase());
}
