import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import type { ClassStep, FunctionStep, Step, Variable } from "../notes.ts";
import { anyOf } from "./_patterns.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  concat,
  conditional,
  fieldText,
  flatten,
  is,
  lineOf,
  member,
  percentFormatted,
  scoped,
  sequence,
} from "./_steps.ts";

/** A field with a router's usual name, given as an argument. */
const HANDED_ON = /[(,]\s*\w+\.(?:\w*Group|[mM]ux|[eE]ngine|[eE]cho|[rR]outer|api|v\d)\s*[,)]/;
const WIRES = anyOf([
  HANDED_ON,
  /"github\.com\/(?:gin-gonic\/gin|labstack\/echo|(?:go-chi|pressly)\/chi)|ServeMux|ListenAndServe/,
  /\.(?:GET|POST|PUT|PATCH|DELETE|Group|Mount|Handle|HandleFunc)\(|Route[rs]?\w{0,20}\(/,
  /^package main\b/,
  /^type \w*(?:Handlers?|Controller|Server|API|Api|Resource|Router|Routes|App|Module) struct/,
], "m");
const NEEDED_BODY = anyOf([
  HANDED_ON,
  /\.(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Group|Mount|(?:Handle|Method)(?:Func)?)\(/,
  /\.(?:Get|Post|Put|Patch|Delete|Add|Match)\(\s*(?:"\/|http\.Method|"[A-Z]+",)|\.Register\w*\(/,
  /[rR]oute|[mM]ux\b|gin\.(?:Engine|New|Default)|echo\.(?:Echo|Group|New)\b/,
  /ListenAndServe|StripPrefix|func main\(/,
  /func New\w*\([^{]{0,400}(?:Server|Handler|App|API|Api|Controller)/,
], "g");

function call(node: SyntaxNode, reader: Reader): Step {
  const target = node.childForFieldName("function");
  const callee = reader.step(target);
  const list = node.childForFieldName("arguments");
  if (callee === null || !list) return null;
  const args = reader.children(list);
  if (is(callee, "member") && callee.name === "Sprintf" && typeof args[0] === "string") {
    return percentFormatted(args[0], args.slice(1));
  }
  if (is(callee, "name") && callee.name === "new") {
    return { kind: "object", entries: [], type: args[0] };
  }
  return { kind: "call", callee, args, line: lineOf(list) };
}

function literal(body: SyntaxNode | null, type: SyntaxNode | null, reader: Reader): Step {
  if (!body || reader.isData(body)) return null;
  const elements = childrenOf(body);
  const elementType = type?.childForFieldName("element") ?? type?.childForFieldName("value") ??
    null;
  const valueOf = (element: SyntaxNode | null): Step => {
    const inner = element?.firstNamedChild;
    return inner?.type === "literal_value"
      ? literal(inner, elementType, reader)
      : reader.step(inner);
  };
  if (/^(?:slice|(?:implicit_length_)?array)_type$/.test(type?.type ?? "")) {
    return { kind: "list", items: elements.map(valueOf) };
  }
  const entries = elements.map((element, index): [Step, Step] => {
    if (element.type !== "keyed_element") return [String(index), valueOf(element)];
    const [key, value] = childrenOf(element);
    return [type?.type === "map_type" ? valueOf(key) : key.text, valueOf(value)];
  });
  return { kind: "object", entries, type: reader.step(type) };
}

/** Of several results, only the first is followed: the others are errors and clean-ups. */
function assignment(node: SyntaxNode, reader: Reader): Step {
  const values = reader.children(node.childForFieldName("right"));
  const appends = fieldText(node, "operator") === "+=";
  return sequence(
    childrenOf(node.childForFieldName("left")).map((left, index): Step => {
      const value = values[index] ?? null;
      if (node.type === "short_var_declaration") return bind(left.text, value);
      const target = reader.step(left);
      return { kind: "assign", target, value: appends ? concat([target, value]) : value };
    }),
  );
}

function specification(node: SyntaxNode, reader: Reader): Step {
  const values = reader.children(node.childForFieldName("value"));
  const type = node.type === "var_spec" ? reader.field(node, "type") : null;
  return sequence(
    node.childrenForFieldName("name").filter((name) => name.isNamed)
      .map((name, index) => bind(name.text, values[index] ?? null, type)),
  );
}

function variables(list: SyntaxNode | null | undefined, reader: Reader): Variable[] {
  return childrenOf(list).flatMap((node) => {
    const type = reader.field(node, "type");
    const names = node.childrenForFieldName("name").map((name) => name.text);
    const embedded = /(\w+)\s*$/.exec(fieldText(node, "type") ?? "")?.[1] ?? "";
    const rest = node.type === "variadic_parameter_declaration";
    return (names.length > 0 ? names : [embedded])
      .map((name) => ({ name, ...type && { type }, ...rest && { rest } }));
  });
}

function routine(node: SyntaxNode, reader: Reader): Step {
  const needed = reader.needs(node);
  if (!needed && !reader.wires) return null;
  const name = fieldText(node, "name");
  const step: FunctionStep = { kind: "function", line: lineOf(node), ...name && { name } };
  const receiver = /^\(\s*(?:(\w+)\s+)?\*?\s*(\w+)/.exec(fieldText(node, "receiver") ?? "");
  const result = node.childForFieldName("result");
  const first = result?.type === "parameter_list" ? childrenOf(result)[0] : undefined;
  const returns = first ? reader.field(first, "type") : reader.step(result);
  if (returns) step.returns = returns;
  if (receiver) step.owner = receiver[2];
  if (needed) {
    if (receiver?.[1]) step.self = receiver[1];
    step.params = variables(node.childForFieldName("parameters"), reader);
    step.body = flatten(reader.children(node.childForFieldName("body")));
    const resultName = first && fieldText(first, "name");
    if (resultName) step.body.push({ kind: "return", value: reader.name(resultName) });
  } else if (name && !returns) return null;
  if (!name) return step;
  // A package may have any number of `init` functions.
  return name === "init" && !receiver
    ? step
    : bind(receiver ? `${receiver[2]}.${name}` : name, step);
}

function struct(node: SyntaxNode, reader: Reader): ClassStep {
  const list = node.type === "struct_type" ? node.firstNamedChild : null;
  const embedded = childrenOf(list).filter((field) => !field.childForFieldName("name"));
  const bases = embedded.map((field) => reader.field(field, "type"));
  return { kind: "class", name: "", line: lineOf(node), fields: variables(list, reader), bases };
}

function typeSpecification(node: SyntaxNode, reader: Reader): Step {
  const type = node.childForFieldName("type");
  if (!reader.wires || !type || type.type === "interface_type") return null;
  const name = fieldText(node, "name") ?? "";
  return bind(
    name,
    node.type === "type_alias" ? reader.step(type) : { ...struct(type, reader), name },
  );
}

function loop(node: SyntaxNode, reader: Reader): Step {
  const body = reader.field(node, "body");
  const clause = node.firstNamedChild;
  if (clause?.type !== "range_clause") return body;
  const [key = "_", item = "_"] = childrenOf(clause.childForFieldName("left")).map((n) => n.text);
  return { kind: "each", of: reader.field(clause, "right"), key, item, body };
}

/** A package's name is taken to be its folder's, as it nearly always is. */
function imports(node: SyntaxNode, reader: Reader): Step {
  const specifications = node.text.slice("import".length).replace(/\s\/\/.*/g, "").matchAll(
    /([\w.]+)?[ \t]*"([^"\n]+)"/g,
  );
  return sequence(Array.from(specifications, ([, alias, from]) => {
    if (alias === ".") reader.wildcards.push(from);
    const folders = from.split("/").map((folder) => folder.replace(/^go-|-/g, ""));
    const name = (alias ? [alias] : folders.slice(/\/v\d+$/.test(from) ? -2 : -1))
      .findLast((candidate) => reader.uses(candidate));
    return name ? bind(name, { kind: "import", from }) : null;
  }));
}

/** Go. */
export const go: Grammar = {
  wires: ({ text }) => WIRES.test(text),
  offersValues:
    /^(?:const |var |\t| {2,4})\w+ *(?:string *)?= *(?:\w+ *\+ *)?"(?:\/|v\d|[a-z-]+")/m,
  neededBody: NEEDED_BODY,
  imports: { import_declaration: imports },
  rules: {
    ...forTypes("identifier package_identifier", shared.name),
    type_identifier: (node, reader) =>
      /^(?:string|bool|error|any|byte|u?int\d*|float\d+)$/.test(node.text)
        ? null
        : reader.name(node.text),
    ...forTypes(
      `expression_statement parenthesized_expression pointer_type generic_type expression_list
       go_statement defer_statement type_assertion_expression`,
      shared.first,
    ),
    ...forTypes(
      "interpreted_string_literal raw_string_literal",
      (node) => decodeString(node.text, "go"),
    ),
    ...forTypes(
      `statement_list const_declaration var_declaration var_spec_list type_declaration
       expression_switch_statement expression_case default_case`,
      (node, reader) => sequence(reader.children(node)),
    ),
    block: (node, reader) => scoped(reader.children(node)),
    if_statement: (node, reader) => conditional(reader.children(node), true),
    ...forTypes("short_var_declaration assignment_statement", assignment),
    ...forTypes("const_spec var_spec", specification),
    ...forTypes("function_declaration method_declaration func_literal", routine),
    ...forTypes("type_spec type_alias", typeSpecification),
    struct_type: struct,
    int_literal: shared.text,
    unary_expression: (node, reader) => reader.field(node, "operand"),
    variadic_argument: shared.spread,
    selector_expression: (node, reader) =>
      member(reader.field(node, "operand"), fieldText(node, "field") ?? null),
    qualified_type: (node, reader) =>
      member(reader.field(node, "package"), fieldText(node, "name") ?? null),
    index_expression: (node, reader) =>
      member(reader.field(node, "operand"), reader.field(node, "index")),
    binary_expression: (node, reader) =>
      fieldText(node, "operator") === "+"
        ? concat([reader.field(node, "left"), reader.field(node, "right")])
        : null,
    call_expression: call,
    composite_literal: (node, reader) =>
      literal(node.childForFieldName("body"), node.childForFieldName("type"), reader),
    for_statement: loop,
    return_statement: shared.return,
  },
};
