/** Code as a row of tokens, so that any stretch of it can be compared. */

import type { Syntax } from "../../../../lib/syntax/tree/syntax.ts";

/** A token in its canonical spelling. */
export interface Leaf {
  text: string;
  start: number;
  /** How many nodes with several children lie above it. It tells which block a line is in. */
  depth: number;
}

/** The leaves of a canonical tree, as they are written. */
export function leavesOf(tree: Syntax): Leaf[] {
  const leaves: Leaf[] = [];
  const enter = ({ children, text, start }: Syntax, depth: number): void => {
    if (children.length === 0) leaves.push({ text, start, depth });
    for (const child of children) enter(child, depth + Number(children.length > 1));
  };
  enter(tree, 0);
  return leaves.sort((a, b) => a.start - b.start);
}

/** Equal for two stretches with the same tokens, nested alike, wherever they stand. */
export function essenceOf(leaves: readonly Leaf[]): string {
  return leaves.map(({ text, depth }) => `${depth - leaves[0].depth} ${text}`).join("\0");
}
