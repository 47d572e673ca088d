/** What the outline needs of Java: its declarations, and how names are hidden. */
import type { SymbolKind } from "../../syntax/outline/types.ts";
import { forEachNode, type Syntax } from "../../syntax/tree/syntax.ts";
import {
  bindAll,
  type Binding,
  type Declaration,
  type Declared,
  NEVER,
  type Scoping,
} from "../dialect.ts";
import { type Changes, laterValues } from "../later_values.ts";

const TYPE_KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["interface_declaration", "interface"],
  ["annotation_type_declaration", "interface"],
  ["enum_declaration", "enum"],
]);

/** Fields are mostly set or filled in a static block, so any call on one there counts. */
const changes: Changes = {
  deferred: new Set(["lambda_expression", "class_body"]),
  targetOf(node) {
    if (node.type === "method_invocation") return node.get("object");
    const target = node.type === "assignment_expression" ? node.get("left") : undefined;
    return target?.get("array") ?? target;
  },
};

/** The types of a file and their members. A constructor is `Cart.Cart`. */
export function declare(root: Syntax): Declared {
  return { declarations: [...inBody(root, [])] };
}

function* inBody(body: Syntax | undefined, owner: readonly string[]): Iterable<Declaration> {
  for (const node of body?.children ?? []) {
    const kind = TYPE_KINDS.get(node.type);
    if (kind) yield* inType(node, kind, owner);
    else if (node.get("declarator")) yield* inField(node, owner);
    else if (node.type === "enum_body_declarations" || node.type === "ERROR") {
      yield* inBody(node, owner);
    } else if (node.type === "enum_constant") {
      yield* named(node, owner, { kind: "member", isValue: true });
    } else if (node.type.includes("constructor")) {
      yield* named(node, owner, {
        kind: "method",
        path: [...owner, owner.at(-1) ?? "constructor"],
      });
    } else if (node.type.endsWith("_declaration")) yield* named(node, owner, { kind: "method" });
  }
}

function named(
  node: Syntax,
  owner: readonly string[],
  details: Partial<Declaration> & { kind: SymbolKind },
): Declaration[] {
  return node.all("name").map((nameNode) => ({
    path: [...owner, nameNode.text],
    node,
    nameNode,
    exported: !node.find("modifiers")?.find("private"),
    seesMembersUntil: NEVER,
    ...details,
  }));
}

function* inType(node: Syntax, kind: SymbolKind, owner: readonly string[]): Iterable<Declaration> {
  const bases: string[] = [];
  for (const clause of node.filter("superclass", "super_interfaces", "extends_interfaces")) {
    forEachNode(clause, ({ type, text }) => type === "type_identifier" && bases.push(text));
  }
  for (const declaration of named(node, owner, { kind, bases })) {
    yield declaration;
    for (const component of node.get("parameters")?.children ?? []) {
      yield* named(component, declaration.path, { kind: "field" });
    }
    const body = node.get("body");
    const members = [...inBody(body, declaration.path)];
    yield* members;
    const blocks = (body?.find("enum_body_declarations") ?? body)?.filter("static_initializer");
    const declared = members.filter(({ path }) => path.length === declaration.path.length + 1);
    yield* laterValues(blocks ?? [], { declared, changes });
  }
}

function* inField(field: Syntax, owner: readonly string[]): Iterable<Declaration> {
  const modifiers = field.find("modifiers");
  const isConstant = field.type === "constant_declaration" ||
    modifiers?.filter("static", "final").length === 2;
  const declarators = field.all("declarator");
  // Alone in its statement, a field's lines start with its annotations.
  const isAlone = declarators.length === 1;
  for (const declarator of declarators) {
    yield* named(declarator, owner, {
      kind: isConstant ? "constant" : "field",
      node: isAlone ? field : declarator,
      context: isAlone
        ? []
        : field.children.filter((it) => it.field !== "declarator" && it.type !== ","),
      exported: !modifiers?.find("private"),
      isValue: declarator.get("value") !== undefined,
    });
  }
}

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
