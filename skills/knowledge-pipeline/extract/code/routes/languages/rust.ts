import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import type { CallStep, FunctionStep, Step, Variable } from "../notes.ts";
import { anyOf } from "./_patterns.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  either,
  fieldText,
  flatten,
  formatted,
  is,
  lineOf,
  member,
  scoped,
  sequence,
} from "./_steps.ts";

const ROUTE_ATTRIBUTE =
  /^#\[(?:\w+::)*(get|post|put|patch|delete|head|options|trace|connect|route)\s*\(/;
const WIRING = anyOf([
  /Router\b|ServiceConfig|HttpServer|App::new|\bScope\b|axum::serve/,
  /\b(?:scope|resource|routes|router|app)\(|\.(?:route|nest|service|configure)\(/,
]);
const WIRES = anyOf([WIRING, /#\[(?:\w+::)*(?:get|post|put|patch|delete|route|utoipa::path)\(/]);
const NEEDED_BODY = anyOf([WIRING, /fn main\(|\b(?:get|post|put|patch|delete)\(\w+\)\s*[.}]/], "g");

/** A path such as `a::b::<T>::c`, of which every segment but the last is a module or a type. */
function path(text: string, reader: Reader): Step {
  const segments = text.replace(/(?:::)?<[^]*>|\s|r#/g, "").split("::").filter(Boolean);
  const head = segments[0] === "Self" && reader.owner ? reader.owner : segments[0];
  if (head === undefined) return null;
  return segments.slice(1).reduce<Step>((of, name) => {
    if (is(of, "name") || is(of, "member")) of.module = true;
    return member(of, name);
  }, reader.name(head));
}

/** The arguments of a macro or attribute, which the grammar leaves as tokens. */
function tokenArguments(text: string, reader: Reader): Pick<CallStep, "args" | "named"> {
  const args: Step[] = [];
  const named: [string, Step][] = [];
  const inner = text.slice(text.indexOf("(") + 1, text.lastIndexOf(")"));
  for (const [argument] of inner.matchAll(/(?:"(?:[^"\\]|\\.)*"|[^,"])+/g)) {
    const [, key, value] = /^(?:(\w+)\s*=\s*)?&?([^]*)/.exec(argument.trim()) ?? [];
    const isPath = /^[\w:]+$/.test(value);
    const step = /^(?:r#*)?"/.test(value)
      ? decodeString(value, "rust")
      : isPath
      ? path(value, reader)
      : null;
    if (key) named.push([key, step]);
    else if (value) args.push(step);
  }
  return { args, named };
}

function macro(node: SyntaxNode, reader: Reader): Step {
  const name = fieldText(node, "macro")?.split("::").at(-1) ?? "";
  if (!/^(?:format(?:cp)?|concat(?:cp)?|routes|services)$/.test(name)) return null;
  const { args, named } = tokenArguments(node.text.replace("[", "(").replace(/\]$/, ")"), reader);
  if (name === "routes" || name === "services") return { kind: "list", items: args };
  if (name.startsWith("concat")) return { kind: "concat", parts: args };
  if (typeof args[0] !== "string") return null;
  const byName = new Map(named);
  return formatted(
    args[0],
    (key) => typeof key === "number" ? args[key + 1] ?? null : byName.get(key) ?? reader.name(key),
  );
}

function call(node: SyntaxNode, reader: Reader): Step {
  const callee = reader.field(node, "function");
  const list = node.childForFieldName("arguments");
  if (callee === null || !list) return null;
  return { kind: "call", callee, args: reader.children(list), line: lineOf(list) };
}

function parameter(node: SyntaxNode, reader: Reader): Variable {
  const name = (fieldText(node, "pattern") ?? node.text).replace(/^mut\s+/, "");
  return { name, type: reader.field(node, "type") };
}

function routine(node: SyntaxNode, reader: Reader): FunctionStep | null {
  const isClosure = node.type === "closure_expression";
  const needed = reader.needs(node);
  if (!needed && !reader.wires) return null;
  const name = fieldText(node, "name");
  const step: FunctionStep = { kind: "function", line: lineOf(node), ...name && { name } };
  if (!needed) return step;
  step.params = childrenOf(node.childForFieldName("parameters"))
    .filter((child) => child.type !== "self_parameter").map((child) => parameter(child, reader));
  step.body = [{ kind: "return", value: reader.field(node, "body") }];
  if (reader.owner && !isClosure) Object.assign(step, { self: "self", owner: reader.owner });
  return step;
}

/** Attributes stand before their item as siblings. */
function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let at = node.previousNamedSibling; at; at = at.previousNamedSibling) {
    if (at.type === "attribute_item") attributes.unshift(at);
    else if (!at.type.endsWith("comment")) break;
  }
  return attributes;
}

function functionItem(node: SyntaxNode, reader: Reader): Step {
  const step = routine(node, reader);
  if (!step) return null;
  const attributes = reader.wires ? attributesOf(node) : [];
  if (attributes.some(({ text }) => /^#\[(?:\w+::)*test\b|cfg\(test\)/.test(text))) return null;
  const annotations = attributes.flatMap((attribute): CallStep[] => {
    const { text } = attribute;
    const isDocumented = /^#\[utoipa::path\(/.test(text);
    if (!isDocumented && !ROUTE_ATTRIBUTE.test(text)) return [];
    const callee = path(text.slice(2, text.indexOf("(")), reader);
    return [{ kind: "call", callee, ...tokenArguments(text, reader), line: lineOf(attribute) }];
  });
  if (annotations.length > 0) step.annotations = annotations;
  return bind(reader.owner ? `${reader.owner}.${step.name}` : step.name ?? "", step);
}

function inlineModule(node: SyntaxNode, reader: Reader): Step {
  const body = node.childForFieldName("body");
  if (!body || attributesOf(node).some(({ text }) => /cfg\((?:all\()?test/.test(text))) return null;
  const name = fieldText(node, "name") ?? "";
  const members = flatten(reader.children(body));
  return bind(name, { kind: "class", name, line: lineOf(node), members });
}

function implementation(node: SyntaxNode, reader: Reader): Step {
  if (!reader.wires || !reader.needs(node)) return null;
  const owner = /^\w*/.exec(fieldText(node, "type") ?? "")?.[0];
  return reader.within(owner, () => sequence(reader.children(node.childForFieldName("body"))));
}

function structLiteral(node: SyntaxNode, reader: Reader): Step {
  const entries = childrenOf(node.childForFieldName("body")).map((field): [Step, Step] =>
    field.type === "field_initializer"
      ? [fieldText(field, "field") ?? null, reader.field(field, "value")]
      : [field.text, shared.first(field, reader)]
  );
  return { kind: "object", entries, type: reader.field(node, "name") };
}

function declaration(node: SyntaxNode, reader: Reader): Step {
  const pattern = node.childForFieldName("pattern") ?? node.childForFieldName("name");
  const name = pattern?.type === "tuple_pattern" ? childrenOf(pattern)[0]?.text : pattern?.text;
  const value = reader.field(node, "value");
  const first = pattern?.type === "tuple_pattern" && is(value, "list") ? value.items[0] : value;
  return bind(name?.replace(/^mut\s+/, "") ?? "", first ?? null);
}

function uses(node: SyntaxNode | null, prefix: string, reader: Reader): Step[] {
  if (!node) return [];
  if (node.type === "use_list") return childrenOf(node).flatMap((n) => uses(n, prefix, reader));
  if (node.type === "scoped_use_list") {
    return uses(node.childForFieldName("list"), `${prefix}${fieldText(node, "path")}::`, reader);
  }
  const [written, alias] = node.text.split(/\s+as\s+/);
  const full = `${prefix}${written}`.replace(/::self$/, "");
  if (full.endsWith("::*")) {
    reader.wildcards.push(full.slice(0, -3));
    return [];
  }
  return [bind(alias ?? full.split("::").at(-1) ?? "", path(full, reader))];
}

function useDeclaration(node: SyntaxNode, reader: Reader): Step {
  return sequence(uses(node.childForFieldName("argument"), "", reader));
}

/** Rust. */
export const rust: Grammar = {
  wires: ({ text }) => WIRES.test(text),
  offersValues: /\bpub[^=\n]{1,80}str\s*=\s*"[\w/{]|^pub(?:\(\w+\))? use /m,
  neededBody: NEEDED_BODY,
  imports: {
    use_declaration: (node, reader) => {
      const { text } = node;
      // A child module reaches its parent's imports through `use super::*`.
      const isNeeded = /^pub|\*|axum|actix/.test(text) || reader.usesAnyIn(text);
      return isNeeded && !/^use (?:std|core|serde)\b/.test(text)
        ? useDeclaration(node, reader)
        : null;
    },
  },
  rules: {
    ...forTypes(
      "identifier type_identifier self scoped_identifier scoped_type_identifier",
      (node, reader) => path(node.text, reader),
    ),
    ...forTypes(
      `expression_statement parenthesized_expression await_expression try_expression generic_type
       generic_function generic_type_with_turbofish else_clause async_block`,
      shared.first,
    ),
    ...forTypes("reference_expression reference_type unary_expression", shared.last),
    ...forTypes("string_literal raw_string_literal", (node) => decodeString(node.text, "rust")),
    ...forTypes("array_expression tuple_expression", shared.list),
    ...forTypes("let_declaration const_item static_item", declaration),
    field_expression: (node, reader) =>
      member(reader.field(node, "value"), fieldText(node, "field") ?? null),
    call_expression: call,
    macro_invocation: macro,
    struct_expression: structLiteral,
    assignment_expression: (node, reader) => ({
      kind: "assign",
      target: reader.field(node, "left"),
      value: reader.field(node, "right"),
    }),
    block: (node, reader) => scoped(reader.children(node)),
    if_expression: (node, reader) =>
      either([reader.field(node, "consequence"), reader.field(node, "alternative")], true),
    match_expression: (node, reader) =>
      either([
        reader.field(node, "value"),
        ...childrenOf(node.childForFieldName("body")).map((arm) => reader.field(arm, "value")),
      ], true),
    for_expression: (node, reader) => ({
      kind: "each",
      of: reader.field(node, "value"),
      item: fieldText(node, "pattern") ?? "",
      body: reader.field(node, "body"),
    }),
    return_expression: shared.return,
    closure_expression: routine,
    function_item: functionItem,
    mod_item: inlineModule,
    impl_item: implementation,
    struct_item: (node, reader) => {
      const name = fieldText(node, "name") ?? "";
      return reader.wires ? bind(name, { kind: "class", name, line: lineOf(node) }) : null;
    },
    use_declaration: useDeclaration,
  },
};
