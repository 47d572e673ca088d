/** Python in the intermediate form. */
import type { Case, Declaration, Handler, Node } from "../../model/form.ts";
import { is, operation, reference } from "../../model/nodes.ts";
import { MAX_TREE_DEPTH, SourceRefused } from "../../syntax/limits.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";

/** Python keeps the backslash of an escape that it does not know, as in `"\d"`. */
const string: Rule = (node) => kit.textOf(node, "\\");

const composed: Rule = (node, to) => {
  const parts = to.all(node.children.filter(({ type }) => type !== "prefix"));
  return parts.length === 1 ? parts[0] : operation("text", parts);
};

/** `a < b < c` is `a < b && b < c`. `is` compares objects, so in the form it is `==`. */
const comparison: Rule = (node, to) => {
  const operands = node.children.filter(({ field }) => field !== "operators");
  const tests = node.all("operators").map((sign, at) => {
    const written = sign.type;
    const operator = { is: "==", "is not": "!=", "not in": "in" }[written] ?? written;
    const test = to.at(node, operation(operator, to.all(operands.slice(at, at + 2))));
    return written === "not in" ? to.at(node, operation("!", [test])) : test;
  });
  return tests.reduce((left, right) => to.at(node, operation("&&", [left, right])), tests.shift()!);
};

const comprehension: Rule = (node, to) => {
  const item = node.get("body");
  const given: Node = to.at(item ?? node, { kind: "jump", how: "yield", value: to.node(item) });
  return node.filter("for_in_clause", "if_clause").reduceRight((inner: Node, clause): Node => {
    if (clause.type === "if_clause") {
      return to.at(clause, {
        kind: "if",
        condition: to.node(clause),
        then: [inner],
        otherwise: [],
      });
    }
    const [target, over] = [to.node(clause.get("left")), to.node(clause.get("right"))];
    return to.at(node, { kind: "loop", target, over, body: [inner] });
  }, given);
};

const dictionary: Rule = (node, to) => ({
  kind: "table",
  entries: kit.partsOf(node).map((child) => {
    const [first = null, second = null] = to.inside(child);
    return child.type === "pair"
      ? to.entry(child, first, second)
      : to.entry(child, undefined, first);
  }),
});

/** `A = B = 1` declares both. */
function assignment(node: Syntax, to: Lowerer): Node[] {
  const [target, right] = [node.get("left"), node.get("right")];
  const chained = right?.type === "assignment" ? assignment(right, to) : [];
  const [next] = chained;
  const value = is(next, "declaration") || is(next, "assign") ? next.value : to.optional(right);
  if (target?.type === "attribute" || target?.type === "subscript") {
    return [kit.assign(to.node(target), "=", value ?? null), ...chained];
  }
  const isConstant = /^_*[A-Z][A-Z\d_]*$/.test(target?.text ?? "");
  const declared = to.declare(node, "value", {
    ...kit.targetOf(to, target),
    type: to.optional(node.get("type")),
    value,
    modifiers: [isConstant && "constant", !target?.text.startsWith("_") && "exported"],
  });
  return [declared, ...chained];
}

function parameter(node: Syntax, to: Lowerer): Declaration[] {
  if (node.type.endsWith("_separator")) return [];
  const target = node.get("name") ?? (node.type === "typed_parameter" ? node.children[0] : node);
  const isRest = target.type.endsWith("splat_pattern");
  return [to.declare(node, "parameter", {
    ...kit.targetOf(to, isRest ? target.children[1] : target),
    type: to.optional(node.get("type")),
    value: to.optional(node.get("value")),
    modifiers: [isRest && "rest"],
  })];
}

function func(node: Syntax, to: Lowerer): Node {
  const body = node.get("body");
  return kit.functionOf(to, node, {
    parameters: kit.partsOf(node.get("parameters")).flatMap((it) => parameter(it, to)),
    returns: to.optional(node.get("return_type")),
    body: node.type === "lambda" && body
      ? [to.at(body, { kind: "jump", how: "return", value: to.node(body) })]
      : to.body(body),
  });
}

const definition: Rule = (whole, to) => {
  const node = whole.get("definition") ?? whole;
  const name = node.get("name");
  const annotations = to.all(whole.filter("decorator"));
  const exported = !name?.text.startsWith("_") && "exported";
  if (node.type === "function_definition") {
    const modifiers = [exported, name?.text === "__init__" && "constructor"] as const;
    const value = func(node, to);
    return to.declare(whole, "function", { name, annotations, value, modifiers: [...modifiers] });
  }
  const { args: bases } = kit.callOf(to, null, node.get("superclasses"), "keyword_argument");
  const members = to.body(node.get("body"));
  return to.declare(whole, "class", { name, annotations, bases, members, modifiers: [exported] });
};

function branch(node: Syntax, to: Lowerer, [next, ...rest]: Syntax[]): Node {
  // Each `elif` lies one level deeper in the form, though not in the tree.
  if (rest.length > MAX_TREE_DEPTH) throw SourceRefused.tooDeep();
  const condition = to.node(node.get("condition"));
  const then = to.body(node.get("consequence"));
  const otherwise = next?.type === "elif_clause" ? [branch(next, to, rest)] : to.body(next);
  return to.at(node, { kind: "if", condition, then, otherwise });
}

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.node(node.get("subject")),
  cases: kit.partsOf(node.get("body")).map((arm) => {
    const guard = to.optional(arm.get("guard"));
    const patterns = to.all(arm.children.slice(1, 2));
    const body = to.body(arm.get("consequence"));
    return to.at<Case>(arm, { patterns, ...guard !== undefined && { guard }, body });
  }),
});

function handler(clause: Syntax, to: Lowerer): Handler {
  const caught = clause.get("value");
  const name = caught?.get("alias")?.spelling;
  const type = to.optional(name ? caught?.children[0] : caught);
  const types = is(type, "list") ? type.items : type === undefined ? [] : [type];
  return to.at(clause, { types, ...name && { name }, body: to.body(clause.find("block")) });
}

const attempt: Rule = (node, to) =>
  kit.attempt(
    [...to.body(node.get("body")), ...to.body(node.find("else_clause"))],
    node.filter("except_clause", "except_group_clause").map((clause) => handler(clause, to)),
    to.body(node.find("finally_clause")),
  );

/** The `else` of a loop follows it. */
function loop(rule: Rule): Rule {
  return (node, to) => [rule(node, to) ?? [], to.body(node.get("alternative"))].flat();
}

/** The rules for Python. */
export const lowering: Lowering = {
  string,
  composed,
  interpolation: (node, to) => kit.partsOf(node).length > 1 ? to.other(node) : kit.first(node, to),
  number: kit.number(),
  true: () => true,
  false: () => false,
  none: () => null,
  ...kit.forTypes("attribute member_type", kit.access),
  dotted_name: (node) => reference(node.spelling.split(".")),
  call: (node, to) =>
    kit.callOf(to, to.node(node.children[0]), node.find("argument_list"), "keyword_argument"),
  dictionary,
  ...kit.forTypes("list tuple set list_pattern pair", kit.list),
  subscript: kit.applying("[]"),
  ...kit.forTypes("binary_operator boolean_operator", kit.binary({ and: "&&", or: "||" })),
  comparison_operator: comparison,
  ...kit.forTypes("unary_operator not_operator", kit.unary({ not: "!" })),
  conditional_expression: (node, to) => {
    const [then, condition, otherwise] = to.inside(node);
    return operation("?:", [condition ?? null, then ?? null, otherwise ?? null]);
  },
  ...kit.forTypes("list_splat dictionary_splat list_splat_pattern", kit.applying("...")),
  ...kit.forTypes(
    "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    comprehension,
  ),
  lambda: func,
  ...kit.forTypes(
    "parenthesized_expression await decorator if_clause as_pattern_target",
    kit.first,
  ),
  assignment,
  augmented_assignment: kit.assignment,
  named_expression: (node, to) =>
    kit.assign(to.node(node.get("name")), "=", to.node(node.get("value"))),
  as_pattern: (node, to) =>
    to.declare(node, "value", {
      ...kit.targetOf(to, node.get("alias")?.children[0] ?? node.children.at(-1)),
      value: to.node(node.children[0]),
    }),
  type_alias_statement: (node, to) => {
    const name = node.get("left")?.find("identifier") ?? node.get("left");
    return to.declare(node, "type", { name, value: to.node(node.get("right")) });
  },
  ...kit.forTypes("function_definition class_definition decorated_definition", definition),
  ...kit.forTypes("module block", kit.block),
  ...kit.forTypes(
    "expression_statement else_clause finally_clause with_clause with_item case_pattern union_pattern",
    kit.inside,
  ),
  with_statement: (node, to) => (
    { kind: "block", body: [...to.inside(node.find("with_clause")), ...to.body(node.get("body"))] }
  ),
  if_statement: (node, to) => branch(node, to, node.all("alternative")),
  match_statement: match,
  for_statement: loop(kit.loopOver("left", "right")),
  while_statement: loop(kit.loopWhile()),
  try_statement: attempt,
  assert_statement: kit.assertion,
  return_statement: kit.jump("return"),
  raise_statement: kit.jump("throw"),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  yield: kit.jump("yield"),
  pass_statement: kit.nothing,
};
