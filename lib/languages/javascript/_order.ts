import { type Mobility, reaches } from "../../syntax/tree/rewrites.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import { requireIn } from "./_imports.ts";
import { FUNCTIONS } from "./_scoping.ts";

const EFFECTS = new Set([
  "call_expression",
  "new_expression",
  "await_expression",
  "assignment_expression",
  "update_expression",
]);

/** Declarations and imports of names may be reordered. A bare `import "x"` is a statement. */
export function statementMobility(node: Syntax): Mobility | undefined {
  switch (node.type) {
    case "import_statement":
      return node.children.length > 2 || !node.get("source") ? {} : undefined;
    case "export_statement": {
      const declaration = node.get("declaration");
      return (declaration && statementMobility(declaration)) ?? {};
    }
    case "lexical_declaration":
    case "variable_declaration": {
      const first = node.find("variable_declarator");
      if (requireIn(first?.get("value"))) return {};
      return { key: first?.get("name")?.spelling, runs: reaches(node, EFFECTS, FUNCTIONS) };
    }
    case "function_declaration":
    case "function_signature":
      return { key: node.get("name")?.text };
    case "expression_statement":
      return expressionMobility(node.children[0]);
    default:
      return /_declaration$|module$/.test(node.type) ? {} : undefined;
  }
}

/** `exports.total = function () {}` and `Cart.prototype.total = ...` declare something. */
function expressionMobility(expression: Syntax): Mobility | undefined {
  if (expression.type === "internal_module") return {};
  if (expression.type !== "assignment_expression") return undefined;
  const target = expression.get("left");
  const isFunction = FUNCTIONS.has(expression.get("right")?.type ?? "");
  return isFunction && target?.type === "member_expression" ? { key: target.spelling } : undefined;
}

/** Members may be reordered, except for the overloads of one method and for static blocks. */
export function memberMobility(node: Syntax): Mobility | undefined {
  if (node.text !== "" || node.type === "class_static_block") return undefined;
  if (!node.type.includes("method") && node.type !== "call_signature") return {};
  const modifiers = node.filter("static", "get", "set").map((modifier) => modifier.text);
  return { key: [...modifiers, node.get("name")?.spelling].join(" ") };
}
