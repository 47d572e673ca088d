/** Expressions and literal types of JavaScript and TypeScript. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Entry, type Expression, lastName, operation, UNREAD } from "../expression.ts";
import { decodeNumber, decodeString, unescape } from "./literals.ts";
import {
  access,
  applying,
  binary,
  childrenOf,
  inner,
  lineOf,
  list,
  name,
  type Reader,
  type Rule,
  type Rules,
  unary,
  unread,
} from "./reader.ts";

/** Most of a file is functions, so one is read only where it is handed to one of these. */
const TAKES_A_RULE =
  /^(create(Insert|Select|Update)Schema|refine|superRefine|check|test|custom|when|default|prefault|catch|preprocess|lazy|ValidateIf|Type)$/;
const FUNCTION = /^(arrow_function|function_expression)$/;

/** Reads a function that states a rule or builds a schema. */
export function readFunction(node: SyntaxNode, reader: Reader): Expression {
  const body = node.childForFieldName("body");
  const result = body?.type === "statement_block" ? soleResult(body) : body;
  if (!result) return reader.code(body ?? node);
  const single = node.childForFieldName("parameter");
  const written = single ? [single] : childrenOf(node.childForFieldName("parameters"));
  const parameters = written.map(({ text }) => /^[\w$]*/.exec(text)?.[0] ?? "");
  const defaults = written.map((parameter) => {
    const value = parameter.childForFieldName("value") ?? parameter.childForFieldName("right");
    return value && reader.read(value);
  });
  return { kind: "lambda", parameters, defaults, body: reader.read(result) };
}

function soleResult(block: SyntaxNode): SyntaxNode | undefined {
  const [first] = childrenOf(block);
  return first?.type === "return_statement" ? childrenOf(first)[0] : undefined;
}

function call(calleeField: string): Rule {
  return (node, reader) => {
    const given = node.childForFieldName("arguments");
    if (given?.type === "template_string") return UNREAD;
    const callee = reader.read(node.childForFieldName(calleeField));
    const takesRule = TAKES_A_RULE.test(lastName(callee));
    const args = childrenOf(given).map((argument) =>
      takesRule ? readRule(argument, reader) : reader.read(argument)
    );
    return { kind: "call", callee, args };
  };
}

function readRule(node: SyntaxNode, reader: Reader): Expression {
  if (FUNCTION.test(node.type)) return readFunction(node, reader);
  if (node.type !== "object") return reader.read(node);
  return table(node, { ...reader, read: (it) => it ? readRule(it, reader) : UNREAD });
}

const table: Rule = (node, { read }) => ({
  kind: "table",
  entries: childrenOf(node).flatMap((child): Entry[] => {
    const line = lineOf(child);
    switch (child.type) {
      case "pair": {
        const key = read(child.childForFieldName("key"));
        return [{ key, value: read(child.childForFieldName("value")), line }];
      }
      case "shorthand_property_identifier":
        return [{ key: child.text, value: { kind: "name", name: child.text }, line }];
      case "spread_element":
        return [{ value: read(childrenOf(child)[0]), line }];
      default:
        return [];
    }
  }),
});

const template: Rule = (node, { read, file }) => {
  const parts: Expression[] = [];
  let from = node.startIndex + 1;
  const textUpTo = (end: number): string => unescape(file.text.slice(from, end), "javascript");
  for (const child of node.text.includes("${") ? node.namedChildren : []) {
    if (child.type !== "template_substitution") continue;
    parts.push(textUpTo(child.startIndex), read(childrenOf(child)[0]));
    from = child.endIndex;
  }
  const rest = textUpTo(node.endIndex - 1);
  return parts.length === 0 ? rest : operation("text", [...parts, rest]);
};

/** The rules for JavaScript, TypeScript and TSX. */
export const JAVASCRIPT_RULES: Rules = {
  string: (node) => decodeString(node.text, "javascript"),
  template_string: template,
  number: (node) => decodeNumber(node.text, "javascript"),
  true: () => true,
  false: () => false,
  null: () => null,
  regex: ({ text }) => {
    const end = text.lastIndexOf("/");
    const flags = [...text.slice(end + 1)].sort().join("");
    return { kind: "pattern", source: text.slice(1, end), flags };
  },
  identifier: name,
  type_identifier: name,
  undefined: name,
  this: name,
  property_identifier: (node) => node.text,
  computed_property_name: inner,
  member_expression: access("object", "property"),
  nested_type_identifier: access("module", "name"),
  subscript_expression: (node, { read }) =>
    operation("[]", [node.childForFieldName("object"), node.childForFieldName("index")].map(read)),
  call_expression: call("function"),
  new_expression: call("constructor"),
  binary_expression: binary(),
  unary_expression: unary,
  ternary_expression: applying("?:"),
  spread_element: applying("..."),
  union_type: (node, { read }) => {
    const sides = childrenOf(node).map(read);
    return sides.length === 1 ? sides[0] : operation("|", sides);
  },
  array: list,
  object: table,
  parenthesized_expression: inner,
  parenthesized_type: inner,
  literal_type: inner,
  type_annotation: inner,
  as_expression: inner,
  satisfies_expression: inner,
  non_null_expression: inner,
  await_expression: inner,
  decorator: inner,
  type_assertion: (node, { read }) => read(childrenOf(node).at(-1)),
  arrow_function: unread,
  function_expression: unread,
  generator_function: unread,
  class: unread,
  object_type: unread,
  jsx_element: unread,
  jsx_self_closing_element: unread,
};
