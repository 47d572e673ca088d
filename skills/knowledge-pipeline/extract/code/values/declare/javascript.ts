/** The declarations of a JavaScript or TypeScript file. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, is, lastName, reference, UNREAD } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { readFunction } from "../read/javascript.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { schemaAliases } from "../schema_names.ts";
import { declarePattern } from "./javascript_patterns.ts";
import { declareClass, declareEnum, declareType } from "./javascript_types.ts";
import { localsAt, nodesMatching } from "./locals.ts";

const LOCAL_CONSTANT = /\bconst(?:\s+|\s*[[{]\s*)[A-Z][A-Z\d_]{2,}\b/g;
const ASSIGNED_EXPORT = /^(?:module\s*\.\s*exports|exports)(?:\s*\.\s*([\w$]+))?\s*=(?!=)/;
/** A function that is one schema expression, such as `(max) => z.string().max(max)`. */
const SCHEMA_FACTORY = /^[^{]{0,300}?(=>|\{\s*return)[\s(]*(z|[yY]up|[jJ]oi)\s*\./;

const NAMED_CHECK = /\.\s*(?:refine|superRefine|custom)\(\s*([\w$]+)\s*[,)]/g;

/** Lists them. */
export function declareJavascript(reader: Reader): Declaration[] {
  const locals = [...nodesMatching(reader.file, LOCAL_CONSTANT)].flatMap((node) =>
    node.type === "lexical_declaration" && !/^(program|export_st)/.test(node.parent?.type ?? "")
      ? localsAt(node, () => declare(node, reader))
      : []
  );
  return [...declareAll(reader.file.root, reader), ...locals];
}

function declareAll(parent: SyntaxNode | null, reader: Reader): Declaration[] {
  return parent?.namedChildren.flatMap((node) => declare(node, reader)) ?? [];
}

function declare(node: SyntaxNode, reader: Reader): Declaration[] {
  switch (node.type) {
    case "export_statement":
      return declareExport(node, reader);
    case "lexical_declaration":
    case "variable_declaration": {
      const constant = reader.file.text.startsWith("const", node.startIndex);
      return childrenOf(node).flatMap((it) => declareVariable(it, constant, reader));
    }
    case "function_declaration":
      return declareValue(fieldText(node, "name"), node, reader);
    case "class_declaration":
    case "abstract_class_declaration":
      return [declareClass(node, reader)];
    case "enum_declaration":
      return [declareEnum(node, reader)];
    case "type_alias_declaration":
    case "interface_declaration":
      return declareType(node, reader);
    case "ambient_declaration":
      return declareAll(node, reader);
    case "internal_module": {
      const members = declareAll(node.childForFieldName("body"), reader);
      return [{ kind: "class", name: fieldText(node, "name"), line: lineOf(node), members }];
    }
    case "expression_statement": {
      const text = node.text;
      if (text.startsWith("namespace")) return declareAll(node, reader);
      const target = ASSIGNED_EXPORT.exec(text);
      let value = target && node.firstNamedChild;
      while (value?.type === "assignment_expression") value = value.childForFieldName("right");
      return value ? declareValue(target?.[1] ?? "default", value, reader) : [];
    }
    default:
      return [];
  }
}

function declareExport(node: SyntaxNode, reader: Reader): Declaration[] {
  const line = lineOf(node);
  const alias = (name: string, local: string): Declaration => {
    return { kind: "value", name, line, value: reference([local]) };
  };
  const declaration = node.childForFieldName("declaration");
  if (declaration) {
    const declared = declare(declaration, reader);
    const isDefault = declared[0]?.kind === "class" && /\bexport\s+default\b/.test(node.text);
    return isDefault ? [...declared, alias("default", declared[0].name)] : declared;
  }
  const value = node.childForFieldName("value");
  if (value) return declareValue("default", value, reader);
  if (node.childForFieldName("source")) return [];
  return [...node.text.matchAll(/\b([\w$]+)\s+as\s+([\w$]+)/g)].map((it) => alias(it[2], it[1]));
}

function declareVariable(node: SyntaxNode, constant: boolean, reader: Reader): Declaration[] {
  const [target, value] = [node.childForFieldName("name"), node.childForFieldName("value")];
  if (!target || !value || /^require\s*\(/.test(value.text)) return [];
  if (target.type !== "identifier") {
    const isLiteral = /^([[{]|Object\s*\.\s*freeze)/.test(value.text);
    if (!isLiteral && target.type !== "object_pattern") return [];
    const parts = declarePattern(target, reader.read(value), reader);
    return isLiteral ? parts.map((part) => ({ ...part, constant })) : parts;
  }
  const type = fieldText(node, "type").replace(/^:|\s/g, "") || undefined;
  return declareValue(target.text, value, reader)
    .map((declaration) => ({ ...declaration, line: lineOf(node), constant, type }));
}

function declareValue(name: string, node: SyntaxNode, reader: Reader): Declaration[] {
  const value = node.type.includes("function")
    ? readFactory(name, node, reader)
    : reader.read(node);
  if (value === UNREAD) return [];
  const frozen = lastName(value) === "freeze" || /\bas\s+const\b/.test(node.text) || undefined;
  return [{ kind: "value", name, line: lineOf(node), value, frozen }];
}

/** Settings are often wrapped in a function, as in `export default () => ({ ... })`. */
function readFactory(name: string, node: SyntaxNode, reader: Reader): Expression {
  const isSettings = name === "default" && /config|settings/i.test(reader.file.path);
  if (!isSettings && !makesSchema(node, reader) && !isCheck(name, reader)) return UNREAD;
  const factory = readFunction(node, reader);
  return is(factory, "lambda") ? factory : { kind: "lambda", parameters: [], body: factory };
}

function makesSchema({ text }: SyntaxNode, { file }: Reader): boolean {
  if (SCHEMA_FACTORY.test(text)) return true;
  const aliases = schemaAliases(file);
  return aliases.length > 0 &&
    new RegExp(SCHEMA_FACTORY.source.replace("(z|", () => `(${aliases.join("|")}|`)).test(text);
}

/** A function that a schema may name as its check, here or from another file. */
function isCheck(name: string, { file }: Reader): boolean {
  if (/valid[^/]*(\/[^/]*)?$/i.test(file.path)) return true;
  return /zod|yup|joi/i.test(file.text) &&
    [...file.text.matchAll(NAMED_CHECK)].some(([, check]) => check === name);
}
