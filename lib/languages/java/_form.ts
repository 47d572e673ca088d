/**
 * The canonical form of Java. It ignores the order of modifiers, unused imports, `"a" + "b"` for
 * `"ab"`, a text block's indentation and braces round a single statement.
 */

import type { NormalForm } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import {
  chainLeft,
  each,
  freeOrder,
  type Mobility,
  unbraceBodies,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { forEachNode, stringToken, stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import { indentOf } from "../../text/lines.ts";

const NUMBERS = [
  "decimal_integer_literal",
  "hex_integer_literal",
  "octal_integer_literal",
  "binary_integer_literal",
  "decimal_floating_point_literal",
  "hex_floating_point_literal",
];
const BRANCHES = [
  "if_statement",
  "for_statement",
  "enhanced_for_statement",
  "while_statement",
  "do_statement",
];
const BODIES = ["class_body", "interface_body", "annotation_type_body", "enum_body_declarations"];

/** Undoes what google-java-format does. */
export const form: NormalForm = {
  noise: ["line_comment", "block_comment", ";"],
  atoms: ["string_literal"],
  punctuated: ["for_statement"],
  rewrites: {
    string_literal: string,
    ...each(NUMBERS, canonicalNumber),
    parenthesized_expression: unwrap,
    inferred_parameters: unwrap,
    binary_expression: (node) => joinStrings(chainLeft(node)),
    modifiers: (node) => freeOrder(node, () => ({})),
    enum_body: (node) => node.without(","),
    ...each(["constructor_declaration", "compact_constructor_declaration"], withoutClassName),
    ...each(BRANCHES, (node) => unbraceBodies(node, "block")),
    ...each(BODIES, (node) => freeOrder(node, memberMobility)),
    program: (node) => freeOrder(markUnusedImports(node), () => ({})),
  },
};

function string(node: Syntax): Syntax {
  const isBlock = node.text.startsWith('"""');
  return stringToken(unescape(isBlock ? textBlock(node.text) : node.text.slice(1, -1)), node);
}

/** The compiler strips the indentation that all lines and the closing quotes share. */
function textBlock(text: string): string {
  const lines = text.slice(text.indexOf("\n") + 1, -3).split("\n");
  const indent = lines.filter((line, index) => line.trim() !== "" || index === lines.length - 1)
    .reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  return lines.map((line) => line.slice(indent).trimEnd()).join("\n");
}

/** A long string is rewrapped as `"a" + "b"`. */
function joinStrings(chain: Syntax): Syntax {
  const { children } = chain;
  const [left, operator, right] = children.slice(-3);
  const tail = stringValue(right);
  if (operator?.text !== "+" || left.type !== "string" || tail === undefined) return chain;
  left.text += tail;
  left.end = right.end;
  children.length -= 2;
  return children.length === 1 ? left : chain;
}

/** So that a class's body stays the same when the class is renamed. */
function withoutClassName(constructor: Syntax): Syntax {
  const name = constructor.get("name");
  if (name) name.text = "<init>";
  return constructor;
}

/** Instance fields keep their order, from which Lombok and serializers make constructors and output. */
function memberMobility(node: Syntax): Mobility | undefined {
  if (node.type === "field_declaration") return node.find("modifiers")?.find("static") && {};
  return node.type.endsWith("_declaration") ? {} : undefined;
}

/** The formatter deletes them, and they never had an effect. */
function markUnusedImports(program: Syntax): Syntax {
  const unused = new Map<string | undefined, Syntax>();
  for (const node of program.filter("import_declaration")) {
    if (!node.find("asterisk")) unused.set(node.find("scoped_identifier")?.get("name")?.text, node);
  }
  for (const child of program.children) {
    if (child.type !== "import_declaration") forEachNode(child, ({ text }) => unused.delete(text));
  }
  for (const node of unused.values()) node.type = "unused_import";
  return program;
}
