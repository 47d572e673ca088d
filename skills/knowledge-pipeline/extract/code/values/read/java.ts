/** Expressions and annotations of Java. */
import { type Call, type Expression, operation, reference } from "../expression.ts";
import { decodeNumber, decodeString } from "./literals.ts";
import {
  access,
  applying,
  binary,
  childrenOf,
  field,
  fieldText,
  inner,
  list,
  name,
  type Rule,
  type Rules,
  unary,
  unread,
} from "./reader.ts";

const string: Rule = (node) => decodeString(node.text, "java");
const number: Rule = (node) => decodeNumber(node.text, "java");
const qualified: Rule = (node) => reference(node.text.split(".").map((part) => part.trim()));

/** `@A(x)` and `@A(value = x)` both give `x` as the first argument. */
const annotation: Rule = (node, { read }) => {
  const result: Call = { kind: "call", callee: read(node.childForFieldName("name")), args: [] };
  for (const child of childrenOf(node.childForFieldName("arguments"))) {
    const isPair = child.type === "element_value_pair";
    const key = isPair ? fieldText(child, "key") : "value";
    const value = read(isPair ? child.childForFieldName("value") : child);
    if (key === "value") result.args.push(value);
    else (result.named ??= []).push([key, value]);
  }
  return result;
};

/** The rules for Java. */
export const JAVA_RULES: Rules = {
  string_literal: string,
  character_literal: string,
  decimal_integer_literal: number,
  hex_integer_literal: number,
  octal_integer_literal: number,
  binary_integer_literal: number,
  decimal_floating_point_literal: number,
  true: () => true,
  false: () => false,
  null_literal: () => null,
  identifier: name,
  type_identifier: name,
  this: name,
  scoped_identifier: qualified,
  scoped_type_identifier: qualified,
  generic_type: inner,
  field_access: access("object", "field"),
  method_invocation: (node, { read }) => {
    const [owner, name] = [node.childForFieldName("object"), fieldText(node, "name")];
    const callee: Expression = owner
      ? { kind: "access", of: read(owner), name }
      : reference([name]);
    return {
      kind: "call",
      callee,
      args: childrenOf(node.childForFieldName("arguments")).map(read),
    };
  },
  object_creation_expression: (node, { read }) => ({
    kind: "call",
    callee: read(node.childForFieldName("type")),
    args: childrenOf(node.childForFieldName("arguments")).map(read),
  }),
  annotation,
  marker_annotation: annotation,
  binary_expression: binary({ "/": "div" }),
  unary_expression: unary,
  ternary_expression: applying("?:"),
  cast_expression: (node, { read }) => {
    const value = read(node.childForFieldName("value"));
    return /^(double|float)$/.test(fieldText(node, "type")) ? operation("float", [value]) : value;
  },
  array_creation_expression: field("value"),
  array_initializer: list,
  element_value_array_initializer: list,
  parenthesized_expression: inner,
  lambda_expression: unread,
};
