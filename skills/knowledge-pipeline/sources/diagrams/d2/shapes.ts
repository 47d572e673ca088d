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

/** Whether this part of a key stands for many shapes. */
export function isPattern({ text, isQuoted }: Segment): boolean {
  return !isQuoted && text.includes("*");
}

/** The existing shapes below `scope` that one part of a key matches. */
export function matching(scope: Shape, segment: Segment): Shape[] {
  const pattern = segment.text.toLowerCase();
  if (!isPattern(segment)) return [scope.children.get(pattern) ?? []].flat();
  if (/^\*{2,3}$/.test(pattern)) return scope.descendants();
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop()!;
  return [...scope.children].filter(([name]) => {
    let at = name.startsWith(first) ? first.length : -1;
    for (const part of rest) {
      const found = at < 0 ? -1 : name.indexOf(part, at);
      at = found < 0 ? -1 : found + part.length;
    }
    return at >= 0 && name.slice(at).endsWith(last);
  }).map(([, shape]) => shape);
}
