/** What a PHP file declares. Names leave out the namespace, and a property's `$`. */
import type { SymbolKind } from "../../syntax/outline/types.ts";
import { stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration, Declared, Scoping } from "../dialect.ts";

const KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["interface_declaration", "interface"],
  ["trait_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["enum_case", "member"],
  ["function_definition", "function"],
  ["method_declaration", "method"],
  ["const_declaration", "constant"],
  ["property_declaration", "field"],
  ["property_promotion_parameter", "field"],
]);
/** Declarations count inside these too, as in `if (!function_exists("f")) { function f() {} }`. */
const TRANSPARENT = new Set(["namespace", "if_statement", "body", "compound_statement", "ERROR"]);

/** A variable starts with `$`, so it never hides a symbol. */
export const scoping: Scoping = {
  functions: new Set(),
  blocks: new Set(),
  names: new Set(["name", "this", "relative_scope"]),
  selves: new Set(["$this", "self", "static"]),
  binders: {},
  isLabel: (name, parent) => parent.type === "argument" && name.field === "name",
};

/** The functions, constants and types of a file, with their members. */
export function declare(root: Syntax): Declared {
  return { declarations: inBody(root, []) };
}

/** What a type extends, implements and takes from traits. */
export function basesOf(type: Syntax): Syntax[] {
  const traits = type.get("body")?.filter("use_declaration") ?? [];
  return [...type.filter("base_clause", "class_interface_clause"), ...traits]
    .flatMap((clause) => clause.filter("name"));
}

/** The part of a declaration that holds its name and its value. */
export function elementOf(node: Syntax): Syntax {
  return node.find("const_element") ?? node.find("property_element") ?? node;
}

/** The name in `define("NAME", value)`. */
export function definedName(call: Syntax | undefined): Syntax | undefined {
  const name = call?.get("arguments")?.find("argument")?.children[0];
  return call?.get("function")?.text === "define" && name?.type === "string" ? name : undefined;
}

function inBody(body: Syntax | undefined, owner: readonly string[]): Declaration[] {
  return body?.children.flatMap((node) => inStatement(node, owner)) ?? [];
}

function inStatement(node: Syntax, owner: readonly string[]): Declaration[] {
  if (TRANSPARENT.has(node.type)) return inBody(node, owner);
  const defined = node.type === "expression_statement" ? definedName(node.children[0]) : undefined;
  const kind = defined ? "constant" : KINDS.get(node.type);
  const element = elementOf(node);
  const nameNode = defined ?? element.get("name") ?? element.find("name");
  if (!kind || !nameNode) return [];
  const path = [...owner, stringValue(defined) ?? nameNode.spelling.replace(/^&?\$/, "")];
  const isType = kind === "class" || kind === "interface" || kind === "enum";
  const promoted = node.get("parameters")?.filter("property_promotion_parameter") ?? [];
  return [
    {
      path,
      kind,
      node,
      nameNode,
      exported: node.find("visibility_modifier")?.spelling !== "private",
      isValue: kind === "constant" || kind === "member" ||
        element.get("default_value") !== undefined,
      bases: isType ? basesOf(node).map(({ text }) => text) : undefined,
    },
    ...isType ? inBody(node.get("body"), path) : [],
    ...promoted.flatMap((parameter) => inStatement(parameter, owner)),
  ];
}
