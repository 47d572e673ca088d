import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Binding, type Scoping } from "../dialect.ts";
import { requireIn } from "./_imports.ts";

/** The nodes whose code runs later, in a scope of its own. */
export const FUNCTIONS: ReadonlySet<string> = new Set([
  "arrow_function",
  "function_declaration",
  "function_expression",
  "generator_function",
  "generator_function_declaration",
  "method_definition",
]);

const SIGNATURES = [
  "abstract_method_signature",
  "call_signature",
  "construct_signature",
  "constructor_type",
  "function_signature",
  "function_type",
  "method_signature",
];

/** Declarations are hoisted to their block, and `var` to its function. */
export const scoping: Scoping = {
  functions: new Set([...FUNCTIONS, ...SIGNATURES, "class_static_block"]),
  blocks: new Set([
    "statement_block",
    "for_statement",
    "for_in_statement",
    "catch_clause",
    "switch_body",
  ]),
  names: new Set(["identifier", "type_identifier", "shorthand_property_identifier", "this"]),
  selves: new Set(["this"]),
  binders: {
    formal_parameters: (node) => bindAll(node.children.flatMap(patternNames), { from: node.start }),
    lexical_declaration: (node) => bindAll(declaredNames(node)),
    variable_declaration: (node) => bindAll(declaredNames(node), { scope: "function" }),
    for_in_statement: (node) =>
      node.filter("const", "let", "var").length > 0 ? bindAll(patternNames(node.get("left"))) : [],
    catch_clause: (node) => bindAll(patternNames(node.get("parameter"))),
    function_declaration: (node) => bindName(node, "outer"),
    generator_function_declaration: (node) => bindName(node, "outer"),
    function_expression: (node) => bindName(node),
    class_declaration: (node) => bindName(node),
  },
};

/** The names that a parameter or the left side of a declaration binds. */
export function patternNames(node: Syntax | undefined): Syntax[] {
  switch (node?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return [node];
    case "required_parameter":
    case "optional_parameter":
      return patternNames(node.get("pattern"));
    case "assignment_pattern":
    case "object_assignment_pattern":
      return patternNames(node.get("left"));
    case "pair_pattern":
      return patternNames(node.get("value"));
    case "object_pattern":
    case "array_pattern":
    case "rest_pattern":
      return node.children.flatMap(patternNames);
    default:
      return [];
  }
}

/** A name bound to a `require` is left free, to be found among the imports. */
function declaredNames(declaration: Syntax): Syntax[] {
  return declaration.filter("variable_declarator").flatMap((declarator) =>
    requireIn(declarator.get("value")) ? [] : patternNames(declarator.get("name"))
  );
}

function bindName(node: Syntax, scope?: Binding["scope"]): Binding[] {
  return bindAll(node.all("name"), { scope });
}
