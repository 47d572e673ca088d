import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";

/** A node's named children without comments. */
export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

/** A node's line, from 1. */
export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}
