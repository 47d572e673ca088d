/** Expressions, attributes and macro arguments of Rust. */
import type { SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { type Call, type Expression, operation, reference } from "../expression.ts";
import { decodeNumber, decodeString } from "./literals.ts";
import {
  access,
  binary,
  childrenOf,
  field,
  fieldText,
  inner,
  lineOf,
  list,
  name,
  type Reader,
  type Rule,
  type Rules,
  unary,
} from "./reader.ts";

const string: Rule = (node) => decodeString(node.text, "rust");
const number: Rule = (node) => decodeNumber(node.text, "rust");

/** The grammar leaves the arguments of attributes and macros as bare tokens. */
function callWithTokens(callee: Expression, tree: SyntaxNode | undefined, reader: Reader): Call {
  const groups: SyntaxNode[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token.type === ",") groups.push([]);
    else if (!token.isExtra) groups[groups.length - 1].push(token);
  }
  const call: Call = { kind: "call", callee, args: [] };
  for (const group of groups.filter((tokens) => tokens.length > 0)) {
    if (group[1]?.type !== "=") call.args.push(readTokens(group, reader));
    else (call.named ??= []).push([group[0].text, readTokens(group.slice(2), reader)]);
  }
  return call;
}

function readTokens(tokens: SyntaxNode[], reader: Reader): Expression {
  if (tokens.length === 1) return reader.read(tokens[0]);
  const texts = tokens.map((token) => token.text);
  const at = ["+", "-", "*"].map((it) => texts.lastIndexOf(it)).find((index) => index > 0);
  if (at !== undefined) {
    const sides = [tokens.slice(0, at), tokens.slice(at + 1)];
    return operation(texts[at], sides.map((side) => readTokens(side, reader)));
  }
  if (texts[0] === "*" || texts[0] === "&") return readTokens(tokens.slice(1), reader);
  if (texts[0] === "-") return operation("-", [readTokens(tokens.slice(1), reader)]);
  const tree = tokens.at(-1)?.type === "token_tree" ? tokens.at(-1) : undefined;
  const path = (tree ? texts.slice(0, -1) : texts).join("");
  if (!/^[A-Za-z_][\w:]*!?$/.test(path)) return operation("tokens", tokens.map(reader.read));
  const target = reference(path.replace("!", "").split("::"));
  return tree ? callWithTokens(target, tree, reader) : target;
}

const macro: Rule = (node, reader) => {
  const [path, given] = childrenOf(node);
  if (!given || given.type === "token_tree") {
    return callWithTokens(reader.read(path), given, reader);
  }
  return { kind: "call", callee: reader.read(path), args: [reader.read(given)] };
};

/** The rules for Rust. */
export const RUST_RULES: Rules = {
  string_literal: string,
  raw_string_literal: string,
  char_literal: string,
  integer_literal: number,
  float_literal: number,
  boolean_literal: (node) => node.text === "true",
  identifier: name,
  type_identifier: name,
  crate: name,
  super: name,
  self: name,
  scoped_identifier: access("path", "name"),
  field_expression: access("value", "field"),
  call_expression: (node, { read }) => ({
    kind: "call",
    callee: read(node.childForFieldName("function")),
    args: childrenOf(node.childForFieldName("arguments")).map(read),
  }),
  generic_function: field("function"),
  macro_invocation: macro,
  attribute: macro,
  attribute_item: inner,
  binary_expression: binary({ "/": "div" }),
  unary_expression: unary,
  reference_expression: field("value"),
  type_cast_expression: (node, { read }) => {
    const value = read(node.childForFieldName("value"));
    return fieldText(node, "type").startsWith("f") ? operation("float", [value]) : value;
  },
  array_expression: (
    node,
    reader,
  ) => (node.childForFieldName("length") ? reader.code(node) : list(node, reader)),
  tuple_expression: list,
  struct_expression: (node, { read }) => ({
    kind: "table",
    entries: childrenOf(node.childForFieldName("body")).map((child) => {
      const value = read(childrenOf(child).at(-1));
      const key = child.type === "base_field_initializer" ? undefined : childrenOf(child)[0]?.text;
      return { key, value, line: lineOf(child) };
    }),
  }),
  closure_expression: (node, { read }) => ({
    kind: "lambda",
    parameters: [],
    body: read(node.childForFieldName("body")),
  }),
  block: (node, reader) => childrenOf(node).length === 1 ? inner(node, reader) : reader.code(node),
  parenthesized_expression: inner,
  try_expression: inner,
};
