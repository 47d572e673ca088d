/**
 * Ruby in the intermediate form. `a.b` without arguments is an access, as in `30.days`, unless its
 * name ends in `?` or `!`. Keyword arguments with symbols for keys are named, and others one table.
 */
import type { Call, Case, Declaration, Entry, Handler, Node } from "../../model/form.ts";
import { is, operation } from "../../model/nodes.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { argumentsOf, HANDLERS, mixinsOf, negated, wordsOf } from "./_shapes.ts";

const TYPE_TESTS = new Set(["is_a?", "kind_of?", "instance_of?"]);
const KEYWORD_ARGUMENTS = new Set(["pair", "hash_splat_argument"]);

function entry(node: Syntax, to: Lowerer): Entry {
  const key = node.get("key");
  if (!key) return to.entry(node, undefined, to.node(node.children.at(-1)));
  return to.entry(
    node,
    to.node(key),
    to.optional(node.get("value")) ?? to.name(key, key.text.slice(1)),
  );
}

function withArguments(callee: Node, node: Syntax, to: Lowerer): Call {
  const given = argumentsOf(node);
  const keywords = given.filter(({ type }) => KEYWORD_ARGUMENTS.has(type));
  const named = keywords.filter((it) => it.get("key")?.type === "symbol");
  const entries = keywords.filter((it) => !named.includes(it)).map((it) => entry(it, to));
  const passed = given.filter((it) => it.type === "block_argument");
  const args = to.all(given.filter((it) => !keywords.includes(it) && !passed.includes(it)));
  if (entries.length > 0) args.push(to.at(node.find("argument_list")!, { kind: "table", entries }));
  const made: Call = {
    kind: "call",
    callee,
    args: [...args, ...to.all([...passed, ...node.all("block")])],
  };
  if (named.length > 0) {
    made.named = named.map((it) => [it.children[0].text.slice(1), to.node(it.get("value"))]);
  }
  return made;
}

const call: Rule = (node, to) => {
  const [owner, name] = [node.get("receiver"), node.get("method")];
  const of = to.optional(owner);
  if (!name) return withArguments(of ?? null, node, to);
  if (of === undefined && name.text === "raise") return raise(node, to);
  const callee = of === undefined ? to.name(name) : kit.memberOf(to, node, of, name);
  const made = withArguments(callee, node, to);
  if (of !== undefined && name.text === "new") return { ...made, callee: of, constructs: true };
  if (of !== undefined && name.text === "nil?") return operation("==", [of, null]);
  if (of !== undefined && TYPE_TESTS.has(name.text)) return operation("is", [of, ...made.args]);
  return made.args.length > 0 || made.named || /[?!]$/.test(name.text) ? made : callee;
};

const identifier: Rule = (node, to) => {
  if (node.text === "raise") return { kind: "jump", how: "throw" };
  return /[?!]$/.test(node.text)
    ? { kind: "call", callee: to.name(node), args: [] }
    : to.name(node);
};

/** `raise Error, "a"` throws a new `Error`. */
function raise(node: Syntax, to: Lowerer): Node {
  const { args: [error, ...args], named } = withArguments(null, node, to);
  const isClass = /^(constant|scope_resolution)$/.test(argumentsOf(node)[0]?.type);
  if (!isClass && args.length === 0) return { kind: "jump", how: "throw", value: error };
  const value = to.at<Call>(node, { kind: "call", callee: error, args, constructs: true });
  return { kind: "jump", how: "throw", value: named ? { ...value, named } : value };
}

function jump(how: "return" | "break" | "continue"): Rule {
  return (node, to) => {
    const items = withArguments(null, node, to);
    if (items.named) return { kind: "jump", how, value: to.node(node.find("argument_list")) };
    const { args } = items;
    if (args.length === 0) return { kind: "jump", how };
    return {
      kind: "jump",
      how,
      value: args.length > 1 ? to.at(node, { kind: "list", items: args }) : args[0],
    };
  };
}

const assignment: Rule = (node, to) => {
  const [target] = node.children;
  const isConstant = target.type === "constant";
  if (!isConstant && target.type !== "identifier" && target.type !== "left_assignment_list") {
    return kit.assignment(node, to);
  }
  return to.declare(node, "value", {
    ...kit.targetOf(to, target),
    value: to.node(node.get("right")),
    modifiers: isConstant ? ["constant", "exported", "static"] : [],
  });
};

const parameter: Rule = (node, to) =>
  to.declare(node, "parameter", {
    name: node.get("name"),
    value: to.optional(node.get("value")),
    modifiers: [node.type.includes("splat") && "rest"],
  });

const func: Rule = (node, to) => {
  const body = node.get("body");
  const parameters = to.inside(node.find("parameters"));
  return kit.functionOf(to, node, {
    parameters,
    body: kit.returning(to, body ?? node, to.body(body)),
  });
};

const method: Rule = (node, to) =>
  to.declare(node, "function", {
    name: node.get("name"),
    value: func(node, to) as Node,
    modifiers: [
      !node.find("private") && "exported",
      node.type === "singleton_method" && "static",
      node.get("name")?.text === "initialize" && "constructor",
    ],
  });

/** `class A::B` reopens `A`. A module is an interface, since any module may be mixed in. */
const namespace: Rule = (node, to) => {
  const [name, body] = [node.get("name"), node.get("body")];
  const made = to.declare(node, node.type === "class" ? "class" : "interface", {
    name: name?.get("name") ?? name,
    bases: [...to.inside(node.get("superclass")), ...to.all(mixinsOf(body?.children ?? []))],
    members: to.body(body),
    modifiers: ["exported"],
  });
  return wordsOf(name?.get("scope")).reduceRight(
    (inner, name) =>
      to.declare(node, "interface", { name, members: [inner], modifiers: ["exported"] }),
    made,
  );
};

const singletonClass: Rule = (node, to) =>
  to.body(node.get("body")).map((member): Node | Declaration =>
    is(member, "declaration")
      ? { ...member, modifiers: [...member.modifiers ?? [], "static"] }
      : member
  );

/** What follows a `guard` was written inside its branch. */
function nested(statements: Syntax[], to: Lowerer): Node[] {
  const index = statements.findIndex(({ type }) => type === "guard");
  if (index === -1) return to.all(statements);
  const [guard, ...rest] = statements.slice(index);
  const condition = to.node(negated(guard.children[1]));
  const branch = to.at(guard, { kind: "if", condition, then: nested(rest, to), otherwise: [] });
  return [...to.all(statements.slice(0, index)), branch];
}

const body: Rule = (node, to) => {
  const statements = nested(node.children.filter(({ type }) => !HANDLERS.has(type)), to);
  if (!node.find("rescue") && !node.find("ensure")) return statements;
  const handlers = node.filter("rescue").map((clause) =>
    to.at<Handler>(clause, {
      types: to.inside(clause.get("exceptions")),
      name: clause.get("variable")?.children[1]?.text,
      body: to.body(clause.get("body")),
    })
  );
  return kit.attempt(
    [...statements, ...to.inside(node.find("else"))],
    handlers,
    to.inside(node.find("ensure")),
  );
};

/** The canonical tree turns `unless a ... else` round. Readers want it as it is written. */
const branch: Rule = (node, to) => {
  let { condition, then, otherwise } = kit.canonicalBranch(node, to);
  if ((node.get("else")?.start ?? Infinity) < (node.get("then")?.start ?? 0)) {
    [condition, then, otherwise] = [
      to.at(node.children[1], operation("!", [condition])),
      otherwise,
      then,
    ];
  }
  if (node.type === "if") return { kind: "if", condition, then, otherwise };
  return operation("?:", [condition, then[0] ?? null, otherwise[0] ?? null]);
};

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.optional(node.get("value")),
  cases: node.filter("when", "in_clause", "else").map((arm) =>
    to.at<Case>(arm, {
      patterns: to.all(arm.all("pattern")),
      guard: to.optional(arm.get("guard")),
      body: arm.type === "else" ? to.inside(arm) : to.body(arm.get("body")),
    })
  ),
});

const range: Rule = (node, to) => {
  const made = operation("..", ["begin", "end"].map((side) => to.optional(node.get(side)) ?? null));
  return node.find("...") ? { ...made, written: "..." } : made;
};

const table: Rule = (node, to) => ({
  kind: "table",
  entries: kit.partsOf(node).filter((it) => it.field !== "class").map((it) => entry(it, to)),
});

const pattern: Rule = (node, to) => {
  const [text, flags] = [to.node(node.children[0]), node.children[1].text.slice(1)];
  if (typeof text === "string") return { kind: "pattern", source: text, flags };
  return { kind: "call", callee: to.name(node, "Regexp"), args: [text, flags], constructs: true };
};

/** The rules for Ruby. */
export const lowering: Lowering = {
  string: kit.string,
  template: kit.template,
  symbol: ({ text }) => text.slice(1),
  number: kit.number({ truncates: true }),
  true: () => true,
  false: () => false,
  nil: () => null,
  regex: pattern,
  identifier,
  scope_resolution: kit.access,
  ...kit.forTypes(
    "array array_pattern left_assignment_list destructured_left_assignment destructured_parameter",
    kit.list,
  ),
  ...kit.forTypes("hash hash_pattern argument_list", table),
  ...kit.forTypes(
    "splat_argument hash_splat_argument rest_assignment forward_argument",
    kit.applying("..."),
  ),
  pair: (node, to) => ({ kind: "table", entries: [entry(node, to)] }),
  // `&handler` is the block itself, while `&:name` makes one.
  block_argument: (node, to) =>
    (node.filter("identifier", "constant", "lambda").length > 0 ? kit.last : kit.applying("&"))(
      node,
      to,
    ),
  element_reference: kit.applying("[]"),
  range,
  binary: kit.binary({ "/": "div" }),
  unary: kit.unary(),
  ...kit.forTypes("test_pattern match_pattern", kit.applying("is")),
  call,
  yield: (node, to) => withArguments(to.name(node.children[0]), node, to),
  ...kit.forTypes("block lambda", func),
  assignment,
  operator_assignment: kit.assignment,
  ...kit.forTypes(
    "optional_parameter keyword_parameter splat_parameter hash_splat_parameter block_parameter",
    parameter,
  ),
  ...kit.forTypes("method singleton_method", method),
  ...kit.forTypes("class module", namespace),
  singleton_class: singletonClass,
  ...kit.forTypes("body begin", body),
  ...kit.forTypes("program parenthesized_statements", kit.block),
  ...kit.forTypes("pattern alternative_pattern in if_guard variable_reference_pattern", kit.inside),
  unless_guard: kit.applying("!"),
  ...kit.forTypes("if conditional", branch),
  ...kit.forTypes("case case_match", match),
  while: kit.loopWhile(),
  for: kit.loopOver("pattern", "value"),
  return: jump("return"),
  break: jump("break"),
  ...kit.forTypes("next redo retry", jump("continue")),
  uninterpreted: kit.nothing,
};
