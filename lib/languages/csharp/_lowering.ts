/**
 * C# in the intermediate form. A property is a value unless it has code, and then a function.
 * `typeof(A)` is `A`, and `T?` the operator `?` on `T`.
 */
import type { Declaration, DeclarationKind, Handler, Modifier, Node } from "../../model/form.ts";
import { is } from "../../model/nodes.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { DeclarationParts } from "../lowerer.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { creation, expressions, withArguments } from "./_expressions.ts";

const MODIFIERS = new Map<string, Modifier[]>([
  ["const", ["constant", "static"]],
  ["readonly", ["constant"]],
  ["static", ["static"]],
  ["abstract", ["abstract"]],
  ["public", ["exported"]],
  ["protected", ["exported", "restricted"]],
  ["internal", ["exported", "restricted"]],
]);

function headOf(node: Syntax, to: Lowerer): DeclarationParts & { modifiers: Modifier[] } {
  const type = node.get("type") ?? node.get("returns");
  return {
    name: node.get("name"),
    annotations: to.all(node.filter("annotation")),
    type: type?.type === "implicit_type" ? undefined : to.optional(type),
    modifiers: [...new Set(node.children.flatMap(({ type }) => MODIFIERS.get(type) ?? []))],
  };
}

/** What follows `=`. A `new()` there makes the declared type. */
function valueOf(node: Syntax, type: Node | undefined, to: Lowerer): Node | undefined {
  const value = node.find("=") && node.children.at(-1);
  return value?.type === "implicit_object_creation_expression"
    ? creation(value, to, type)
    : to.optional(value);
}

const variables: Rule = (node, to) => {
  const holder = node.find("variable_declaration") ?? node;
  const head = { ...headOf(holder, to), modifiers: headOf(node, to).modifiers };
  const declarators = holder.filter("variable_declarator");
  return declarators.map((declarator) =>
    to.declare(declarators.length === 1 ? node : declarator, "value", {
      ...head,
      ...kit.targetOf(to, declarator.children[0]),
      value: valueOf(declarator, head.type, to),
    })
  );
};

function single(
  declares: DeclarationKind,
  ...implied: Modifier[]
): (node: Syntax, to: Lowerer) => Declaration {
  return (node, to) => {
    const head = headOf(node, to);
    const modifiers = [...head.modifiers, ...implied];
    return to.declare(node, declares, { ...head, modifiers, value: valueOf(node, head.type, to) });
  };
}

/** The grammar gives `params int[] a` no node of its own. */
function parametersOf(node: Syntax, to: Lowerer): Node[] {
  const list = node.get("parameters") ?? node.find("parameter_list");
  if (!list?.children.length) return to.all(list && [list]);
  const rest = list.find("params") &&
    to.declare(list, "parameter", { ...headOf(list, to), modifiers: ["rest"] });
  return [...to.all(list.filter("parameter")), ...rest ? [rest] : []];
}

const lambda: Rule = (node, to) => {
  const code = node.children[node.children.length - 1];
  const body = code.type === "block" ? to.body(code) : kit.returning(to, code, [to.node(code)]);
  const made = kit.functionOf(to, node, { parameters: parametersOf(node, to), body });
  const attributes = node.filter("attribute_list").flatMap((list) => list.filter("attribute"));
  return attributes.length > 0 ? { ...made, annotations: to.all(attributes) } : made;
};

/** An operator is named like `operator+`, and a conversion `operator`. */
const method: Rule = (node, to) => {
  const { type: returns, ...head } = headOf(node, to);
  const isConstructor = node.type === "constructor_declaration";
  const statements = [
    ...node.filter("constructor_initializer"),
    ...node.get("body")?.children ?? [],
  ];
  const body = to.isOutlining && !isConstructor ? [] : to.all(statements);
  const made = to.declare(node, "function", {
    ...head,
    name: head.name ?? `operator${node.get("operator")?.text ?? ""}`,
    modifiers: [...head.modifiers, isConstructor && "constructor"],
    value: kit.functionOf(to, node, { parameters: parametersOf(node, to), returns, body }),
  });
  // The canonical tree leaves the class's name out of its constructors.
  if (made.name === "<init>") made.name = (isConstructor ? "" : "~") + to.source(node.get("name")!);
  return made;
};

/** With a getter alone its body is the getter's; otherwise it holds a function for each accessor. */
const property: Rule = (node, to) => {
  const accessors = node.get("accessors")?.filter("accessor_declaration") ?? [];
  const isGetOnly = accessors.length === 1;
  if (!accessors.some((accessor) => accessor.get("body"))) {
    return (isGetOnly && node.find("static") ? single("value", "constant") : single("value"))(
      node,
      to,
    );
  }
  const { type: returns, name = "this", ...head } = headOf(node, to);
  const initial = valueOf(node, returns, to);
  const body = isGetOnly ? to.body(accessors[0].get("body")) : to.all(accessors);
  if (initial !== undefined) body.push(initial);
  const value = kit.functionOf(to, node, { parameters: parametersOf(node, to), returns, body });
  const modifiers = [...head.modifiers, ...isGetOnly && name !== "this" ? ["getter" as const] : []];
  return to.declare(node, "function", { ...head, modifiers, name, value });
};

/** The parameters of a record, or of a primary constructor, are its first members. */
function typeDeclaration(declares: DeclarationKind): Rule {
  return (node, to) => {
    const component = node.type === "record_declaration"
      ? single("value", "exported")
      : single("value");
    const components = node.find("parameter_list")?.filter("parameter") ?? [];
    const bases = kit.partsOf(node.find("base_list")).filter(({ type }) =>
      type !== "argument_list"
    );
    const members = to.inside(node.get("body")).flatMap(withConditionalMethods);
    if (declares === "interface") members.forEach(makeExported);
    return to.declare(node, declares, {
      ...headOf(node, to),
      bases: declares === "enum" ? [] : to.all(bases),
      members: [...components.map((it) => component(it, to)), ...members],
    });
  };
}

/** A method under `#if` is a member like any other. */
function withConditionalMethods(member: Node): Node[] {
  if (!is(member, "if")) return [member];
  const isMethod = (it: Node): boolean => is(it, "declaration") && it.declares === "function";
  const [then, otherwise] = [member.then, member.otherwise ?? []].map((it) =>
    it.flatMap(withConditionalMethods)
  );
  const rest = {
    ...member,
    then: then.filter((it) => !isMethod(it)),
    otherwise: otherwise.filter((it) => !isMethod(it)),
  };
  return [...then.filter(isMethod), ...otherwise.filter(isMethod), rest];
}

/** What says nothing of who may use it is open to its whole assembly, at least. */
function makeExported(node: Node): Node {
  const isHidden = typeof node === "object" && node?.kind === "declaration" &&
    !node.modifiers?.includes("exported");
  if (isHidden) (node.modifiers ??= []).push("exported");
  return node;
}

const namespace: Rule = (node, to) => {
  const members = to.all(node.children.filter(({ field }) => field !== "name")).map(makeExported);
  return to.declare(node, "namespace", { name: node.get("name")?.spelling, members });
};

/** `catch (E) when (a)` holds a branch that throws again otherwise. */
function handler(clause: Syntax, to: Lowerer): Handler {
  const [caught, filter] = [clause.find("catch_declaration"), clause.find("catch_filter_clause")];
  const then = to.body(clause.get("body"));
  const guarded = filter && to.at(filter, {
    kind: "if",
    condition: to.inside(filter)[0] ?? null,
    then,
    otherwise: [to.at(filter, { kind: "jump", how: "throw" })],
  });
  const types = to.all(caught?.all("type"));
  return to.at<Handler>(clause, {
    types,
    name: caught?.get("name")?.text,
    body: guarded ? [guarded] : then,
  });
}

const attempt: Rule = (node, to) =>
  kit.attempt(
    to.body(node.get("body")),
    node.filter("catch_clause").map((clause) => handler(clause, to)),
    to.body(node.find("finally_clause")?.find("block")),
  );

/** `#if` is a branch like any other. */
const directive: Rule = (node, to) => ({
  kind: "if",
  condition: to.node(node.get("condition")),
  then: to.all(node.children.filter(({ field }) => field === undefined)),
  otherwise: to.all(node.all("alternative")),
});

/** `using (a) { b; c; }` is one block of all three. */
const opening: Rule = (node, to) => ({
  kind: "block",
  body: kit.partsOf(node).flatMap((it) => to.body(it)),
});

/** The rules for C#. */
export const lowering: Lowering = {
  ...expressions,
  ...kit.forTypes("lambda_expression anonymous_method_expression", lambda),
  ...kit.forTypes(
    "field_declaration event_field_declaration local_declaration_statement variable_declaration",
    variables,
  ),
  declaration_expression: single("value"),
  parameter: single("parameter"),
  enum_member_declaration: single("value", "variant", "exported"),
  ...kit.forTypes("property_declaration indexer_declaration event_declaration", property),
  ...kit.forTypes(
    `method_declaration constructor_declaration destructor_declaration operator_declaration
    conversion_operator_declaration local_function_statement accessor_declaration`,
    method,
  ),
  constructor_initializer: (node, to) =>
    withArguments(to.node(node.children[1]), node.find("argument_list"), to),
  ...kit.forTypes(
    "class_declaration struct_declaration record_declaration",
    typeDeclaration("class"),
  ),
  interface_declaration: typeDeclaration("interface"),
  enum_declaration: typeDeclaration("enum"),
  delegate_declaration: (node, to) =>
    Object.assign(method(node, to) as Declaration, { declares: "type" }),
  primary_constructor_base_type: kit.first,
  namespace,
  compilation_unit: (node, to) => to.inside(node).map(makeExported),
  block: kit.block,
  ...kit.forTypes(
    "using_statement lock_statement fixed_statement checked_statement unsafe_statement",
    opening,
  ),
  ...kit.forTypes(
    "expression_statement global_statement global_attribute preproc_else",
    kit.inside,
  ),
  labeled_statement: kit.last,
  if_statement: kit.branch,
  ...kit.forTypes("preproc_if preproc_elif", directive),
  foreach_statement: kit.loopOver("left", "right"),
  ...kit.forTypes(
    "for_statement while_statement do_statement",
    kit.loopWhile("initializer", "update"),
  ),
  try_statement: attempt,
  return_statement: kit.jump("return"),
  ...kit.forTypes("throw_statement throw_expression", kit.jump("throw")),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  yield_statement: (node, to) => kit.jump(node.find("break") ? "return" : "yield")(node, to),
};
