/** Java in the intermediate form. */
import type { Call, Case, DeclarationKind, Modifier, Node } from "../../model/form.ts";
import { bareType, operation, walk } from "../../model/nodes.ts";
import { unescape } from "../../syntax/tree/literals.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { DeclarationParts } from "../lowerer.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";

const MODIFIERS = new Map<string, Modifier>([
  ["final", "constant"],
  ["static", "static"],
  ["abstract", "abstract"],
  ["public", "exported"],
]);

/** `@A(x)` and `@A(value = x)` both give `x` as the first argument. */
const annotation: Rule = (node, to) => {
  const callee = to.node(node.get("name"));
  const { args, named = [] } = kit.callOf(to, callee, node.get("arguments"), "element_value_pair");
  const made: Call = { kind: "call", callee, args };
  for (const [key, value] of named) {
    if (key === "value") args.push(value);
    else (made.named ??= []).push([key, value]);
  }
  return made;
};

const invocation: Rule = (node, to) => {
  const [owner, name] = [node.get("object"), node.get("name") ?? node.get("constructor") ?? node];
  const callee: Node = owner ? to.access(node, to.node(owner), name) : to.name(name);
  if (typeof callee === "object" && callee) callee.end = name.end;
  return kit.callOf(to, callee, node.get("arguments"));
};

/** The body of an anonymous class is the last argument. */
const creation: Rule = (node, to) => {
  const made = kit.callOf(to, bareType(to.node(node.get("type"))), node.get("arguments"));
  const body = node.find("class_body");
  if (body) made.args.push(to.declare(body, "class", { name: "", members: to.inside(body) }));
  return { ...made, constructs: true };
};

function headOf(node: Syntax, to: Lowerer): DeclarationParts & { modifiers: Modifier[] } {
  const words = node.find("modifiers")?.children ?? [];
  const modifiers = words.flatMap(({ type }) => MODIFIERS.get(type) ?? []);
  return { name: node.get("name"), annotations: to.all(words), modifiers };
}

/** Annotations on type arguments, as in `List<@Email String>`, are the arguments of an `each`. */
function typedHeadOf(node: Syntax, to: Lowerer): ReturnType<typeof headOf> {
  const head = headOf(node, to);
  const type = to.optional(node.get("type"));
  const args: Node[] = [];
  walk(type ?? null, (part) => {
    if (part.kind === "call") args.push(part);
    return part.kind !== "call";
  });
  if (args.length > 0) {
    head.annotations?.push({ kind: "call", callee: to.name(node, "each"), args });
  }
  return { ...head, type };
}

const variables: Rule = (node, to) => {
  const head = typedHeadOf(node, to);
  if (node.type === "constant_declaration") head.modifiers.push("constant", "static");
  const declarators = node.type === "resource" ? [node] : node.all("declarator");
  return declarators.map((declarator) =>
    to.declare(declarators.length === 1 ? node : declarator, "value", {
      ...head,
      name: declarator.get("name"),
      value: to.optional(declarator.get("value")),
    })
  );
};

const parameter: Rule = (node, to) => {
  const rest = node.find("variable_declarator");
  const head = typedHeadOf(node, to);
  if (!rest) return to.declare(node, "parameter", head);
  const type = to.optional(kit.partsOf(node).at(-2));
  return to.declare(node, "parameter", {
    ...head,
    name: rest.get("name"),
    type,
    modifiers: ["rest"],
  });
};

const method: Rule = (node, to) => {
  const { type: returns, ...head } = typedHeadOf(node, to);
  const parameters = to.inside(node.get("parameters"));
  const value = kit.functionOf(to, node, { parameters, returns, body: to.body(node.get("body")) });
  const made = to.declare(node, "function", { ...head, value });
  if (!node.type.includes("constructor")) return made;
  // The canonical tree leaves the class's name out of its constructors.
  made.name = to.source(node.get("name") ?? node);
  (made.modifiers ??= []).push("constructor");
  return made;
};

const lambda: Rule = (node, to) => {
  const [list, body] = [node.get("parameters"), node.get("body")];
  return kit.functionOf(to, node, {
    parameters: list?.children.length ? to.inside(list) : to.all(node.all("parameters")),
    body: body && body.type !== "block" ? kit.returning(to, body, [to.node(body)]) : to.body(body),
  });
};

/** The components of a record are its first members. */
function typeDeclaration(declares: DeclarationKind): Rule {
  return (node, to) => {
    const components = kit.partsOf(node.get("parameters"))
      .map((it) => to.declare(it, "value", typedHeadOf(it, to)));
    return to.declare(node, declares, {
      ...headOf(node, to),
      bases: to.all(node.filter("superclass", "super_interfaces", "extends_interfaces")),
      members: [...components, ...to.inside(node.get("body"))],
    });
  };
}

const enumConstant: Rule = (node, to) => {
  const items = to.inside(node.get("arguments"));
  const body = node.get("body");
  return to.declare(node, "value", {
    ...headOf(node, to),
    value: items.length > 1 ? to.at(node, { kind: "list", items }) : items[0],
    members: body && to.inside(body),
    modifiers: ["variant", "object"],
  });
};

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.node(node.get("condition")),
  cases: kit.sharingBodies(
    kit.partsOf(node.get("body")).map((arm) => {
      const patterns = arm.filter("switch_label").flatMap((label) => to.inside(label));
      const statements = kit.partsOf(arm).filter(({ type }) => type !== "switch_label");
      const body = statements.length === 1 ? to.body(statements[0]) : to.all(statements);
      return to.at<Case>(arm, { patterns, body });
    }),
  ),
});

const attempt: Rule = (node, to) =>
  kit.attempt(
    [...to.inside(node.get("resources")), ...to.body(node.get("body"))],
    node.filter("catch_clause").map((clause) => {
      const caught = clause.find("catch_formal_parameter");
      const [types, name] = [to.inside(caught?.find("catch_type")), caught?.get("name")?.text];
      return to.at(clause, { types, name, body: to.body(clause.get("body")) });
    }),
    to.body(node.find("finally_clause")?.find("block")),
  );

/** The rules for Java. */
export const lowering: Lowering = {
  string: kit.string,
  character_literal: ({ text }) => unescape(text.slice(1, -1)).replaceAll("\uffff", ""),
  number: kit.number({ truncates: true }),
  true: () => true,
  false: () => false,
  null_literal: () => null,
  ...kit.forTypes("integral_type floating_point_type", kit.name),
  ...kit.forTypes(
    "field_access scoped_identifier scoped_type_identifier",
    kit.access,
  ),
  ...kit.forTypes("method_reference class_literal", (node, to) => {
    const [of = null] = to.all(node.children.slice(0, 1));
    return { kind: "access", of, name: node.children.at(-1)!.text, reflects: true };
  }),
  generic_type: kit.generic,
  array_type: (node, to) => operation("[]", [to.node(node.get("element"))]),
  array_access: kit.applying("[]"),
  ...kit.forTypes("method_invocation explicit_constructor_invocation", invocation),
  object_creation_expression: creation,
  ...kit.forTypes("annotation marker_annotation", annotation),
  binary_expression: kit.binary({ "/": "div" }),
  instanceof_expression: (node, to) => operation("is", to.inside(node).slice(0, 2)),
  unary_expression: kit.unary(),
  ternary_expression: kit.applying("?:"),
  cast_expression: (node, to) => {
    const value = to.node(node.get("value"));
    return node.get("type")?.type === "floating_point_type" ? operation("float", [value]) : value;
  },
  array_creation_expression: (node, to) => to.optional(node.get("value")) ?? to.other(node),
  ...kit.forTypes("array_initializer element_value_array_initializer", kit.list),
  lambda_expression: lambda,
  assignment_expression: kit.assignment,
  update_expression: kit.increment,
  ...kit.forTypes("field_declaration constant_declaration local_variable_declaration", variables),
  resource: (node, to) => node.get("name") ? variables(node, to) : to.inside(node),
  ...kit.forTypes("formal_parameter spread_parameter", parameter),
  ...kit.forTypes(
    `method_declaration constructor_declaration compact_constructor_declaration
    annotation_type_element_declaration`,
    method,
  ),
  ...kit.forTypes("class_declaration record_declaration", typeDeclaration("class")),
  ...kit.forTypes(
    "interface_declaration annotation_type_declaration",
    typeDeclaration("interface"),
  ),
  enum_declaration: typeDeclaration("enum"),
  enum_constant: enumConstant,
  ...kit.forTypes("program block constructor_body synchronized_statement", kit.block),
  ...kit.forTypes(
    `expression_statement static_initializer enum_body_declarations superclass super_interfaces
    extends_interfaces type_list`,
    kit.inside,
  ),
  labeled_statement: kit.last,
  if_statement: kit.branch,
  switch_expression: match,
  enhanced_for_statement: kit.loopOver("name", "value"),
  ...kit.forTypes("for_statement while_statement do_statement", kit.loopWhile("init", "update")),
  ...kit.forTypes("try_statement try_with_resources_statement", attempt),
  assert_statement: kit.assertion,
  return_statement: kit.jump("return"),
  throw_statement: kit.jump("throw"),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  yield_statement: kit.jump("yield"),
  package_declaration: kit.nothing,
};
