/** Statements at the top of a file that change a variable other than by a plain assignment. */
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { Changes } from "../later_values.ts";
import { scoping } from "./_scoping.ts";

const CONTROL_FLOW = /^(if|for|for_in|while|do|switch|try)_statement$/;
/** Methods of the built-in collections. `delete` is left out, since routers have it too. */
const MUTATORS = new Set(["set", "add", "push", "unshift", "splice", "sort", "reverse", "fill"]);

export const changes: Changes = { deferred: scoping.functions, targetOf };

/** Whether a statement may change a variable without declaring it. */
export function mayChange({ type, children }: Syntax): boolean {
  if (type === "expression_statement") return children[0].type === "call_expression";
  return CONTROL_FLOW.test(type);
}

function targetOf(node: Syntax): Syntax | undefined {
  if (node.type.endsWith("assignment_expression")) {
    const target = node.get("left");
    return target?.get("object") ?? target;
  }
  const callee = node.type === "call_expression" ? node.get("function") : undefined;
  return MUTATORS.has(callee?.get("property")?.text ?? "") ? callee?.get("object") : undefined;
}
