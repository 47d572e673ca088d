/**
 * PHP in the intermediate form. A variable keeps its `$` and a property does not. `A::class` is
 * `A`, and an array is a table if any of its items has a key.
 */
import type {
  Call,
  Case,
  Compound,
  DeclarationKind,
  Handler,
  Modifier,
  Node,
} from "../../model/form.ts";
import { is, operation } from "../../model/nodes.ts";
import { stringValue, Syntax } from "../../syntax/tree/syntax.ts";
import type { DeclarationParts } from "../lowerer.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { annotationsIn } from "./_doc_annotations.ts";

/** Before there were attributes, a comment marked a test. */
const MARKS_TEST = /@test\b/;
const MAX_COMMENT_LENGTH = 20_000;
const MODIFIERS = new Map<string, Modifier>([
  ["static_modifier", "static"],
  ["abstract_modifier", "abstract"],
  ["readonly_modifier", "constant"],
]);

/** `App\Models\User` is `App.Models.User`. */
const name: Rule = (node, to) => {
  const [first, ...rest] = node.spelling.split("\\").filter((it) => it && it !== "namespace");
  return rest.reduce<Node>(
    (of, name) => to.at(node, { kind: "access", of, name }),
    to.name(node, first),
  );
};

const access: Rule = (node, to) => {
  const [owner, member] = [node.children[0], node.get("name") ?? node.children[2]];
  const of = to.node(owner);
  if (member?.type !== "name") return operation("[]", [of, to.node(member)]);
  const isClassName = member.text === "class" && node.type === "class_constant_access_expression";
  return isClassName ? of : kit.memberOf(to, node, of, member);
};

function withArguments(callee: Node, node: Syntax, to: Lowerer): Call {
  const given = kit.partsOf(node.find("arguments"));
  const named = given.filter((it) => it.get("name"));
  const made: Call = { kind: "call", callee, args: to.all(given.filter((it) => !it.get("name"))) };
  if (named.length > 0) made.named = named.map((it) => [it.children[0].text, to.node(it)]);
  return made;
}

const call: Rule = (node, to) => withArguments(to.node(node.children[0]), node, to);

/** An anonymous class is what is constructed. */
const creation: Rule = (node, to) => ({
  ...withArguments(to.node(node.children[1]), node.find("anonymous_class") ?? node, to),
  constructs: true,
});

/** `echo a` and the like are calls. */
const construct: Rule = (node, to) => ({
  kind: "call",
  callee: to.name(node.children[0]),
  args: to.inside(node),
});

const array: Rule = (node, to) => {
  const items = kit.partsOf(node);
  if (!items.some((item) => item.find("=>"))) return { kind: "list", items: to.all(items) };
  let index = 0;
  const entries = items.map((item) => {
    const [spread, value] = [item.find("variadic_unpacking"), item.children.at(-1)];
    if (spread) return to.entry(item, undefined, to.node(spread.children[1]));
    return to.entry(item, item.find("=>") ? to.node(item.children[0]) : index++, to.node(value));
  });
  return { kind: "table", entries };
};

const assignment: Rule = (node, to) => {
  const [target] = node.children;
  if (target.type !== "variable_name" && target.type !== "list_literal") {
    return kit.assign(to.node(target), "=", to.node(node.get("right")));
  }
  return to.declare(node, "value", {
    ...kit.targetOf(to, target),
    value: to.node(node.get("right")),
  });
};

/** `define("A", 1)` declares a constant. */
const statement: Rule = (node, to) => {
  const [expression] = node.children;
  const [key, value] = expression.get("function")?.text === "define"
    ? kit.partsOf(expression.find("arguments"))
    : [];
  const name = stringValue(key?.children[0]);
  if (name === undefined) return to.inside(node);
  return to.declare(node, "value", {
    name,
    value: to.node(value),
    modifiers: ["constant", "exported"],
  });
};

function headOf(node: Syntax, to: Lowerer, ...implied: (Modifier | false)[]): DeclarationParts {
  const isPrivate = node.find("visibility_modifier")?.spelling === "private";
  return {
    name: node.get("name"),
    annotations: [...commented(node, to), ...to.inside(node.get("attributes"))],
    type: to.optional(node.get("type")),
    modifiers: [
      !isPrivate && "exported",
      ...node.children.map(({ type }) => MODIFIERS.get(type)),
      ...implied,
    ],
  };
}

const constant: Rule = (node, to) => {
  const [name, , value] = node.find("const_element")?.children ?? [];
  return to.declare(node, "value", {
    ...headOf(node, to, "constant", "static"),
    name,
    value: to.node(value),
  });
};

function property(node: Syntax, to: Lowerer): Node {
  const element = node.find("property_element") ?? node;
  const made = to.declare(node, "value", {
    ...headOf(node, to),
    name: element.get("name"),
    value: to.optional(element.get("default_value")),
    members: node.find("property_hook_list") && to.inside(node.find("property_hook_list")),
  });
  made.name = made.name.replace(/^&?\$/, "");
  return made;
}

const parameter: Rule = (node, to) =>
  to.declare(node, "parameter", {
    ...headOf(node, to),
    value: to.optional(node.get("default_value")),
    modifiers: [node.type === "variadic_parameter" && "rest"],
  });

function func(node: Syntax, to: Lowerer): Node {
  const body = to.isOutlining ? undefined : node.get("body");
  const isValue = body !== undefined && body.type !== "compound_statement";
  return kit.functionOf(to, node, {
    parameters: to.inside(node.get("parameters")),
    returns: to.optional(node.get("return_type")),
    body: isValue ? kit.returning(to, body, [to.node(body)]) : to.body(body),
  });
}

function commentBefore({ start }: Syntax, { text }: Lowerer): string {
  const before = text.slice(Math.max(0, start - MAX_COMMENT_LENGTH), start);
  const comment = before.trimEnd().endsWith("*/") ? before.slice(before.lastIndexOf("/**")) : "";
  // A plain comment may follow code that has one of its own.
  return comment.indexOf("*/") === comment.lastIndexOf("*/") ? comment : "";
}

/** The annotations in the comment before a declaration. */
function commented(node: Syntax, to: Lowerer): Node[] {
  const comment = commentBefore(node, to);
  if (!/@[A-Z]/.test(comment)) return [];
  const from = node.start - comment.length;
  return annotationsIn(comment).map(({ call, start, end }) => {
    const span = new Syntax("annotation", from + start, from + end);
    return to.at(span, { ...call, callee: to.at(span, call.callee as Compound) });
  });
}

/** A constructor's promoted parameters are properties too. */
const method: Rule = (node, to) => {
  const name = node.get("name") ?? node.find("name");
  const head = headOf(node, to, name?.text === "__construct" && "constructor");
  if (MARKS_TEST.test(commentBefore(node, to))) head.annotations?.push(to.name(node, "Test"));
  const promoted = node.get("parameters")?.filter("property_promotion_parameter") ?? [];
  return [
    to.declare(node, "function", { ...head, name, value: func(node, to) }),
    ...promoted.map((it) => property(it, to)),
  ];
};

function typeDeclaration(declares: DeclarationKind): Rule {
  return (node, to) => {
    const body = node.get("body");
    const clauses = [
      ...node.filter("base_clause", "class_interface_clause"),
      ...body?.filter("use_declaration") ?? [],
    ];
    return to.declare(node, declares, {
      ...headOf(node, to),
      bases: to.all(clauses.flatMap((clause) => clause.filter("name"))),
      members: to.inside(body),
    });
  };
}

const namespace: Rule = (node, to) => {
  const members = to.all(node.children.filter(({ field }) => field !== "name"));
  const name = node.get("name")?.text.replaceAll("\\", ".");
  return name ? to.declare(node, "namespace", { name, members }) : members;
};

const conditional: Rule = (node, to) => operation(node.get("body") ? "?:" : "||", to.inside(node));

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.node(node.get("condition")),
  cases: kit.sharingBodies(
    kit.partsOf(node.get("body")).map((arm) => {
      const isLabel = ({ field }: Syntax): boolean =>
        field === "value" || field === "conditional_expressions";
      const body = to.all(arm.children.filter((it) => !isLabel(it)));
      const statements = body.length === 1 && is(body[0], "block") ? body[0].body : body;
      return to.at<Case>(arm, { patterns: to.all(arm.children.filter(isLabel)), body: statements });
    }),
  ),
});

const loopOver: Rule = (node, to) => {
  const [over, target] = to.all(node.children.filter(({ field }) => field !== "body"));
  return { kind: "loop", target, over, body: to.body(node.get("body")) };
};

const attempt: Rule = (node, to) =>
  kit.attempt(
    to.body(node.get("body")),
    node.filter("catch_clause").map((clause) =>
      to.at<Handler>(clause, {
        types: to.inside(clause.get("type")),
        name: clause.get("name")?.text,
        body: to.body(clause.get("body")),
      })
    ),
    to.body(node.find("finally_clause")?.get("body")),
  );

/** The rules for PHP. */
export const lowering: Lowering = {
  string: kit.string,
  template: kit.template,
  number: kit.number(),
  boolean: ({ text }) => text === "true",
  null: () => null,
  ...kit.forTypes("name relative_name", name),
  ...kit.forTypes(
    `member_access_expression nullsafe_member_access_expression scoped_property_access_expression
    class_constant_access_expression`,
    access,
  ),
  ...kit.forTypes(
    "member_call_expression nullsafe_member_call_expression scoped_call_expression",
    (node, to) => withArguments(access(node, to) as Node, node, to),
  ),
  ...kit.forTypes("function_call_expression attribute", call),
  object_creation_expression: creation,
  ...kit.forTypes(
    `echo_statement print_intrinsic exit_statement unset_statement clone_expression include_expression
    include_once_expression require_expression require_once_expression`,
    construct,
  ),
  ...kit.forTypes(
    "argument array_element_initializer named_type by_ref cast_expression error_suppression_expression",
    kit.last,
  ),
  ...kit.forTypes("variadic_unpacking variadic_placeholder", kit.applying("...")),
  subscript_expression: kit.applying("[]"),
  union_type: (node, to) =>
    kit.partsOf(node).length > 1 ? operation("|", to.inside(node)) : kit.last(node, to),
  intersection_type: kit.applying("&"),
  array_creation_expression: array,
  ...kit.forTypes("list_literal pair", kit.list),
  binary_expression: kit.binary({ "===": "==", "!==": "!=", "instanceof": "is", ".": "text" }),
  unary_op_expression: kit.unary(),
  conditional_expression: conditional,
  ...kit.forTypes("assignment_expression reference_assignment_expression", assignment),
  augmented_assignment_expression: kit.assignment,
  update_expression: kit.increment,
  ...kit.forTypes("anonymous_function arrow_function", func),
  ...kit.forTypes("simple_parameter variadic_parameter property_promotion_parameter", parameter),
  static_variable_declaration: (node, to) =>
    to.declare(node, "value", {
      name: node.get("name"),
      value: to.optional(node.get("value")),
      modifiers: ["static"],
    }),
  const_declaration: constant,
  property_declaration: property,
  enum_case: (node, to) =>
    to.declare(node, "value", {
      ...headOf(node, to, "variant"),
      value: to.optional(node.get("value")),
    }),
  ...kit.forTypes("function_definition method_declaration property_hook", method),
  ...kit.forTypes("class_declaration anonymous_class", typeDeclaration("class")),
  ...kit.forTypes("interface_declaration trait_declaration", typeDeclaration("interface")),
  enum_declaration: typeDeclaration("enum"),
  namespace,
  expression_statement: statement,
  ...kit.forTypes("program compound_statement", kit.block),
  ...kit.forTypes(
    "sequence_expression match_condition_list function_static_declaration",
    kit.inside,
  ),
  if_statement: kit.canonicalBranch,
  ...kit.forTypes("switch_statement match_expression", match),
  foreach_statement: loopOver,
  ...kit.forTypes(
    "for_statement while_statement do_statement",
    kit.loopWhile("initialize", "update"),
  ),
  try_statement: attempt,
  return_statement: kit.jump("return"),
  throw_expression: kit.jump("throw"),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  yield_expression: kit.jump("yield"),
  declare_statement: (node, to) =>
    to.all(node.children.filter(({ type }) => type !== "declare_directive")),
  use_declaration: kit.nothing,
};
