/** Expressions, attributes and macro arguments of Rust. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, operation } from "../expression.ts";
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
  type Rule,
  type Rules,
  unary,
} from "./reader.ts";
import { callWithTokens, filledBy } from "./rust_tokens.ts";

const string: Rule = (node) => decodeString(node.text, "rust");
const number: Rule = (node) => decodeNumber(node.text, "rust");

const block: Rule = (node, reader) => {
  const statements = childrenOf(node);
  if (statements.length === 1) return inner(node, reader);
  const fills = /\.\s*(insert|push)\s*\(/.test(node.text);
  const read = (it: SyntaxNode): Expression =>
    it.type === "expression_statement" ? inner(it, reader) : null;
  return (fills ? filledBy(statements.map(read)) : undefined) ?? reader.code(node);
};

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
  block,
  parenthesized_expression: inner,
  try_expression: inner,
};
