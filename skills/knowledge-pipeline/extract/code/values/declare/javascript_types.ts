/** The classes, enums and literal types of JavaScript and TypeScript. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, operation, reference, UNREAD } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";

const LITERAL_IN_UNION = /["'\d]\s*\||\|\s*["'\d]/;
const UNION_OF_NAMES = /=[\s|]*[\w.]+\s*\|/;

/** A class with those of its fields that have a value, a decorator or a literal type. */
export function declareClass(node: SyntaxNode, reader: Reader): Declaration {
  const heritage = node.namedChildren.find((child) => child.type === "class_heritage");
  const clause = heritage?.firstNamedChild;
  const base = clause?.type === "extends_clause" ? clause.firstNamedChild : clause;
  return {
    kind: "class",
    name: fieldText(node, "name"),
    line: lineOf(node),
    bases: base && base.type !== "implements_clause" ? [reader.read(base)] : undefined,
    members: node.childForFieldName("body")?.namedChildren
      .filter((member) => member.type.endsWith("field_definition"))
      .flatMap((member) => declareField(member, reader)),
  };
}

function declareField(node: SyntaxNode, reader: Reader): Declaration[] {
  const name = node.childForFieldName("name") ?? node.childForFieldName("property");
  if (!name) return [];
  const written = node.childForFieldName("value");
  const value = written ? reader.read(written) : undefined;
  const marks = node.childrenForFieldName("decorator").map(reader.read);
  const type = fieldText(node, "type").replace(/^:|\s/g, "");
  if (value === UNREAD) return [];
  if (value === undefined && marks.length === 0) return [];
  const { text } = reader.file;
  return [{
    kind: "value",
    name: name.text.replace(/^["']|["']$/g, ""),
    line: lineOf(name),
    value,
    type: type || undefined,
    marks: marks.length > 0 ? marks : undefined,
    constant: /\b(readonly|static)\s+$/.test(text.slice(node.startIndex, name.startIndex)),
    optional: /^\s*\?/.test(text.slice(name.endIndex, node.endIndex)) || undefined,
  }];
}

/** An enum, with the values that its members take by counting. */
export function declareEnum(node: SyntaxNode, { read }: Reader): Declaration {
  let next: Expression = 0;
  const members = childrenOf(node.childForFieldName("body")).map((member): Declaration => {
    const written = member.childForFieldName("value");
    const name = String(read(member.childForFieldName("name") ?? member));
    const value = written ? read(written) : next;
    next = typeof value === "number" ? value + 1 : operation("+", [reference([name]), 1]);
    return { kind: "value", name, line: lineOf(member), value };
  });
  return { kind: "enum", name: fieldText(node, "name"), line: lineOf(node), members };
}

/** An alias of a union, or the properties of an object type that are unions of literals. */
export function declareType(node: SyntaxNode, reader: Reader): Declaration[] {
  const text = node.text;
  if (!LITERAL_IN_UNION.test(text) && !UNION_OF_NAMES.test(text)) return [];
  const body = node.childForFieldName("value") ?? node.childForFieldName("body");
  const head = { name: fieldText(node, "name"), line: lineOf(node) };
  if (body?.type === "union_type") return [{ kind: "type", ...head, value: reader.read(body) }];
  const members = childrenOf(body).flatMap((member): Declaration[] => {
    if (member.type !== "property_signature" || !LITERAL_IN_UNION.test(member.text)) return [];
    const name = fieldText(member, "name").replace(/^["']|["']$/g, "");
    const value = reader.read(member.childForFieldName("type"));
    return [{ kind: "type", name, line: lineOf(member), value }];
  });
  return members.length > 0 ? [{ kind: "class", ...head, members }] : [];
}
