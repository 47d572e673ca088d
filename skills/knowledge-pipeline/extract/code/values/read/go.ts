/** Expressions of Go. */
import { operation, UNREAD } from "../expression.ts";
import { decodeNumber, decodeString } from "./literals.ts";
import {
  access,
  applying,
  binary,
  childrenOf,
  field,
  inner,
  lineOf,
  name,
  type Rule,
  type Rules,
  unread,
} from "./reader.ts";

/** Commands and metrics are large, and hold help text where other structs hold settings. */
const WIRING = /^(cobra|cli|prometheus|template)\./;

const string: Rule = (node) => decodeString(node.text, "go");
const number: Rule = (node) => decodeNumber(node.text, "go");

const elements: Rule = (node, { read }) => {
  const children = childrenOf(node);
  if (children[0]?.type !== "keyed_element") return { kind: "list", items: children.map(read) };
  // A bare key is a field in a struct, but a constant in a map.
  const isMap = node.previousNamedSibling?.type === "map_type";
  const entries = children.map((child) => {
    const [key, value] = childrenOf(child);
    const isField = !isMap && /^[A-Za-z_]\w*$/.test(key?.text ?? "");
    return { key: isField ? key.text : read(key), value: read(value), line: lineOf(child) };
  });
  return { kind: "table", entries };
};

/** The rules for Go. */
export const GO_RULES: Rules = {
  interpreted_string_literal: string,
  raw_string_literal: string,
  rune_literal: string,
  int_literal: number,
  float_literal: number,
  true: () => true,
  false: () => false,
  nil: () => null,
  iota: name,
  identifier: name,
  type_identifier: name,
  package_identifier: name,
  selector_expression: access("operand", "field"),
  qualified_type: access("package", "name"),
  call_expression: (node, { read }) => ({
    kind: "call",
    callee: read(node.childForFieldName("function")),
    args: childrenOf(node.childForFieldName("arguments")).map(read),
  }),
  type_conversion_expression: field("operand"),
  binary_expression: binary({ "/": "div" }),
  unary_expression: (node, { read }) => {
    const operand = read(node.childForFieldName("operand"));
    return node.text[0] === "&" ? operand : operation(node.text[0], [operand]);
  },
  index_expression: applying("[]"),
  composite_literal: (node, { read }) =>
    WIRING.test(node.text) ? UNREAD : read(node.childForFieldName("body")),
  literal_value: elements,
  literal_element: inner,
  parenthesized_expression: inner,
  pointer_type: inner,
  func_literal: unread,
};
