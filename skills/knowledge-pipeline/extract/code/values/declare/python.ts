/** The declarations of a Python file. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, is, operation } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { localsAt, nodesMatching } from "./locals.ts";

const LOCAL_CONSTANT = /(?<=^[ \t]{1,40})[A-Z][A-Z\d_]{2,}[ \t]*[:=]/gm;
const BRANCH = /^(block|(if|try|with)_statement|(elif|else|except|finally)_clause)$/;
const VALIDATOR = /^@\s*(\w+\.)?(field_validator|validator|model_validator|root_validator)\b/m;

/** Lists them. */
export function declarePython(reader: Reader): Declaration[] {
  const locals = [...nodesMatching(reader.file, LOCAL_CONSTANT)].flatMap((node) =>
    node.type === "assignment" ? localsAt(node, () => declareAssignment(node, reader)) : []
  );
  return [...declareAll(reader.file.root, reader), ...locals];
}

function declareAll(parent: SyntaxNode | null, reader: Reader): Declaration[] {
  return parent?.namedChildren.flatMap((node) => declare(node, reader)) ?? [];
}

function declare(node: SyntaxNode, reader: Reader): Declaration[] {
  const type = node.type;
  switch (type) {
    case "expression_statement":
      return declareAll(node, reader);
    case "assignment":
    case "augmented_assignment":
      return declareAssignment(node, reader);
    case "type_alias_statement": {
      const value = reader.read(node.childForFieldName("right"));
      return [{ kind: "value", name: fieldText(node, "left"), line: lineOf(node), value }];
    }
    case "class_definition":
      return [declareClass(node, reader)];
    case "decorated_definition":
      return declareDecorated(node, reader);
    default:
      return BRANCH.test(type) && !/^if\s*\(?__name__/.test(node.text)
        ? declareAll(node, reader)
        : [];
  }
}

function declareAssignment(node: SyntaxNode, reader: Reader): Declaration[] {
  const left = node.childForFieldName("left");
  if (!left || left.text.startsWith("__")) return [];
  let right = node.childForFieldName("right");
  const chained = right?.type === "assignment" ? declareAssignment(right, reader) : [];
  while (right?.type === "assignment") right = right.childForFieldName("right");
  const line = lineOf(node);
  if (left.type === "identifier") {
    const type = node.childForFieldName("type");
    const written = right ? reader.read(right) : undefined;
    const value = node.type === "assignment"
      ? written
      : operation(fieldText(node, "operator"), [written ?? null]);
    const annotation = type ? reader.read(type) : undefined;
    return [{ kind: "value", name: left.text, line, value, annotation }, ...chained];
  }
  if (!left.type.includes("pattern")) return [];
  const values = reader.read(right);
  return childrenOf(left).map((target, index) => {
    const value = is(values, "list") ? values.items[index] : operation("[]", [values, index]);
    return { kind: "value", name: target.text, line, value };
  });
}

function declareClass(node: SyntaxNode, reader: Reader): Declaration {
  const bases: Expression[] = childrenOf(node.childForFieldName("superclasses"))
    .filter((base) => base.type !== "keyword_argument").map(reader.read);
  const members = declareAll(node.childForFieldName("body"), reader);
  return { kind: "class", name: fieldText(node, "name"), line: lineOf(node), bases, members };
}

function declareDecorated(node: SyntaxNode, reader: Reader): Declaration[] {
  const definition = node.childForFieldName("definition");
  if (!definition) return [];
  const marks = (): Expression[] => childrenOf(node).slice(0, -1).map(reader.read);
  if (definition.type === "class_definition") {
    return [{ ...declareClass(definition, reader), marks: marks() }];
  }
  const decorators = reader.file.text.slice(node.startIndex, definition.startIndex);
  if (!VALIDATOR.test(decorators.replace(/^[ \t]+/gm, ""))) return [];
  const statements = childrenOf(definition.childForFieldName("body"))
    .filter((statement) => !/^r?["']/.test(statement.text));
  const value = operation("tokens", statements.map(reader.code));
  const name = fieldText(definition, "name");
  return [{ kind: "function", name, line: lineOf(definition), value, marks: marks() }];
}
