import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import type { CallStep, ClassStep, FunctionStep, Step, Variable } from "../notes.ts";
import { forTypes, type Reader, type Rule } from "./_reader.ts";
import {
  bind,
  childrenOf,
  either,
  fieldText,
  flatten,
  is,
  lineOf,
  member,
  sequence,
} from "./_steps.ts";

/** Room for a last statement with a comment after it. */
const END_OF_FUNCTION = 240;
/** Giving a response that is no refusal. */
const ANSWERS =
  /\b(?:res|response|reply|c)\s*\.(?:send|sendFile|json|render|html|end)\(|\.body\s*=/;

/** Declares the names of a pattern such as `{ a, b: [c] = [] }`. */
export function destructure(pattern: SyntaxNode | null, value: Step, reader: Reader): Step {
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return bind(pattern.text, value);
    case "assignment_pattern":
    case "object_assignment_pattern": {
      const withDefault = either([value, reader.field(pattern, "right")]);
      return destructure(pattern.childForFieldName("left"), withDefault, reader);
    }
    case "pair_pattern":
      return destructure(pattern.childForFieldName("value"), value, reader);
    case "object_pattern":
    case "array_pattern": {
      const isObject = pattern.type === "object_pattern";
      const whole = is(value, "call") ? `pattern ${pattern.startIndex}` : undefined;
      const source = whole ? reader.name(whole) : value;
      const parts = childrenOf(pattern).map((part, index) => {
        const key = isObject ? /^[\w$]*/.exec(part.text)?.[0] ?? null : String(index);
        return destructure(part, member(source, key), reader);
      });
      return sequence([whole ? bind(whole, value) : null, ...parts]);
    }
    default:
      return null;
  }
}

function variable(node: SyntaxNode, reader: Reader): Step {
  const name = node.childForFieldName("name");
  const value = reader.field(node, "value");
  if (name?.type !== "identifier") return value === null ? null : destructure(name, value, reader);
  if (is(value, "function")) value.name ??= name.text;
  if (!reader.wires) return bind(name.text, value);
  const type = reader.field(node, "type");
  // `const plugin: FastifyPluginAsync = async (server) => ...` says what `server` is.
  if (is(value, "function") && value.params?.[0] && is(type, "name") && /Plugin/.test(type.name)) {
    value.params[0].type ??= type;
  }
  return bind(name.text, value, is(value, "function") ? null : type);
}

/** A destructured parameter gets a name of its own, and steps in `prologue` that take it apart. */
function parameter(node: SyntaxNode, prologue: Step[], reader: Reader): Variable {
  const pattern = node.childForFieldName("pattern") ?? node.childForFieldName("left") ?? node;
  if (pattern.type === "rest_pattern") return { name: pattern.text.slice(3), rest: true };
  const name = pattern.type === "identifier" ? pattern.text : `pattern ${node.startIndex}`;
  if (pattern.type !== "identifier") prologue.push(destructure(pattern, reader.name(name), reader));
  if (/^(?:private|public|protected|readonly)\s/.test(node.text)) {
    const target = member(reader.name("this"), name);
    prologue.push({ kind: "assign", target, value: reader.name(name) });
  }
  const type = reader.field(node, "type");
  const value = reader.field(node, "value") ?? reader.field(node, "right");
  return { name, ...type && { type }, ...value !== null && { value } };
}

function endsInNext(node: SyntaxNode, { file }: Reader): boolean {
  const { endIndex } = node;
  const end = file.text.slice(Math.max(endIndex - END_OF_FUNCTION, 0), endIndex);
  if (!end.includes("next(")) return false;
  const code = node.text.replace(/(?<!:)\/\/.*/g, "");
  return /next\(\)\}?$/.test(code.replace(/[\s;]/g, "")) && !ANSWERS.test(code);
}

function routine(node: SyntaxNode, reader: Reader): FunctionStep | null {
  const needed = reader.needs(node);
  if (!needed && !reader.wires) return null;
  const name = fieldText(node, "name");
  const step: FunctionStep = { kind: "function", line: lineOf(node), ...name && { name } };
  if (endsInNext(node, reader)) step.endsInNext = true;
  if (!needed && name !== "constructor") return step;

  const prologue: Step[] = [];
  const single = node.childForFieldName("parameter");
  step.params = (single ? [single] : childrenOf(node.childForFieldName("parameters")))
    .map((child) => parameter(child, prologue, reader));
  const bodyNode = node.childForFieldName("body");
  const body = reader.step(bodyNode);
  const isBlock = bodyNode?.type === "statement_block";
  step.body = flatten([...prologue, isBlock ? body : { kind: "return", value: body }]);
  if (node.type !== "arrow_function") step.self = "this";
  return step;
}

/** The decorators that are calls, among some nodes. */
export function decorators(nodes: SyntaxNode[], reader: Reader): CallStep[] {
  // Documentation decorators are the longest part of most controllers.
  return nodes.filter((node) => node.type === "decorator" && !/^@Api[A-Z]/.test(node.text))
    .map((node) => reader.step(node.firstNamedChild)).filter((step) => is(step, "call"));
}

/** A getter is a field whose value is that of a call, with the instance's `this` in scope. */
function getter({ name = "", line, body }: FunctionStep): Variable {
  return {
    name,
    value: { kind: "call", callee: { kind: "function", line, body }, args: [], line },
  };
}

function namespace(node: SyntaxNode, reader: Reader): Step {
  const name = fieldText(node, "name") ?? "";
  const members = flatten(reader.children(node.childForFieldName("body")));
  return bind(name, { kind: "class", name, line: lineOf(node), members });
}

function classOf(node: SyntaxNode, reader: Reader): ClassStep | null {
  if (!reader.wires && !/\bstatic\s[^(\n]{1,80}=/.test(node.text)) return null;
  const children = childrenOf(node);
  const heritage = children.find((child) => child.type === "class_heritage")?.firstNamedChild;
  const base = reader.step(
    heritage?.type === "extends_clause" ? heritage.firstNamedChild : heritage,
  );
  const members: Step[] = [];
  const fields: Variable[] = [];
  let before: SyntaxNode[] = [];
  for (const child of childrenOf(node.childForFieldName("body"))) {
    if (child.type === "decorator") {
      before.push(child);
      continue;
    }
    if (child.type === "method_definition") {
      const method = routine(child, reader);
      const own = child.text.startsWith("@") ? childrenOf(child) : [];
      const annotations = method ? decorators([...before, ...own], reader) : [];
      if (method && annotations.length > 0) method.annotations = annotations;
      if (method?.name && /^(?:\w+ )?get\s+[\w#$]/.test(child.text)) fields.push(getter(method));
      else if (method?.name) members.push(bind(method.name, method));
    } else if (child.type.endsWith("field_definition")) {
      const name = fieldText(child, "name") ?? fieldText(child, "property") ?? "";
      const value = reader.field(child, "value");
      if (/^(?:\w+\s+)?static\s/.test(child.text)) members.push(bind(name, value));
      else fields.push({ name, value, type: reader.field(child, "type") });
    }
    before = [];
  }
  return {
    kind: "class",
    name: fieldText(node, "name") ?? "default",
    line: lineOf(node),
    bases: flatten([base]),
    members,
    fields,
    annotations: decorators(children, reader),
  };
}

function enumeration(node: SyntaxNode, reader: Reader): Step {
  const entries = childrenOf(node.childForFieldName("body"))
    .map((child): [Step, Step] => [reader.field(child, "name"), reader.field(child, "value")]);
  return bind(fieldText(node, "name") ?? "", { kind: "object", entries });
}

function declared(
  read: (node: SyntaxNode, reader: Reader) => FunctionStep | ClassStep | null,
): Rule {
  return (node, reader) => {
    const step = read(node, reader);
    return step?.name ? bind(step.name, step) : step;
  };
}

/** Variables, functions, classes and enums. */
export const declarationRules: Record<string, Rule> = {
  ...forTypes(
    "lexical_declaration variable_declaration",
    (node, reader) => sequence(reader.children(node)),
  ),
  ...forTypes("arrow_function function_expression function method_definition", routine),
  ...forTypes("class_declaration abstract_class_declaration", declared(classOf)),
  variable_declarator: variable,
  function_declaration: declared(routine),
  class: classOf,
  internal_module: namespace,
  enum_declaration: enumeration,
  nested_type_identifier: (node, reader) =>
    member(reader.field(node, "module"), fieldText(node, "name") ?? null),
};
