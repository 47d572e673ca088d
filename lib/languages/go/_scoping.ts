import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Binding, type Scoping } from "../dialect.ts";

/** A local name holds from the end of its declaration: `limit := limit * 2` reads the file's. */
export const scoping: Scoping = {
  functions: new Set([
    "function_declaration",
    "method_declaration",
    "func_literal",
    "function_type",
    "method_elem",
  ]),
  blocks: new Set([
    "block",
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "type_switch_statement",
    "expression_case",
    "type_case",
    "default_case",
    "communication_case",
  ]),
  names: new Set(["identifier", "type_identifier", "package_identifier"]),
  selves: new Set(),
  binders: {
    parameter_declaration: bindNames,
    variadic_parameter_declaration: bindNames,
    type_parameter_declaration: bindNames,
    var_spec: bindNames,
    const_spec: bindNames,
    type_spec: bindNames,
    short_var_declaration: bindLeft,
    range_clause: bindLeft,
    receive_statement: bindLeft,
    type_switch_statement: (node) =>
      bindAll(node.get("alias")?.filter("identifier") ?? [], { from: node.get("value")?.end }),
  },
};

function bindNames(node: Syntax): Binding[] {
  return bindAll(node.all("name"), { from: node.end });
}

function bindLeft(node: Syntax): Binding[] {
  const names = node.find(":=") ? node.get("left")?.filter("identifier") : undefined;
  return bindAll(names ?? [], { from: node.end });
}
