import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Binding, type Scoping } from "../dialect.ts";

/** A local name holds from where it is declared. */
export const scoping: Scoping = {
  functions: new Set([
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "lambda_expression",
    "static_initializer",
  ]),
  blocks: new Set([
    "block",
    "for_statement",
    "enhanced_for_statement",
    "catch_clause",
    "try_with_resources_statement",
    "switch_block",
  ]),
  names: new Set(["identifier", "type_identifier", "this"]),
  selves: new Set(["this"]),
  binders: {
    formal_parameter: bindName,
    catch_formal_parameter: bindName,
    variable_declarator: bindName,
    resource: bindName,
    instanceof_expression: bindName,
    enhanced_for_statement: (node) => bindAll(node.all("name"), { from: node.get("value")?.end }),
    lambda_expression: (node) =>
      bindAll(
        node.all("parameters").flatMap((list) => list.text ? list : list.filter("identifier")),
      ),
  },
  isLabel: (name, parent) => parent.type === "element_value_pair" && name.field === "key",
};

function bindName(node: Syntax): Binding[] {
  return node.all("name").map((name) => ({ name, from: name.start }));
}
