/** What a C# file declares, and which names its methods hide. Names leave out the namespace. */
import type { SymbolKind } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Declaration, type Declared, NEVER, type Scoping } from "../dialect.ts";
import { type Changes, laterValues } from "../later_values.ts";
import { BINDERS, namesBoundBy } from "./_form.ts";

const KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["struct_declaration", "class"],
  ["record_declaration", "class"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["delegate_declaration", "type"],
  ["enum_member_declaration", "member"],
  ["field_declaration", "field"],
  ["event_field_declaration", "field"],
  ["parameter", "field"],
  ["property_declaration", "accessor"],
  ["indexer_declaration", "accessor"],
  ["event_declaration", "accessor"],
  ["local_function_statement", "function"],
]);
const TRANSPARENT = /^(namespace|global_statement|preproc_(if|elif|else)|ERROR)$/;
const VISIBLE = ["public", "protected", "internal"];

/** Static fields are set or filled in the static constructor, so any call on one there counts. */
const changes: Changes = {
  deferred: new Set(["lambda_expression", "anonymous_method_expression"]),
  targetOf(node) {
    if (node.type === "invocation_expression") return node.children[0].get("expression");
    const target = node.type === "assignment_expression" ? node.get("left") : undefined;
    return target?.get("subscript") ? target.children[0] : target;
  },
};

/** A local name holds in all of its block. */
export const scoping: Scoping = {
  functions: new Set([
    ...["method", "constructor", "operator", "conversion_operator", "indexer", "accessor"]
      .map((kind) => `${kind}_declaration`),
    "local_function_statement",
    "lambda_expression",
    "anonymous_method_expression",
  ]),
  blocks: new Set(["block", "for_statement", "foreach_statement", "catch_clause"]),
  names: new Set(["identifier", "this"]),
  selves: new Set(["this"]),
  binders: Object.fromEntries(
    BINDERS.map((type) => [type, (node: Syntax) => bindAll(namesBoundBy(node))]),
  ),
  isLabel: (name, parent) => parent.type === "argument" && name.field === "name",
};

/** The types of a file and their members. A constructor is `Cart.Cart`, an indexer `Cart.this`. */
export function declare(root: Syntax): Declared {
  return { declarations: inBody(root, [], true) };
}

/** What a type extends or implements. */
export function basesOf(type: Syntax): Syntax[] {
  return (type.find("base_list")?.children ?? [])
    .map((base) => base.type === "primary_constructor_base_type" ? base.children[0] : base)
    .filter(({ type }) => /^(identifier|(qualified|generic)_name)$/.test(type));
}

/** The name of a member of the type `owner`. */
export function nameOf(node: Syntax, owner: string): string | undefined {
  if (node.type === "constructor_declaration") return owner;
  if (node.type === "destructor_declaration") return `~${owner}`;
  if (node.type === "indexer_declaration") return "this";
  if (node.type.endsWith("operator_declaration")) {
    return `operator${node.get("operator")?.text ?? ""}`;
  }
  return (node.find("variable_declarator") ?? node).get("name")?.text;
}

/** Whether a field cannot be assigned once its type is loaded. */
export function isConstant(field: Syntax): boolean {
  return field.find("const") !== undefined || field.filter("static", "readonly").length === 2;
}

function inBody(
  body: Syntax | undefined,
  owner: readonly string[],
  isOpen: boolean,
): Declaration[] {
  return (body?.children ?? []).flatMap((node) => {
    if (TRANSPARENT.test(node.type)) return inBody(node, owner, isOpen);
    const kind = KINDS.get(node.type) ??
      (node.type.endsWith("_declaration") ? "method" : undefined);
    const name = kind && nameOf(node, owner.at(-1) ?? "");
    if (!kind || !name) return [];
    const holder = node.find("variable_declarator") ?? node;
    const isValue = kind === "member" ||
      (node.type !== "parameter" && holder.find("=") !== undefined);
    const declaration: Declaration = {
      path: [...owner, name],
      kind: kind === "field" && isConstant(node)
        ? "constant"
        : isValue && kind === "accessor"
        ? "field"
        : kind,
      node,
      nameNode: holder.get("name"),
      exported: isOpen || node.filter(...VISIBLE).length > 0,
      isValue,
      seesMembersUntil: NEVER,
    };
    return /^(class|interface|enum)$/.test(kind) ? inType(declaration) : declaration;
  });
}

function inType(type: Declaration): Declaration[] {
  const { node, path, kind } = type;
  const body = node.get("body");
  const components = node.type === "record_declaration" ? node.find("parameter_list") : undefined;
  const members = [...inBody(components, path, true), ...inBody(body, path, kind !== "class")];
  const initialisers = body?.filter("constructor_declaration").filter((it) => it.find("static"));
  const declared = members.filter((member) => member.path.length === path.length + 1);
  return [
    { ...type, bases: basesOf(node).map(({ spelling }) => spelling.split("<")[0]) },
    ...members,
    ...laterValues(initialisers?.flatMap((it) => it.all("body")) ?? [], { declared, changes }),
  ];
}
