/**
 * The canonical form of Python.
 *
 * It ignores docstrings, how a string is split, parentheses round tuples and `with` items, and
 * those of `class A()`. The order of a class's fields counts.
 */
import type { NormalForm } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import {
  chainBoth,
  chainLeft,
  each,
  freeOrder,
  type Mobility,
  reaches,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { group, stringToken, stringValue, type Syntax, token } from "../../syntax/tree/syntax.ts";

const TUPLES = ["tuple", "expression_list", "pattern_list", "tuple_pattern"];
const EFFECTS = new Set(["call", "await"]);
const DEFERRED = new Set(["lambda"]);

/** Undoes what black, ruff and isort do. */
export const form: NormalForm = {
  noise: ["comment", "line_continuation", ";"],
  atoms: ["string_content"],
  punctuated: [...TUPLES, "subscript", "type_parameter", "expression_statement", "case_clause"],
  rewrites: {
    string,
    concatenated_string: concatenatedString,
    ...each(["integer", "float"], canonicalNumber),
    parenthesized_expression: unwrap,
    ...each(TUPLES, tuple),
    ...each(["subscript", "type_parameter"], keepSingleComma),
    binary_operator: (node) => node.children[1]?.text === "|" ? chainBoth(node) : chainLeft(node),
    boolean_operator: chainBoth,
    // An annotation is parsed by other rules than the same text in parentheses.
    type: (node) => node.children.length === 1 ? node.children[0] : node,
    union_type: (node) => chainBoth(group("binary_operator", node.children)),
    generic_type: ({ children: [name, ...rest] }) =>
      group("subscript", [name, ...rest.flatMap((list) => list.children)]),
    with_clause: (node) => node.without("(", ")"),
    call: withArgumentList,
    expression_statement: expressionStatement,
    case_clause: caseClause,
    class_definition: classDefinition,
    module: (node) => freeOrder(node, (child) => mobilityOf(child, { inClass: false })),
    block: (node) => node.children.some(isImport) ? freeOrder(node, importMobility) : node,
  },
};

/** One form for `a, b` and `(a, b,)`. Only its comma makes `(a,)` a tuple. */
function tuple(node: Syntax): Syntax {
  const items = node.children.filter(({ type }) => type !== "(" && type !== ")" && type !== ",");
  if (items.length === 1 && !node.find(",")) return items[0];
  return group("tuple", [token("(", node), ...items, token(",)", node)]);
}

/** `a[b,]` indexes with a tuple, and `a[b]` does not. */
function keepSingleComma(node: Syntax): Syntax {
  if (node.children.at(-2)?.type === "," && node.filter(",").length > 1) {
    node.children.splice(-2, 1);
  }
  return node;
}

/** `f(x for x in y)` is `f((x for x in y))`. */
function withArgumentList(call: Syntax): Syntax {
  const [callee, only] = call.children;
  if (only?.type !== "generator_expression") return call;
  return call.adopt([callee, group("argument_list", [token("(", only), only, token(")", only)])]);
}

/** A string that stands alone is documentation, wherever it is. */
function expressionStatement(node: Syntax): Syntax | undefined {
  if (node.children.length === 1 && node.children[0].type === "string") return undefined;
  return node.find(",") ? group(node.type, [tuple(node)]) : node;
}

/** `case a, b:` is `case (a, b):`. */
function caseClause(node: Syntax): Syntax {
  if (!node.find(",")) return node;
  const patterns = tuple(group("tuple", node.filter("case_pattern", ",")));
  const [keyword, ...rest] = node.without("case_pattern", ",").children;
  return node.adopt([keyword, patterns, ...rest]);
}

function classDefinition(node: Syntax): Syntax {
  const body = node.get("body");
  if (body) freeOrder(body, (child) => mobilityOf(child, { inClass: true }));
  return node.get("superclasses")?.children.length === 2 ? node.without("argument_list") : node;
}

function isImport(node: Syntax): boolean {
  return node.type.includes("import_");
}

function importMobility(node: Syntax): Mobility | undefined {
  return isImport(node) ? {} : undefined;
}

/** A class's fields keep their order, which dataclasses and enums give a meaning. */
function mobilityOf(node: Syntax, { inClass }: { inClass: boolean }): Mobility | undefined {
  const definition = node.get("definition") ?? node;
  if (definition.type.endsWith("_definition")) return { key: definition.get("name")?.text };
  if (node.type === "type_alias_statement" || isImport(node)) return {};
  const target = inClass ? undefined : node.find("assignment")?.get("left");
  if (target?.type !== "identifier") return undefined;
  return { key: target.text, runs: reaches(node, EFFECTS, DEFERRED) };
}

/** A string by its value; an f-string as its texts and replacement fields in turn. */
function string(node: Syntax, source: string): Syntax {
  const opener = node.children[0];
  const prefix = opener.text.replace(/["']/g, "").toLowerCase();
  const isFormatted = /[ft]/.test(prefix);
  const textOf = (start: number, end: number): Syntax => {
    const raw = source.slice(start, end);
    const value = prefix.includes("r") ? raw : unescape(raw);
    return stringToken(isFormatted ? value.replace(/([{}])\1/g, "$1") : value, node);
  };

  const parts = /[bt]/.test(prefix) ? [token(prefix.replace("r", ""), node, "prefix")] : [];
  let position = opener.end;
  for (const field of node.filter("interpolation")) {
    parts.push(textOf(position, field.start), replacementField(field, source));
    position = field.end;
  }
  // In a raw string the closing token may take backslashes with it, so go by the opening quotes.
  parts.push(textOf(position, node.end - (opener.text.length - prefix.length)));
  return joined(parts);
}

/** `"a" "b"` is `"ab"`. */
function concatenatedString(node: Syntax): Syntax {
  return joined(node.children.flatMap((part) => part.type === "composed" ? part.children : part));
}

/** The grammar makes no node of a format's plain text, and `{x = }` prints its own spaces. */
function replacementField(field: Syntax, source: string): Syntax {
  const format = field.find("format_specifier");
  const end = field.end - 1;
  if (field.find("=")) field.children.push(token(source.slice(field.start, end), field));
  else if (format) {
    const text = source.slice(format.start, end).replace(/\{[^{}]*\}/g, "{}");
    field.children.push(token(text, field));
  }
  return field;
}

function joined(parts: Syntax[]): Syntax {
  const merged: Syntax[] = [];
  for (const part of parts) {
    if (part.type === "prefix" && merged.length > 0) continue;
    const [previous, value] = [merged.at(-1), stringValue(part)];
    if (previous?.type === "string" && value !== undefined) {
      previous.text += value;
      previous.end = part.end;
    } else merged.push(part);
  }
  return merged.length === 1 ? merged[0] : group("composed", merged);
}
