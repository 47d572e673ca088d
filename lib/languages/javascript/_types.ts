import { chainBoth } from "../../syntax/tree/rewrites.ts";
import { group, type Syntax } from "../../syntax/tree/syntax.ts";

/** A union or intersection as one flat list, without a leading `|` or `&`. */
export function typeChain(node: Syntax): Syntax {
  const { children } = node;
  return children.length === 2 && children[0].type === children[0].text
    ? children[1]
    : chainBoth(node);
}

/** The grammar reads `readonly A[] | B` as `readonly (A[] | B)`, unless it has parentheses. */
export function narrowReadonly(node: Syntax): Syntax {
  const [keyword, operand] = node.children;
  if (operand?.type !== "union_type" && operand?.type !== "intersection_type") return node;
  const [first, ...rest] = operand.children;
  return operand.adopt([narrowReadonly(group(node.type, [keyword, first])), ...rest]);
}
