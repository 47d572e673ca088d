/** Declarations and exports of JavaScript and TypeScript. */
import type { Declaration, DeclarationKind, Func, Modifier, Node } from "../../model/form.ts";
import { declarationsIn, has, is, lastName, operation, reference } from "../../model/nodes.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { DeclarationParts } from "../lowerer.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { clauseNames, exportedName, requireIn } from "./_imports.ts";

/** The parts of a declaration, with its value as it is written. */
type ValueParts = DeclarationParts & { written: Syntax | undefined };

const MODIFIERS = new Map<string, Modifier>([
  ["static", "static"],
  ["abstract", "abstract"],
  ["readonly", "constant"],
  ["?", "optional"],
  ["get", "getter"],
]);
const HOLDS_PARTS = new Set(["as_expression", "satisfies_expression", "object", "pair", "array"]);

/** Any function, or the signature of one. */
export function func(node: Syntax, to: Lowerer): Func {
  const body = node.get("body");
  const isValue = body !== undefined && body.type !== "statement_block";
  return kit.functionOf(to, node, {
    parameters: kit.partsOf(node.find("formal_parameters")).map((it) => parameter(it, to)),
    returns: to.optional(node.get("return_type")),
    body: isValue
      ? [to.at(body, { kind: "jump", how: "return", value: to.node(body) })]
      : to.body(body),
  });
}

function parameter(node: Syntax, to: Lowerer): Declaration {
  const target = node.get("pattern") ?? node.get("left") ?? node;
  const isRest = target.type === "rest_pattern";
  const { name, pattern } = kit.targetOf(to, isRest ? target.children[1] : target);
  return to.declare(node, "parameter", {
    name,
    pattern,
    annotations: node.get("decorator") && to.all(node.all("decorator")),
    type: to.optional(node.get("type")),
    value: to.optional(node.get("value") ?? node.get("right")),
    modifiers: [isRest && "rest", node.find("?") && "optional"],
  });
}

/** What stands before the name of a class or member. */
function headOf(node: Syntax, to: Lowerer): DeclarationParts & { modifiers: Modifier[] } {
  const name = node.get("name") ?? node.get("property");
  return {
    name: name?.type === "string" ? kit.textOf(name) : name,
    annotations: to.all(node.filter("decorator")),
    modifiers: node.children.flatMap((it) => (it.isKeyword && MODIFIERS.get(it.type)) || []),
  };
}

/** A name with its value. If that is a function or a class, so is the declaration. */
function withValue(to: Lowerer, node: Syntax, parts: ValueParts): Declaration {
  const { written } = parts;
  const value = to.optional(written);
  if (is(value, "declaration") && value.members) {
    const { members, bases, annotations } = value;
    return to.declare(node, value.declares, { ...parts, members, bases, annotations });
  }
  parts.value = value;
  if (written && (isAsConst(written) || (is(value, "call") && lastName(value) === "freeze"))) {
    (parts.modifiers ??= []).push("frozen");
  }
  return to.declare(node, is(value, "function") ? "function" : "value", parts);
}

/** Whether a value, or a part of it that is written in place, is `as const`. */
function isAsConst({ type, children }: Syntax): boolean {
  if (type === "as_expression" && children.at(-1)?.type === "const") return true;
  return HOLDS_PARTS.has(type) && children.some(isAsConst);
}

const variables: Rule = (statement, to) => {
  const declared = declarationsIn(to.inside(statement));
  if (statement.children[0].type === "const") {
    for (const declaration of declared) (declaration.modifiers ??= []).push("constant");
  }
  return declared;
};

/** `const a = require("a")` is an import and nothing else. */
const variable: Rule = (node, to) => {
  const written = node.get("value");
  if (requireIn(written)) return [];
  const type = to.optional(node.get("type"));
  const { name, pattern } = kit.targetOf(to, node.get("name"));
  return withValue(to, node, { name, pattern, type, written });
};

const method: Rule = (node, to) => {
  const head = headOf(node, to);
  if (node.get("name")?.text === "constructor") head.modifiers.push("constructor");
  return to.declare(node, "function", { ...head, value: func(node, to) });
};

const property: Rule = (node, to) =>
  withValue(to, node, {
    ...headOf(node, to),
    type: to.optional(node.get("type")),
    written: node.get("value"),
  });

function withMembers(declares: DeclarationKind): Rule {
  return (node, to) =>
    to.declare(node, declares, {
      ...headOf(node, to),
      bases: node.filter("class_heritage", "extends_type_clause").flatMap((it) => to.inside(it)),
      // `declare module "a"` speaks of another module.
      ...node.get("name")?.type === "string" && { name: "" },
      members: to.inside(node.get("body")),
    });
}

const alias: Rule = (node, to) => {
  const written = node.get("value");
  const parts = written?.type === "object_type"
    ? { members: to.inside(written) }
    : { value: to.node(written) };
  return to.declare(node, "type", { name: node.get("name"), ...parts });
};

/** A member without a value counts on from the one before. */
const enumeration: Rule = (node, to) => {
  let next: Node = 0;
  const members = kit.partsOf(node.get("body")).map((member) => {
    const value = to.optional(member.get("value")) ?? next;
    const name = member.get("name") ?? member;
    next = typeof value === "number" ? value + 1 : operation("+", [reference([name.text]), 1]);
    return to.declare(member, "value", { name, value, modifiers: ["variant"] });
  });
  return to.declare(node, "enum", { name: node.get("name"), members });
};

const exportStatement: Rule = (node, to) => {
  const declaration = node.get("declaration");
  const isDefault = node.find("default") ?? node.find("=");
  if (declaration) {
    const declared = declarationsIn(to.all([declaration]));
    const added: Modifier[] = isDefault ? ["exported", "default"] : ["exported"];
    for (const each of declared) (each.modifiers ??= []).push(...added);
    return declared;
  }
  if (isDefault) return exported(to, node, { name: "default", written: node.children.at(-1) });
  return node.filter("export_clause").flatMap(clauseNames).map(({ imported, local }) =>
    to.declare(node, "value", {
      name: local,
      value: to.name(node, imported),
      modifiers: ["exported", "assigned", local === "default" && "default"],
    })
  );
};

function exported(
  to: Lowerer,
  node: Syntax,
  { name, written }: { name: string; written: Syntax | undefined },
): Declaration {
  const modifiers = ["exported", "assigned", name === "default" && "default"] as const;
  return withValue(to, node, { name, written, modifiers: [...modifiers] });
}

/** `module.exports = ...` and `exports.a = ...` declare what they export. */
const assignment: Rule = (node, to) => {
  const [target, written] = [node.get("left"), node.get("right")];
  const name = exportedName(target);
  if (name === undefined) return kit.assignment(node, to);
  return requireIn(written) ? [] : exported(to, node, { name, written });
};

/** `export { a }` and `exports.a = a` declare nothing new: they export what is there. */
const program: Rule = (node, to) => {
  const listed = new Set<string>();
  const body = to.inside(node).filter((it) => {
    const isListing = is(it, "declaration") && is(it.value, "name") && it.value.name === it.name;
    if (isListing) listed.add(it.name);
    return !isListing;
  });
  for (const declaration of listed.size > 0 ? declarationsIn(body) : []) {
    if (listed.has(declaration.name) && !has(declaration, "exported")) {
      (declaration.modifiers ??= []).push("exported");
    }
  }
  for (const entry of listed.size > 0 ? [...to.imports] : []) {
    const names = entry.names.filter(({ local }) => listed.has(local));
    if (names.length > 0 && !entry.reexport) to.imports.push({ ...entry, names, reexport: true });
  }
  return { kind: "block", body };
};

/** The rules for declarations. */
export const declarations: Lowering = {
  program,
  ...kit.forTypes("lexical_declaration variable_declaration", variables),
  variable_declarator: variable,
  ...kit.forTypes("arrow_function function_expression generator_function function_type", func),
  ...kit.forTypes(
    `function_declaration generator_function_declaration function_signature method_definition
    method_signature abstract_method_signature`,
    method,
  ),
  ...kit.forTypes("public_field_definition field_definition property_signature", property),
  ...kit.forTypes("class class_declaration abstract_class_declaration", withMembers("class")),
  interface_declaration: withMembers("interface"),
  ...kit.forTypes("internal_module module", withMembers("namespace")),
  object_type: (node, to) => to.declare(node, "type", { name: "", members: to.inside(node) }),
  extends_clause: (node, to) => {
    const [base, types] = [to.node(node.get("value")), to.inside(node.get("type_arguments"))];
    return types.length > 0 ? operation("[]", [base, ...types]) : base;
  },
  ...kit.forTypes("implements_clause ambient_declaration", kit.inside),
  type_alias_declaration: alias,
  enum_declaration: enumeration,
  export_statement: exportStatement,
  assignment_expression: assignment,
};
