/** C#'s calls, initialisers, patterns and queries in the intermediate form. */
import type { Call, Case, Entry, Node } from "../../model/form.ts";
import { bareType, is, operation, walk } from "../../model/nodes.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";

const FRACTIONAL_TYPES = new Set(["float", "double", "decimal"]);
const QUERY_METHODS: Record<string, string | undefined> = {
  from_clause: "SelectMany",
  where_clause: "Where",
  order_by_clause: "OrderBy",
  group_clause: "GroupBy",
  join_clause: "Join",
};

/** `a.b`, or `a.b<T>` as a generic type. The canonical tree may have left `this.` out. */
const access: Rule = (node, to) => {
  const [owner, member] = [node.children[0], node.children[node.children.length - 1]];
  if (owner === member) return to.node(member);
  const made = kit.memberOf(to, node, to.node(owner), member.children[0] ?? member);
  const types = to.inside(member.find("type_argument_list"));
  return types.length > 0 ? operation("[]", [made, ...types]) : made;
};

/** Both `name: value` and an attribute's `Name = value` are named. */
export function withArguments(written: Node, list: Syntax | undefined, to: Lowerer): Call {
  const [callee, ...typeArguments] = is(written, "operation") && bareType(written) !== written
    ? written.args
    : [written];
  const made: Call = { kind: "call", callee, args: [] };
  if (typeArguments.length > 0) made.typeArguments = typeArguments;
  for (const argument of kit.partsOf(list)) {
    const setting =
      argument.type === "attribute_argument" && argument.find("assignment_expression") || argument;
    const value = to.node(setting.children.at(-1));
    if (setting.find(":") || setting.find("=")) {
      (made.named ??= []).push([setting.children[0].text, value]);
    } else made.args.push(value);
  }
  return made;
}

const invocation: Rule = (node, to) => {
  const made = withArguments(to.node(node.get("function")), node.get("arguments"), to);
  const [named] = node.children[0].text === "nameof" ? made.args : [];
  return is(named, "name") || is(named, "access") ? named.name : made;
};

function entry(node: Syntax, to: Lowerer): Entry {
  const parts = kit.partsOf(node);
  const [key] = parts;
  if (node.type === "initializer_expression") {
    return to.entry(node, to.node(key), to.node(parts.at(-1)));
  }
  const isIndexed = key?.type === "element_binding_expression";
  return to.entry(node, isIndexed ? to.inside(key)[0] : key?.text, to.node(parts.at(-1)));
}

/** Settings and pairs make a table, and anything else a list. */
function initializer(node: Syntax, to: Lowerer): Node {
  const items = kit.partsOf(node);
  const isEntry = (item: Syntax): boolean =>
    item.type === "assignment_expression" ||
    (item.type === "initializer_expression" && kit.partsOf(item).length === 2);
  return items.length > 0 && items.every(isEntry)
    ? to.at(node, { kind: "table", entries: items.map((item) => entry(item, to)) })
    : to.at(node, { kind: "list", items: to.all(items) });
}

/** `new A { B = 1 }` is a table of that type. Beside arguments, the table is the last of them. */
export function creation(node: Syntax, to: Lowerer, declaredType?: Node): Node {
  const type = to.optional(node.get("type")) ?? declaredType ?? to.name(node.children[0]);
  const made = withArguments(type, node.find("argument_list"), to);
  const list = node.find("initializer_expression");
  const content = list && initializer(list, to);
  const hasArguments = made.args.length > 0 || made.named !== undefined;
  if (!hasArguments && (is(content, "table") || is(content, "list"))) {
    return to.at(node, { ...content, type });
  }
  if (content) made.args.push(content);
  return to.at(node, { ...made, constructs: true });
}

/** `new { A = 1, b.C }` has the keys `A` and `C`. */
const anonymousObject: Rule = ({ children }, to) => ({
  kind: "table",
  entries: children.flatMap((node, index) => {
    if (node.isKeyword || children[index + 1]?.type === "=") return [];
    const key = children[index - 1].type === "="
      ? children[index - 2]
      : node.children.at(-1) ?? node;
    return to.entry(node, key.text, to.node(node));
  }),
});

const copy: Rule = (node, to) => ({
  kind: "table",
  entries: kit.partsOf(node).map((part, index) =>
    index === 0 ? to.entry(part, undefined, to.node(part)) : entry(part, to)
  ),
});

/** The condition that a pattern puts on `subject`. In a `switch` the subject is left out. */
function test(subject: Node[], pattern: Syntax, to: Lowerer): Node {
  const [first, second] = kit.partsOf(pattern);
  const apply = (operator: string, ...args: Node[]): Node =>
    to.at(pattern, operation(operator, args));
  switch (pattern.type) {
    case "parenthesized_pattern":
      return test(subject, first, to);
    case "constant_pattern":
      return apply(
        /^(identifier|generic_name)$/.test(first.type) ? "is" : "==",
        ...subject,
        to.node(first),
      );
    case "relational_pattern":
      return apply(pattern.children[0].text, ...subject, to.node(first));
    case "type_pattern":
    case "declaration_pattern":
      return apply("is", ...subject, to.node(first));
    case "negated_pattern": {
      const inner = test(subject, first, to);
      return is(inner, "operation") && inner.operator === "=="
        ? apply("!=", ...inner.args)
        : apply("!", inner);
    }
    case "and_pattern":
    case "or_pattern":
      return apply(
        pattern.type === "or_pattern" ? "||" : "&&",
        test(subject, first, to),
        test(subject, second, to),
      );
    case "recursive_pattern": {
      if (pattern.find("positional_pattern_clause")) break;
      const tests = kit.partsOf(pattern.find("property_pattern_clause")).map((part) => {
        const name = part.children[0].spelling;
        const member: Node = subject.length > 0
          ? { kind: "access", of: subject[0], name }
          : to.name(part, name);
        return test([member], part.children[part.children.length - 1], to);
      });
      const type = pattern.get("type");
      if (type || tests.length === 0) {
        tests.unshift(apply(type ? "is" : "!=", ...subject, to.optional(type) ?? null));
      }
      return tests.reduce((left, right) => apply("&&", left, right));
    }
  }
  return apply("is", ...subject, to.other(pattern));
}

/** Each test is quoted from the subject on, since a pattern alone says nothing. */
const isPattern: Rule = (node, to) => {
  const [written, , pattern] = node.children;
  const subject = to.node(written);
  const condition = test([subject], pattern ?? written, to);
  walk(condition, (part) => {
    if (part === subject || part.kind !== "operation") return false;
    const { end } = part;
    to.at(node, part).end = end;
  });
  return condition;
};

function alternativesOf(pattern: Syntax, to: Lowerer): Node[] {
  if (pattern.type === "or_pattern") {
    return kit.partsOf(pattern).flatMap((it) => alternativesOf(it, to));
  }
  if (pattern.type === "discard") return [];
  return [
    pattern.type === "constant_pattern" || !pattern.type.endsWith("_pattern")
      ? to.node(pattern)
      : test([], pattern, to),
  ];
}

function arm(node: Syntax, to: Lowerer): Case {
  const colon = node.children.findIndex(({ type }) => type === ":" || type === "=>");
  const [pattern, guard] = node.children.slice(0, colon).filter((it) => !it.isKeyword);
  const statements = node.children.slice(colon + 1);
  return to.at<Case>(node, {
    patterns: pattern ? alternativesOf(pattern, to) : [],
    guard: to.optional(guard),
    body: statements.length === 1 ? to.body(statements[0]) : to.all(statements),
  });
}

const match: Rule = (node, to) => {
  const arms = (node.get("body") ?? node).filter("switch_section", "switch_expression_arm");
  const cases = arms.map((it) => arm(it, to));
  const subject = to.node(node.get("value") ?? node.children[0]);
  // Arms that share a body can be joined only if none has a condition of its own.
  return {
    kind: "match",
    subject,
    cases: cases.some(({ guard }) => guard) ? cases : kit.sharingBodies(cases),
  };
};

/** `from a in b where c select d` is `b.Where(a => c).Select(a => d)`. */
const query: Rule = (node, to) => {
  const [source, ...clauses] = kit.partsOf(node);
  return clauses.reduce<Node>((of, clause) => {
    const values = clause.children.length > 0 ? to.inside(clause) : [to.node(clause)];
    if (clause.find("descending")) values.push("descending");
    const value = values.length === 1 ? values[0] : to.at(clause, { kind: "list", items: values });
    const parameters = to.all(source.all("name"));
    const lambda = kit.functionOf(to, clause, {
      parameters,
      body: kit.returning(to, clause, [value]),
    });
    const callee = to.at(clause, {
      kind: "access",
      of,
      name: QUERY_METHODS[clause.type] ?? "Select",
    });
    return to.at(clause, { kind: "call", callee, args: [lambda] });
  }, to.node(source.children.at(-1)));
};

const cast: Rule = (node, to) => {
  const value = to.node(node.get("value"));
  return FRACTIONAL_TYPES.has(node.get("type")?.text ?? "") ? operation("float", [value]) : value;
};

const step: Rule = (node, to) => {
  if (node.find("++") || node.find("--")) return kit.increment(node, to);
  return node.type === "prefix_unary_expression" ? kit.unary()(node, to) : kit.first(node, to);
};

const subscript: Rule = (node, to) =>
  operation("[]", [to.node(node.children[0]), ...to.inside(node.children.at(-1))]);

/** The rules for C#'s expressions and types. */
export const expressions: Lowering = {
  string: kit.string,
  template: kit.template,
  bytes: kit.first,
  character_literal: ({ text }) => text.slice(1).replaceAll("\uffff", ""),
  number: kit.number({ truncates: true, decimalZeros: true }),
  boolean_literal: ({ text }) => text === "true",
  null_literal: () => null,
  implicit_type: kit.name,
  ...kit.forTypes("member_access_expression qualified_name", access),
  generic_name: kit.generic,
  nullable_type: kit.applying("?"),
  array_type: (node, to) =>
    operation("[]", [to.node(node.get("type")), ...to.inside(node.get("rank"))]),
  ...kit.forTypes("element_access_expression conditional_access_expression", subscript),
  invocation_expression: invocation,
  attribute: (node, to) =>
    withArguments(to.node(node.get("name")), node.find("attribute_argument_list"), to),
  ...kit.forTypes(
    "object_creation_expression implicit_object_creation_expression",
    (node, to) => creation(node, to),
  ),
  initializer_expression: initializer,
  anonymous_object_creation_expression: anonymousObject,
  with_expression: copy,
  ...kit.forTypes(
    "tuple_expression tuple_pattern tuple_type element_binding_expression collection_expression",
    kit.list,
  ),
  ...kit.forTypes(
    `argument await_expression alias_qualified_name typeof_expression checked_expression ref_expression ref_type
    array_creation_expression implicit_array_creation_expression constant_pattern when_clause annotation`,
    kit.last,
  ),
  ...kit.forTypes("as_expression tuple_element", kit.first),
  default_expression: (node, to) => to.name(node.children[0]),
  cast_expression: cast,
  binary_expression: kit.binary({ "/": "div" }),
  ...kit.forTypes("prefix_unary_expression postfix_unary_expression", step),
  unary_expression: kit.unary(),
  conditional_expression: kit.applying("?:"),
  range_expression: (node, to) =>
    operation(node.children[0].type === ".." ? "..." : "..", to.inside(node)),
  is_expression: kit.applying("is"),
  is_pattern_expression: isPattern,
  ...kit.forTypes("switch_statement switch_expression", match),
  query_expression: query,
  assignment_expression: kit.assignment,
};
