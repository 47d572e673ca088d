/** Expressions and statements of JavaScript and TypeScript. */
import type { Call, Case, Entry, Node } from "../../model/form.ts";
import { operation } from "../../model/nodes.ts";
import { unescape } from "../../syntax/tree/literals.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { declarations, func } from "./_lower_declarations.ts";

const template: Rule = ({ children }, to) => {
  const parts = children.map((part, at) => {
    if (part.type !== "template_text") return to.node(part);
    const raw = part.text.slice(at === 0 ? 1 : 0, at === children.length - 1 ? -1 : undefined);
    return unescape(raw).replaceAll("\uffff", "");
  });
  return parts.length === 1 ? parts[0] : operation("text", parts);
};

const call: Rule = (node, to) => {
  const constructs = node.type === "new_expression";
  const given = node.get("arguments");
  const made: Call = {
    kind: "call",
    callee: to.node(node.get(constructs ? "constructor" : "function")),
    args: given?.type === "template_string" ? [to.node(given)] : to.inside(given),
    line: to.lineOf(node),
    start: node.start,
    end: node.end,
  };
  const types = node.get("type_arguments");
  if (types) made.typeArguments = to.inside(types);
  if (constructs) made.constructs = true;
  if (given?.type === "template_string") made.template = true;
  return made;
};

function entry(node: Syntax, to: Lowerer): Entry {
  switch (node.type) {
    case "pair":
    case "pair_pattern":
      return to.entry(node, keyOf(node.get("key"), to), to.node(node.get("value")));
    case "method_definition":
      return to.entry(node, keyOf(node.get("name"), to), func(node, to));
    case "object_assignment_pattern":
      return to.entry(node, node.children[0].text, to.node(node));
    case "jsx_attribute":
      return to.entry(node, node.children[0].spelling, to.optional(node.children[2]) ?? true);
    case "jsx_expression":
      return entry(node.children[1], to);
    case "spread_element":
    case "rest_pattern":
      return to.entry(node, undefined, to.node(node.children[1]));
    default:
      return to.entry(node, node.text || undefined, to.node(node));
  }
}

function keyOf(key: Syntax | undefined, to: Lowerer): Node {
  return key?.type === "property_identifier" ? kit.textOf(key) : to.node(key);
}

/** A hole, as in `[, second]`, is `null`. */
const array: Rule = ({ children }, to) => {
  const items: Node[] = [];
  children.forEach((child, at) => {
    if (!child.isKeyword) items.push(to.node(child));
    else if (child.type === "," && children[at - 1]?.isKeyword) items.push(null);
  });
  return { kind: "list", items };
};

const markup: Rule = (node, to) => {
  const tag = node.get("open_tag") ?? node;
  return {
    kind: "markup",
    tag: tag.get("name")?.spelling ?? "",
    attributes: tag.all("attribute").map((attribute) => entry(attribute, to)),
    children: tag === node ? [] : to.all(node.children.slice(1, -1)),
  };
};

const match: Rule = (node, to) => ({
  kind: "match",
  subject: to.node(node.get("value")),
  cases: kit.sharingBodies(
    kit.partsOf(node.get("body")).map((arm) => {
      const patterns = to.all(arm.all("value"));
      const statements = arm.all("body");
      const body = statements.length === 1 ? to.body(statements[0]) : to.all(statements);
      return to.at<Case>(arm, { patterns, body });
    }),
  ),
});

const attempt: Rule = (node, to) =>
  kit.attempt(
    to.body(node.get("body")),
    node.all("handler").map((clause) => {
      const name = clause.get("parameter")?.text;
      return to.at(clause, { types: [], ...name && { name }, body: to.body(clause.get("body")) });
    }),
    to.body(node.get("finalizer")?.get("body")),
  );

/** The rules for JavaScript, TypeScript and JSX. */
export const lowering: Lowering = {
  string: kit.string,
  template_string: template,
  number: kit.number(),
  true: () => true,
  false: () => false,
  null: () => null,
  regex: ({ text }) => {
    const end = text.lastIndexOf("/");
    return { kind: "pattern", source: text.slice(1, end), flags: text.slice(end + 1) };
  },
  ...kit.forTypes("import predefined_type", kit.name),
  meta_property: ({ children }, to) => (
    { kind: "access", of: to.name(children[0]), name: children.at(-1)!.text }
  ),
  ...kit.forTypes("member_expression nested_type_identifier nested_identifier", kit.access),
  ...kit.forTypes("subscript_expression lookup_type array_type", kit.applying("[]")),
  generic_type: kit.generic,
  ...kit.forTypes("call_expression new_expression", call),
  binary_expression: kit.binary({ "===": "==", "!==": "!=", instanceof: "is" }),
  ...kit.forTypes("union_type intersection_type", kit.binary()),
  ...kit.forTypes("unary_expression type_query index_type_query", kit.unary()),
  ternary_expression: kit.applying("?:"),
  ...kit.forTypes("spread_element rest_pattern", kit.applying("...")),
  ...kit.forTypes("assignment_pattern object_assignment_pattern", kit.applying("??")),
  ...kit.forTypes("array array_pattern tuple_type", array),
  ...kit.forTypes("object object_pattern", (node, to) => (
    { kind: "table", entries: kit.partsOf(node).map((child) => entry(child, to)) }
  )),
  ...kit.forTypes("jsx_element jsx_self_closing_element", markup),
  ...kit.forTypes(
    `parenthesized_expression ended_chain as_expression satisfies_expression non_null_expression
    await_expression instantiation_expression template_substitution computed_property_name decorator
    literal_type type_annotation readonly_type`,
    kit.first,
  ),
  type_assertion: kit.last,
  augmented_assignment_expression: kit.assignment,
  update_expression: kit.increment,
  ...kit.forTypes(
    "expression_statement sequence_expression jsx_expression else_clause",
    kit.inside,
  ),
  statement_block: kit.block,
  ...kit.forTypes("labeled_statement class_static_block", kit.field("body")),
  if_statement: kit.branch,
  switch_statement: match,
  for_in_statement: kit.loopOver("left", "right"),
  ...kit.forTypes(
    "for_statement while_statement do_statement",
    kit.loopWhile("initializer", "increment"),
  ),
  try_statement: attempt,
  return_statement: kit.jump("return"),
  throw_statement: kit.jump("throw"),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  yield_expression: kit.jump("yield"),
  ...kit.forTypes("empty_statement hash_bang_line", kit.nothing),
  ...declarations,
};
