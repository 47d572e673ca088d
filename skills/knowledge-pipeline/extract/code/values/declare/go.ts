/** The declarations of a Go file. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, is, operation, reference, UNREAD } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { localsAt, nodesMatching } from "./locals.ts";

const VALIDATION_TAG = /\b(validate|binding|valid):\\?"/;
const USEFUL_TAG = /\b(validate|binding|valid|default|envDefault|env-default):\\?"/;
const LOCAL = /\bconst\b|\bstruct\s*\{/g;

/** Lists them. */
export function declareGo(reader: Reader): Declaration[] {
  const locals = [...nodesMatching(reader.file, LOCAL)].flatMap((node) => {
    if (node.type === "const_declaration") return localsAt(node, () => declare(node, reader));
    const holder = node.type === "struct_type" && VALIDATION_TAG.test(node.text) && holderOf(node);
    return holder ? localsAt(node, () => [declareStruct(holder, node, reader)]) : [];
  });
  return [...reader.file.root.namedChildren.flatMap((node) => declare(node, reader)), ...locals];
}

/** The name of the type or variable that a struct inside a function is written for. */
function holderOf(struct: SyntaxNode): string | undefined {
  for (let node = struct.parent; node && node.type !== "field_declaration"; node = node.parent) {
    const name = fieldText(node, "name") || fieldText(node, "left");
    if (name) return name;
  }
}

function declare(node: SyntaxNode, reader: Reader): Declaration[] {
  switch (node.type) {
    case "const_declaration":
      return declareConstants(node, reader);
    case "var_declaration":
    case "var_spec_list":
    case "type_declaration":
      return childrenOf(node).flatMap((child) => declare(child, reader));
    case "var_spec": {
      const values = childrenOf(node.childForFieldName("value")).map(reader.read);
      return namesOf(node).flatMap((name, index): Declaration[] => {
        const value = values[index] ?? UNREAD;
        return value === UNREAD ? [] : [{ kind: "value", name, line: lineOf(node), value }];
      });
    }
    case "type_spec": {
      const [name, type] = [fieldText(node, "name"), node.childForFieldName("type")];
      if (type?.type === "type_identifier") return [{ kind: "type", name, line: lineOf(node) }];
      const isUseful = type?.type === "struct_type" && USEFUL_TAG.test(type.text);
      return isUseful ? [declareStruct(name, type, reader)] : [];
    }
    default:
      return [];
  }
}

function namesOf(node: SyntaxNode): string[] {
  return node.childrenForFieldName("name").filter((it) => it.isNamed).map((it) => it.text);
}

/** A line without a value repeats the one before it, with the next `iota`. */
function declareConstants(block: SyntaxNode, { read }: Reader): Declaration[] {
  let values: Expression[] = [];
  let type: string | undefined;
  let counts = false;
  return childrenOf(block).flatMap((spec, iota) => {
    const written = spec.childForFieldName("value");
    if (written) {
      values = childrenOf(written).map(read);
      type = fieldText(spec, "type") || undefined;
      counts = /\biota\b/.test(written.text);
    }
    return namesOf(spec).map((name, index): Declaration => ({
      kind: "value",
      name,
      line: lineOf(spec),
      value: counts ? withIota(values[index], iota) : values[index],
      type,
      constant: true,
      counted: counts || undefined,
    })).filter(({ name }) => name !== "_");
  });
}

function withIota(value: Expression, iota: number): Expression {
  if (is(value, "name") && value.name === "iota") return iota;
  if (!is(value, "operation") && !is(value, "call")) return value;
  const args = value.args.map((argument) => withIota(argument, iota));
  return is(value, "call") ? { ...value, args } : operation(value.operator, args);
}

function declareStruct(name: string, struct: SyntaxNode, reader: Reader): Declaration {
  const bases: Expression[] = [];
  const members = childrenOf(childrenOf(struct)[0]).flatMap((field): Declaration[] => {
    const [names, type] = [namesOf(field), field.childForFieldName("type")];
    if (names.length === 0) bases.push(reader.read(type));
    if (!type || !USEFUL_TAG.test(field.text)) return [];
    const marks = tagsOf(reader.read(field.childForFieldName("tag")));
    const nested = type.text.includes("{") ? type.descendantsOfType("struct_type")[0] : undefined;
    const common = { line: lineOf(field), type: type.text.replace(/\{[^]*|\s/g, ""), marks };
    return names.map((name) => ({
      ...(nested ? declareStruct(name, nested, reader) : { kind: "value", name }),
      ...common,
    }));
  });
  return { kind: "class", name, line: lineOf(struct), bases, members };
}

function tagsOf(tag: Expression): Expression[] {
  if (typeof tag !== "string") return [];
  return [...tag.matchAll(/(?<![\w-])([\w-]+):"((?:[^"\\]|\\.)*)"/g)]
    .map(([, key, value]) => ({ kind: "call", callee: reference([key]), args: [value] }));
}
