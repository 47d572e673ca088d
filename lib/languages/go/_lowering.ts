/** Go in the intermediate form. */
import type { Case, Declaration, List, Modifier, Node, Table } from "../../model/form.ts";
import { bareType, is, lastName, operation, reference } from "../../model/nodes.ts";
import { unescape } from "../../syntax/tree/literals.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import * as kit from "../lowering.ts";
import type { Lowerer, Lowering, Rule } from "../lowering.ts";
import { isPositional } from "./_form.ts";

const TAG = /(?<![\w-])([\w-]+):"((?:[^"\\]|\\.)*)"/g;

function exported(name: Syntax | undefined): Modifier | false {
  return /^\p{Lu}/u.test(name?.text ?? "") && "exported";
}

function namesOf(node: Syntax): Syntax[] {
  return node.all("name").filter((name) => !name.isKeyword);
}

/** `type` is that of the literal, which the elements of a slice or map may leave out. */
function literal(node: Syntax, to: Lowerer, type: Syntax | undefined): List | Table {
  const elements = kit.partsOf(node);
  const isSequence = /slice_type|array_type/.test(type?.type ?? "");
  const inner = type?.get("element") ?? type?.get("value");
  const lower = (element: Syntax | undefined): Node => {
    const [only] = element?.children ?? [];
    return only?.type === "literal_value" ? to.at(only, literal(only, to, inner)) : to.node(only);
  };
  if (elements.length === 0 ? isSequence : elements[0].type !== "keyed_element") {
    return { kind: "list", items: elements.map(lower) };
  }
  const entries = elements.map((element) => {
    const [key, value] = kit.partsOf(element);
    // A bare key is a field in a struct, but a constant in a map.
    const word = type?.type === "map_type" ? undefined : key?.find("identifier")?.text;
    return to.entry(element, word ?? lower(key), lower(value));
  });
  return { kind: "table", entries };
}

const composite: Rule = (node, to) => {
  const [type, body] = [node.get("type"), node.get("body")];
  return body && Object.assign(literal(body, to, type), { type: to.node(type) });
};

const call: Rule = (node, to) => {
  const made = kit.callOf(to, to.node(node.get("function")), node.get("arguments"));
  const isPanic = is(made.callee, "name") && made.callee.name === "panic";
  return isPanic ? { kind: "jump", how: "throw", value: made.args[0] ?? null } : made;
};

/** Each name with its value, or one pattern where a call gives several values. */
function variables(node: Syntax, to: Lowerer, names: Syntax[], values: Node[]): Declaration[] {
  const type = to.optional(node.get("type"));
  if (names.length > 1 && values.length === 1) {
    const pattern = to.at(node, { kind: "list", items: to.all(names) });
    const modifiers = [exported(names[0])];
    return [to.declare(node, "value", { name: "", pattern, type, value: values[0], modifiers })];
  }
  return names.map((name, at) =>
    to.declare(node, "value", { name, type, value: values[at], modifiers: [exported(name)] })
  );
}

/** A line without a value repeats the one before it, with the next `iota`. */
const constants: Rule = (node, to) => {
  let repeated: Syntax | undefined;
  return node.filter("const_spec").flatMap((spec, iota) => {
    if (spec.get("value") || !repeated) repeated = spec;
    const values = to.meaning("iota", iota, () => to.inside(repeated?.get("value")));
    const [type, counted] = [to.optional(repeated.get("type")), isPositional(repeated)];
    return namesOf(spec).map((name, at) => {
      const modifiers = ["constant", counted && "counted", exported(name)] as const;
      return to.declare(spec, "value", {
        name,
        type,
        value: values[at],
        modifiers: [...modifiers],
      });
    });
  });
};

/** A struct or interface, with what it embeds as its bases. Each key of a tag is an annotation. */
function structure(whole: Syntax, to: Lowerer, type: Syntax): Declaration {
  const [bases, members]: Node[][] = [[], []];
  for (const field of kit.partsOf(type.find("field_declaration_list") ?? type)) {
    const names = namesOf(field);
    if (field.type === "method_elem") members.push(to.node(field));
    else if (names.length === 0) bases.push(to.node(field.get("type") ?? field));
    else members.push(...names.map((name) => fieldOf(field, to, name)));
  }
  const name = whole.get("name");
  const declares = type.type === "struct_type" ? "class" : "interface";
  return to.declare(whole, declares, { name, bases, members, modifiers: [exported(name)] });
}

function fieldOf(field: Syntax, to: Lowerer, name: Syntax): Declaration {
  const tag = field.get("tag");
  const annotations = [...tag ? kit.textOf(tag).matchAll(TAG) : []].map(([, key, value]): Node =>
    to.at(tag!, { kind: "call", callee: reference([key]), args: [value] })
  );
  const type = to.node(field.get("type"));
  return to.declare(field, "value", { name, type, annotations, modifiers: [exported(name)] });
}

const typeSpec: Rule = (node, to) => {
  const [name, type] = [node.get("name"), node.get("type")];
  if (type?.type === "struct_type" || type?.type === "interface_type") {
    return structure(node, to, type);
  }
  return to.declare(node, "type", { name, value: to.node(type), modifiers: [exported(name)] });
};

const parameter: Rule = (node, to) => {
  const names = namesOf(node);
  const type = to.node(node.get("type"));
  return (names.length > 0 ? names : [""]).map((name) =>
    to.declare(node, "parameter", { name, type, modifiers: [node.find("...") && "rest"] })
  );
};

function func(node: Syntax, to: Lowerer): Node {
  const result = node.get("result");
  const results = result?.type === "parameter_list"
    ? kit.partsOf(result).map((it) => to.node(it.get("type")))
    : to.all(node.all("result"));
  return kit.functionOf(to, node, {
    parameters: to.inside(node.get("parameters")),
    returns: results.length > 1 ? { kind: "list", items: results } : results[0],
    body: to.body(node.get("body")),
  });
}

/** In a method, the receiver's name is the word for the instance. */
const namedFunction: Rule = (node, to) => {
  const [receiver] = kit.partsOf(node.get("receiver"));
  const [name, self = ""] = [node.get("name"), receiver?.get("name")?.text];
  return to.declare(node, "function", {
    name,
    owner: receiver && lastName(bareType(to.node(receiver.get("type")))),
    value: to.meaning(self, { kind: "name", name: self, self: true }, () => func(node, to)),
    modifiers: [exported(name)],
  });
};

const loop: Rule = (node, to) => {
  const [head] = kit.partsOf(node);
  if (head?.type === "for_clause" || head?.field === "body") {
    return kit.loopWhile("initializer", "update", "for_clause")(node, to);
  }
  const body = to.body(node.get("body"));
  if (head?.type !== "range_clause") return { kind: "loop", condition: to.node(head), body };
  // The item is the second name, after its index or key.
  const [target = null, key] = to.inside(head.get("left")).toReversed();
  return { kind: "loop", target, ...key && { key }, over: to.node(head.get("right")), body };
};

const match: Rule = (node, to) => {
  const setup = to.body(node.get("initializer"));
  const subject = to.optional(node.get("value"));
  const cases = node.children.filter(({ type }) => type.endsWith("_case")).map((arm) => {
    const tests = arm.get("value")?.children ?? arm.children.filter(({ field }) => field);
    return to.at<Case>(arm, {
      patterns: to.all(tests),
      body: to.inside(arm.find("statement_list")),
    });
  });
  const made = to.at(node, { kind: "match", ...subject !== undefined && { subject }, cases });
  return kit.after(setup, made);
};

/** The rules for Go. */
export const lowering: Lowering = {
  string: kit.string,
  rune_literal: ({ text }) => unescape(text.slice(1, -1)).replaceAll("\uffff", ""),
  number: kit.number({ truncates: true }),
  true: () => true,
  false: () => false,
  nil: () => null,
  ...kit.forTypes("selector_expression qualified_type", kit.access),
  call_expression: call,
  type_conversion_expression: kit.field("operand"),
  type_assertion_expression: kit.first,
  binary_expression: kit.binary({ "/": "div" }),
  unary_expression: kit.unary({ "&": "" }),
  ...kit.forTypes("index_expression slice_type", kit.applying("[]")),
  ...kit.forTypes(
    "array_type implicit_length_array_type",
    (node, to) => operation("[]", [to.node(node.get("element"))]),
  ),
  map_type: (node, to) => operation("[]", [reference(["map"]), ...to.inside(node)]),
  pointer_type: kit.applying("*"),
  generic_type: kit.generic,
  variadic_argument: kit.applying("..."),
  composite_literal: composite,
  expression_list: (node, to) =>
    node.children.length > 1 ? kit.list(node, to) : kit.first(node, to),
  ...kit.forTypes("func_literal function_type", func),
  ...kit.forTypes("function_declaration method_declaration method_elem", namedFunction),
  ...kit.forTypes("parameter_declaration variadic_parameter_declaration", parameter),
  ...kit.forTypes("struct_type interface_type", (node, to) => structure(node, to, node)),
  ...kit.forTypes("type_spec type_alias", typeSpec),
  const_declaration: constants,
  var_spec: (node, to) => variables(node, to, namesOf(node), to.inside(node.get("value"))),
  short_var_declaration: (node, to) =>
    variables(node, to, kit.partsOf(node.get("left")), to.inside(node.get("right"))),
  assignment_statement: kit.assignment,
  ...kit.forTypes("inc_statement dec_statement", kit.increment),
  ...kit.forTypes("source_file block", kit.block),
  ...kit.forTypes(
    `statement_list expression_statement var_declaration var_spec_list type_declaration type_elem
    go_statement defer_statement labeled_statement`,
    kit.inside,
  ),
  if_statement: kit.branch,
  for_statement: loop,
  ...kit.forTypes("expression_switch_statement type_switch_statement select_statement", match),
  return_statement: kit.jump("return"),
  break_statement: kit.jump("break"),
  continue_statement: kit.jump("continue"),
  ...kit.forTypes("package_clause label_name empty_statement directive", kit.nothing),
};
