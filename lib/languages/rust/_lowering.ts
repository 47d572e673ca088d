/** Rust in the intermediate form. */
import type { Case, Declaration, DeclarationKind, Node } from "../../model/form.ts";
import { bareType, declarationsIn, is, lastName, operation } from "../../model/nodes.ts";
import { unescape } from "../../syntax/tree/literals.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { DeclarationParts } from "../lowerer.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { callWithTokens, lazyStatics } from "./_lower_tokens.ts";

function headOf(
  node: Syntax,
  to: Lowerer,
): DeclarationParts & Required<Pick<DeclarationParts, "modifiers">> {
  const name = node.get("name");
  return {
    name: name?.text.startsWith("r#") ? name.text.slice(2) : name,
    annotations: to.all(node.filter("attribute_item")),
    modifiers: [node.find("visibility_modifier") && "exported"],
  };
}

const macro: Rule = (node, to) => {
  const [path, given] = kit.partsOf(node).filter(({ type }) => type !== "attribute_item");
  const callee = to.node(path);
  if (given && given.type !== "token_tree") return { kind: "call", callee, args: [to.node(given)] };
  if (lastName(callee) === "lazy_static") return lazyStatics(given, to);
  const call = callWithTokens(callee, given, to);
  if (node.type === "attribute") return call;
  call.macro = true;
  return lastName(callee) === "panic"
    ? { kind: "jump", how: "throw", value: to.at(node, call) }
    : call;
};

const struct: Rule = (node, to) => ({
  kind: "table",
  type: to.node(node.get("name") ?? node.get("type")),
  entries: kit.partsOf(node.get("body") ?? node).filter(({ field }) => field !== "type").map(
    (child) => {
      const parts = kit.partsOf(child).filter(({ type }) => type !== "attribute_item");
      const key = child.type === "base_field_initializer" ? undefined : parts[0]?.text;
      return to.entry(child, key, to.node(parts.at(-1)));
    },
  ),
});

/** A body whose last expression has no `;` gives that expression. */
function func(node: Syntax, to: Lowerer): Node {
  const written = node.get("body");
  const body = to.body(written);
  const tail = written?.type === "block" ? written.children.at(-2) : written;
  const gives = tail && !tail.find(";") && (node.get("return_type") || !node.get("name"));
  return kit.functionOf(to, node, {
    parameters: to.inside(node.get("parameters")),
    returns: to.optional(node.get("return_type")),
    body: gives ? kit.returning(to, tail, body) : body,
  });
}

const namedFunction: Rule = (node, to) => {
  const head = headOf(node, to);
  return to.declare(node, "function", { ...head, value: func(node, to) });
};

/** The items of an `impl` stand by themselves, with the type as owner and the trait as base. */
const implementation: Rule = (node, to) => {
  const owner = lastName(bareType(to.node(node.get("type"))));
  const trait = to.optional(node.get("trait"));
  const attributes = to.all(node.filter("attribute_item"));
  const items = declarationsIn(to.inside(node.get("body")));
  for (const item of items) {
    item.owner = owner;
    if (trait !== undefined) item.bases = [trait];
    if (attributes.length > 0) item.annotations = [...attributes, ...item.annotations ?? []];
  }
  return items;
};

function withMembers(declares: DeclarationKind): Rule {
  return (node, to) => {
    const body = node.get("body");
    // `mod cart;` is an import and nothing else.
    if (!body && declares === "namespace") return [];
    const bases = to.inside(node.get("bounds"));
    return to.declare(node, declares, { ...headOf(node, to), bases, members: membersOf(body, to) });
  };
}

/** The fields of a tuple struct are named by their positions. */
function membersOf(body: Syntax | undefined, to: Lowerer): Node[] {
  if (body?.type !== "ordered_field_declaration_list") return to.inside(body);
  const members: Declaration[] = [];
  let annotations: Node[] = [];
  for (const part of body.children) {
    if (part.type === "attribute_item") annotations.push(to.node(part));
    if (part.field !== "type") continue;
    const name = `${members.length}`;
    members.push(to.declare(part, "value", { name, type: to.node(part), annotations }));
    annotations = [];
  }
  return members;
}

const value: Rule = (node, to) => {
  const head = headOf(node, to);
  const body = node.get("body");
  if (node.type === "enum_variant") head.modifiers.push("variant");
  else if (node.type.endsWith("_item")) head.modifiers.push("constant");
  return to.declare(node, "value", {
    ...head,
    type: to.optional(node.get("type")),
    value: to.optional(node.get("value")),
    members: body && membersOf(body, to),
  });
};

/** `let P = v else { ... }` is a test, like `if let`. */
const binding: Rule = (node, to) => {
  const [pattern, otherwise] = [node.get("pattern"), node.get("alternative")];
  if (otherwise) {
    const test = to.at(node, operation("is", [to.node(node.get("value")), to.node(pattern)]));
    const condition = to.at(node, operation("!", [test]));
    // What is quoted as the test ends before `else`.
    condition.end = test.end = node.get("value")?.end;
    return { kind: "if", condition, then: to.body(otherwise), otherwise: [] };
  }
  return to.declare(node, node.type === "parameter" ? "parameter" : "value", {
    ...kit.targetOf(to, pattern),
    type: to.optional(node.get("type")),
    value: to.optional(node.get("value")),
  });
};

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.node(node.get("value")),
  cases: kit.partsOf(node.get("body")).map((arm) => {
    const test = arm.get("pattern");
    const guard = to.optional(test?.get("condition"));
    const patterns = to.all(test?.children.slice(0, 1));
    const body = to.body(arm.get("value"));
    return to.at<Case>(arm, { patterns, ...guard !== undefined && { guard }, body });
  }),
});

/** The rules for Rust. */
export const lowering: Lowering = {
  string: kit.string,
  bytes: kit.last,
  char_literal: ({ text }) => unescape(text.slice(text.indexOf("'") + 1, -1)),
  number: kit.number({ truncates: true, decimalZeros: true }),
  boolean_literal: ({ spelling }) => spelling === "true",
  ...kit.forTypes("scoped_identifier scoped_type_identifier field_expression", kit.access),
  call_expression: (node, to) => {
    const call = kit.callOf(to, to.node(node.children[0]), node.get("arguments"));
    const sizes = to.all(node.children[0].get("type_arguments")?.filter("number"));
    return sizes.length > 0 ? { ...call, typeArguments: sizes } : call;
  },
  tuple_struct_pattern: (node, to) => {
    const [callee = null, ...args] = to.inside(node);
    return { kind: "call", callee, args };
  },
  ...kit.forTypes("macro_invocation attribute", macro),
  ...kit.forTypes("binary_expression let_chain", kit.binary({ "/": "div" })),
  ...kit.forTypes("unary_expression negative_literal", kit.unary()),
  range_expression: (node, to) => ({
    ...operation("..", to.inside(node)),
    ...node.find("..=") && { written: "..=" },
  }),
  let_condition: (node, to) =>
    operation("is", [to.node(node.get("value")), to.node(node.get("pattern"))]),
  index_expression: kit.applying("[]"),
  generic_type: kit.generic,
  array_type: (node, to) => operation("[]", [to.node(node.get("element"))]),
  type_cast_expression: (node, to) => {
    const cast = to.node(node.get("value"));
    return /^f\d/.test(node.get("type")?.text ?? "") ? operation("float", [cast]) : cast;
  },
  array_expression: (node, to) => node.get("length") ? to.other(node) : kit.list(node, to),
  ...kit.forTypes("tuple_expression tuple_type tuple_pattern slice_pattern", kit.list),
  ...kit.forTypes("struct_expression struct_pattern", struct),
  closure_expression: func,
  ...kit.forTypes(
    "try_expression await_expression generic_function generic_type_with_turbofish attribute_item",
    kit.first,
  ),
  ...kit.forTypes(
    `reference_expression reference_type reference_pattern mut_pattern ref_pattern unsafe_block
    async_block`,
    kit.last,
  ),
  ...kit.forTypes("assignment_expression compound_assignment_expr", kit.assignment),
  ...kit.forTypes("let_declaration parameter", binding),
  ...kit.forTypes("const_item static_item field_declaration enum_variant", value),
  ...kit.forTypes("function_item function_signature_item", namedFunction),
  ...kit.forTypes("struct_item union_item", withMembers("class")),
  enum_item: withMembers("enum"),
  trait_item: withMembers("interface"),
  mod_item: withMembers("namespace"),
  impl_item: implementation,
  type_item: (node, to) =>
    to.declare(node, "type", { ...headOf(node, to), value: to.node(node.get("type")) }),
  source_file: kit.block,
  block: (node, to) => {
    const body = to.inside(node);
    const isValue = body.length === 1 && !is(body[0], "declaration") && !node.children[1].find(";");
    return isValue ? body[0] : { kind: "block", body };
  },
  expression_statement: (node, to) =>
    to.all(node.children.filter(({ type }) => type !== "attribute_item")),
  ...kit.forTypes("else_clause or_pattern", kit.inside),
  if_expression: kit.branch,
  match_expression: match,
  for_expression: kit.loopOver("pattern", "value"),
  ...kit.forTypes("while_expression loop_expression", kit.loopWhile()),
  return_expression: kit.jump("return"),
  break_expression: kit.jump("break"),
  continue_expression: kit.jump("continue"),
  ...kit.forTypes("self_parameter lifetime label empty_statement", kit.nothing),
};
