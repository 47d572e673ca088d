/** What the outline needs of Go: its declarations, and how names are hidden. */
import { type Syntax, token } from "../../syntax/tree/syntax.ts";
import {
  bindAll,
  type Binding,
  type Declaration,
  type Declared,
  type Scoping,
} from "../dialect.ts";
import { isPositional } from "./_form.ts";

/** The declarations of a file. A method is named after its receiver's type. */
export function declare(root: Syntax): Declared {
  return { declarations: [...inFile(root)].filter(({ path }) => path.at(-1) !== "_") };
}

function* inFile(parent: Syntax): Iterable<Declaration> {
  for (const node of parent.children) {
    if (node.type === "function_declaration") yield* named(node, { kind: "function" });
    else if (node.type === "method_declaration") {
      yield* named(node, { kind: "method", owner: firstTypeName(node.get("receiver"))?.text });
    } else if (node.type === "type_declaration") {
      for (const spec of node.filter("type_spec", "type_alias")) yield* inType(spec);
    } else if (node.type === "const_declaration") yield* inConstants(node);
    else if (node.type === "var_declaration") {
      for (const spec of (node.find("var_spec_list") ?? node).filter("var_spec")) {
        yield* named(spec, { kind: "variable", isValue: true, context: node.filter("directive") });
      }
    } else if (node.type === "ERROR") yield* inFile(node);
  }
}

type Details = Pick<Declaration, "kind" | "isValue" | "context"> & { owner?: string };

function named(node: Syntax, { owner, ...details }: Details): Declaration[] {
  const names = node.all("name");
  return names.map((nameNode) => ({
    path: owner === undefined ? [nameNode.text] : [owner, nameNode.text],
    node,
    nameNode,
    exported: /^\p{Lu}/u.test(nameNode.text),
    ...details,
  }));
}

function* inType(spec: Syntax): Iterable<Declaration> {
  const [owner, type] = [spec.get("name")?.text, spec.get("type")];
  if (type?.type === "struct_type") {
    yield* named(spec, { kind: "class" });
    for (const field of type.find("field_declaration_list")?.children ?? []) {
      yield* named(field, { kind: "field", owner });
    }
  } else if (type?.type === "interface_type") {
    yield* named(spec, { kind: "interface" });
    for (const method of type.filter("method_elem")) {
      yield* named(method, { kind: "method", owner });
    }
  } else yield* named(spec, { kind: "type" });
}

/** A constant without a value repeats the last type and value, with the next `iota`. */
function* inConstants(declaration: Syntax): Iterable<Declaration> {
  let repeated: Syntax | undefined;
  for (const [index, spec] of declaration.filter("const_spec").entries()) {
    if (spec.get("value")) repeated = spec;
    const context = repeated && repeated !== spec
      ? [...repeated.all("type"), ...repeated.all("value")]
      : [];
    if (repeated && isPositional(repeated)) context.push(token(String(index), spec));
    yield* named(spec, { kind: "constant", isValue: true, context });
  }
}

function firstTypeName(node: Syntax | undefined): Syntax | undefined {
  if (node?.type === "type_identifier") return node;
  return node?.children.map(firstTypeName).find(Boolean);
}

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
