import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Binding, type Scoping } from "../dialect.ts";

/** A `let` holds from its end. A capitalised name in a pattern is a constant, not a binding. */
export const scoping: Scoping = {
  functions: new Set(["function_item", "function_signature_item", "closure_expression"]),
  blocks: new Set(["block", "match_arm", "for_expression", "if_expression", "while_expression"]),
  names: new Set(["identifier", "type_identifier", "self", "super", "crate"]),
  selves: new Set(["self", "Self"]),
  binders: {
    parameter: bindPattern,
    let_declaration: bindPattern,
    let_condition: bindPattern,
    closure_parameters: (node) => bindAll(node.children.flatMap(patternNames)),
    for_expression: (node) =>
      bindAll(patternNames(node.get("pattern")), { from: node.get("value")?.end }),
    match_pattern: (node) => bindAll(patternNames(node.children[0])),
    const_item: (node) => bindAll(node.all("name")),
    static_item: (node) => bindAll(node.all("name")),
    function_item: (node) => bindAll(node.all("name"), { scope: "outer" }),
  },
  // `format!("{LIMIT}")` reads `LIMIT`.
  namesInString: (literal, parent) =>
    parent.type === "token_tree" ? literal.text.match(/(?<=\{)[A-Z_][A-Z\d_]*(?=[:}])/g) ?? [] : [],
};

function bindPattern(node: Syntax): Binding[] {
  return bindAll(patternNames(node.get("pattern")), { from: node.end });
}

function patternNames(node: Syntax | undefined): Syntax[] {
  if (node?.type === "identifier" || node?.type === "shorthand_field_identifier") {
    return /^\p{Lu}/u.test(node.text) ? [] : [node];
  }
  return node?.type.endsWith("_pattern") ? node.children.flatMap(patternNames) : [];
}
