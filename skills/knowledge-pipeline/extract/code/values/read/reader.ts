/** What the readers of all languages share. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, operation, UNREAD } from "../expression.ts";

/** Reads the nodes of one file. */
export interface Reader {
  file: ParsedFile;
  /** Gives any node, or a missing one, as an expression. */
  read(node: SyntaxNode | null | undefined): Expression;
  /** Gives a node as normalised tokens. */
  code(node: SyntaxNode): Expression;
}

/** How to read one type of node. */
export type Rule = (node: SyntaxNode, reader: Reader) => Expression;

/** A language's rules by node type. A type that has none is kept as tokens. */
export type Rules = Readonly<Record<string, Rule>>;

/** A node's named children without comments. */
export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

/** A node's line, from 1. */
export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}

/** The text of a node's field, or "". */
export function fieldText(node: SyntaxNode, field: string): string {
  return node.childForFieldName(field)?.text ?? "";
}

/** The rule that reads one field of the node in its place. */
export function field(name: string): Rule {
  return (node, { read }) => read(node.childForFieldName(name));
}

/** The rule for `a.b`, given the grammar's names for the two halves. */
export function access(owner: string, member: string): Rule {
  return (node, { read }) => ({
    kind: "access",
    of: read(node.childForFieldName(owner)),
    name: fieldText(node, member),
  });
}

/** The rule for an operator whose operands are all the node's children. */
export function applying(operator: string): Rule {
  return (node, { read }) => operation(operator, childrenOf(node).map(read));
}

/** The rule for a binary operator, given the names that some operators go by instead. */
export function binary(renamed: Readonly<Record<string, string>> = {}): Rule {
  return (node, { read }) => {
    const operator = fieldText(node, "operator");
    const operands = [node.childForFieldName("left"), node.childForFieldName("right")];
    return operation(renamed[operator] ?? operator, operands.map(read));
  };
}

export const unary: Rule = (node, { read }) =>
  operation(node.firstChild?.text ?? "", [read(childrenOf(node).at(-1))]);
export const inner: Rule = (node, { read }) => read(childrenOf(node)[0]);
export const name: Rule = (node) => ({ kind: "name", name: node.text });
export const list: Rule = (node, { read }) => ({ kind: "list", items: childrenOf(node).map(read) });
export const unread: Rule = () => UNREAD;
