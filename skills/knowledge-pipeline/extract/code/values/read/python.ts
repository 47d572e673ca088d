/** Expressions and annotations of Python. */
import { type Call, type Expression, operation } from "../expression.ts";
import { decodeNumber, decodeString, unescape } from "./literals.ts";
import {
  access,
  applying,
  binary,
  childrenOf,
  fieldText,
  inner,
  lineOf,
  list,
  name,
  type Rule,
  type Rules,
  unary,
} from "./reader.ts";

const string: Rule = (node, { read, code, file }) => {
  const opening = /^(r?fr?)("""|'''|["'])/i.exec(node.text);
  if (!opening) return decodeString(node.text, "python");
  const parts: Expression[] = [];
  let from = node.startIndex + opening[0].length;
  const textUpTo = (end: number): string => {
    const text = file.text.slice(from, end).replace(/([{}])\1/g, "$1");
    return /r/i.test(opening[1]) ? text : unescape(text, "python");
  };
  for (const child of node.namedChildren) {
    if (child.type !== "interpolation") continue;
    const [value, ...format] = childrenOf(child);
    parts.push(textUpTo(child.startIndex), format.length > 0 ? code(child) : read(value));
    from = child.endIndex;
  }
  return operation("text", [...parts, textUpTo(node.endIndex - opening[2].length)]);
};

const call: Rule = (node, { read }) => {
  const result: Call = { kind: "call", callee: read(node.childForFieldName("function")), args: [] };
  const given = node.childForFieldName("arguments");
  for (const child of given?.type === "generator_expression" ? [given] : childrenOf(given)) {
    if (child.type !== "keyword_argument") result.args.push(read(child));
    else (result.named ??= []).push([fieldText(child, "name"), read(childrenOf(child).at(-1))]);
  }
  return result;
};

const dictionary: Rule = (node, { read }) => ({
  kind: "table",
  entries: childrenOf(node).map((child) => {
    const [first, second] = childrenOf(child).map(read);
    const line = lineOf(child);
    return child.type === "pair" ? { key: first, value: second, line } : { value: first, line };
  }),
});

const number: Rule = (node) => decodeNumber(node.text, "python");

/** The rules for Python. */
export const PYTHON_RULES: Rules = {
  string,
  concatenated_string: applying("text"),
  integer: number,
  float: number,
  true: () => true,
  false: () => false,
  none: () => null,
  ellipsis: name,
  identifier: name,
  attribute: access("object", "attribute"),
  call,
  dictionary,
  list,
  tuple: list,
  set: list,
  expression_list: list,
  subscript: applying("[]"),
  generic_type: (node, { read }) => {
    const [base, parameters] = childrenOf(node);
    return operation("[]", [base, ...childrenOf(parameters)].map(read));
  },
  member_type: (node, { read }) => {
    const [owner, member] = childrenOf(node);
    return { kind: "access", of: read(owner), name: member?.text ?? "" };
  },
  union_type: applying("|"),
  binary_operator: binary(),
  boolean_operator: binary({ or: "||", and: "&&" }),
  unary_operator: unary,
  not_operator: applying("!"),
  conditional_expression: (node, { read }) => {
    const [then, condition, otherwise] = childrenOf(node);
    return operation("?:", [condition, then, otherwise].map(read));
  },
  list_splat: applying("..."),
  dictionary_splat: applying("..."),
  lambda: (node, { read }) => ({
    kind: "lambda",
    parameters: childrenOf(node.childForFieldName("parameters")).map((it) => it.text),
    body: read(node.childForFieldName("body")),
  }),
  parenthesized_expression: inner,
  type: inner,
  decorator: inner,
};
