/** The arguments of a macro are bare tokens to the parser, but rustfmt lays them out as code. */
import { type Syntax, token } from "../../syntax/tree/syntax.ts";

const BEFORE_A_BODY = new Set(["|", "||", "=>"]);
const BEFORE_ARGUMENTS = /^(identifier|primitive_type|metavariable|token_tree|>|>>|!)$/;

/** Drops trailing commas, and the braces round the lone expression of a closure or match arm. */
export function tokenTree(tree: Syntax): Syntax {
  const children: Syntax[] = [];
  for (const child of tree.children) {
    const previous = children.at(-1);
    if (child.type === "token_tree") {
      if (BEFORE_ARGUMENTS.test(previous?.type ?? "")) dropLastComma(child);
      if (BEFORE_A_BODY.has(previous?.type ?? "") && child.children[0].type === "{") {
        const isArm = previous?.type === "=>";
        children.push(...bodyOf(child), ...isArm ? [token(",", child, ",")] : []);
        continue;
      }
    }
    if (previous?.type === "," && child.type.startsWith(">")) children.pop();
    if (child.type !== "," || previous?.type !== ",") children.push(child);
  }
  tree.adopt(children);
  if (children[0].type !== "(" || tree.filter(",").length > 1) dropLastComma(tree);
  return tree;
}

/** `vec!(a,)` is `vec![a]`. An attribute takes its arguments in the same way. */
export function macroInvocation(node: Syntax): Syntax {
  const tree = node.find("token_tree");
  if (!tree) return node;
  dropLastComma(tree);
  tree.adopt([token("(", tree), ...tree.children.slice(1, -1), token(")", tree)]);
  return node;
}

function dropLastComma({ children }: Syntax): void {
  if (children.at(-2)?.type === ",") children.splice(-2, 1);
}

function bodyOf(block: Syntax): Syntax[] {
  const inner = block.children.slice(1, -1);
  const jumps = /^(return|break|continue)$/.test(inner[0]?.text ?? "");
  if (jumps && inner.at(-1)?.type === ";") inner.pop();
  return inner.length === 0 || inner.some(({ type }) => type === ";") ? [block] : inner;
}
