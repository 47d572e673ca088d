/** Finds the schemas that are no top-level declaration: those in functions and in arguments. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { surroundingsOf } from "../../values/declare/locals.ts";
import { lastName } from "../../values/expression.ts";
import type { Declaration } from "../../values/notes.ts";
import { readerOf } from "../../values/read.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../../values/read/reader.ts";
import { schemaAliases } from "../../values/schema_names.ts";

const LIBRARY = /zod|yup|joi|celebrate/i;
const USUAL_NAMES = "z|zod|[yY]up|[jJ]oi";
const CHAIN_START = chainStart(USUAL_NAMES, "object");
const PART_OF_VALUE = /^(pair|object|spread_element|(parenthesized|as|satisfies)_expression)$/;
const TAKES_SCHEMAS =
  /\.\s*(extend|merge|shape|keys|concat|append|and|or|pipe)$|[rR]egistry\s*\.\s*register(Parameter)?$/;
const USES_SCHEMA = /^((safe)?[pP]arse|validate|isValid|cast)/;
const HTTP_METHOD = /^(get|post|put|patch|delete)$/;

function chainStart(libraries: string, functions: string): RegExp {
  const method = String.raw`(?:${libraries})\s*\.\s*(?:coerce\s*\.\s*)?\w+`;
  return new RegExp(String.raw`(?<![\w$.])(?:${method}|${functions})\s*\(`, "g");
}

/** Each as a value, named after its variable, or else after the route or property it serves. */
export function inlineSchemas(file: ParsedFile): Declaration[] {
  if (!LIBRARY.test(file.text)) return [];
  const reader = readerOf(file);
  const declarations: Declaration[] = [];
  const aliases = schemaAliases(file).join("|");
  const start = aliases
    ? chainStart(`${USUAL_NAMES}|${aliases}`, `object|${aliases}`)
    : CHAIN_START;
  let readUpTo = 0;
  for (const { index, 0: text } of file.text.matchAll(start)) {
    const call = index >= readUpTo && file.root.namedDescendantForIndex(index, index + text.length);
    if (!call || call.type !== "call_expression") continue;
    const [node, parent] = widen(call);
    // The functions in a table are not read with it, and may hold schemas of their own.
    readUpTo = /=>|\)\s*\{/.test(node.text) && node.type === "object"
      ? call.endIndex
      : node.endIndex;
    const declaration = declare(node, parent, reader);
    if (declaration) declarations.push(declaration);
  }
  return [...new Map(declarations.map((it) => [JSON.stringify(it), it])).values()];
}

/** The whole expression that a call is part of, and what holds that. */
function widen(call: SyntaxNode): [SyntaxNode, SyntaxNode | null] {
  for (let node = call;;) {
    const parent = node.parent;
    const type = parent?.type ?? "";
    const outer = type === "arguments" ? parent?.parent : undefined;
    const isInside = PART_OF_VALUE.test(type) || type === "call_expression" ||
      (parent && type === "member_expression" && !USES_SCHEMA.test(fieldText(parent, "property")));
    if (outer && TAKES_SCHEMAS.test(fieldText(outer, "function"))) node = outer;
    else if (parent && isInside) node = parent;
    else return [node, parent];
  }
}

function declare(
  node: SyntaxNode,
  parent: SyntaxNode | null,
  reader: Reader,
): Declaration | undefined {
  const { scope, inFunction } = surroundingsOf(node);
  const isNamed = /declarator|field_definition/.test(parent?.type ?? "");
  if (
    !inFunction &&
    (isNamed || /^(export_statement|assignment_expression)$/.test(parent?.type ?? ""))
  ) {
    return undefined;
  }
  const value = reader.read(node);
  // A lone `z.string()` in an argument describes no field.
  if (!isNamed && !/[{]/.test(node.text)) return undefined;
  const names = [...scope.split(".").filter(Boolean), ...isNamed ? [] : purposeOf(node, reader)];
  const line = lineOf(node);
  const own: Declaration = { kind: "value", name: names.pop() ?? "schema", line, value };
  return names.length > 0 ? { kind: "function", name: names.join("."), line, members: [own] } : own;
}

/** `POST /users`, `createUser.input` or `params`, from the calls and properties around a schema. */
function purposeOf(schema: SyntaxNode, { read }: Reader): string[] {
  const names: string[] = [];
  for (
    let node = schema.parent;
    node && !/declarat|statement$/.test(node.type);
    node = node.parent
  ) {
    if (node.type === "pair") names.unshift(`${read(node.childForFieldName("key"))}`);
    if (node.type !== "arguments" || !node.parent) continue;
    const callee = node.parent.childForFieldName("function");
    const method = lastName(read(callee?.childForFieldName("property") ? null : callee)) ||
      (callee ? fieldText(callee, "property") : "");
    const [first] = childrenOf(node);
    const label = first?.type === "string" ? `${read(first)}` : undefined;
    if (label !== undefined && HTTP_METHOD.test(method)) {
      names.unshift(
        `${method.toUpperCase()} ${label}`,
      );
    } else if (label !== undefined) names.unshift(label);
    else if (/^(input|output|query|body|params)$/.test(method)) names.unshift(method);
  }
  return names.filter((name) => name !== "" && !name.startsWith("[object"));
}
