/** Protocol Buffers: services, messages and enums, with the usual options that validate them. */

import protobuf from "protobufjs";
import { speaksOfAccess } from "../../../../lib/changes/vocabulary.ts";
import { isMapping } from "../../../../lib/mapping.ts";
import { blanked, lineFinder } from "../../../../lib/text/lines.ts";
import { type Contract, emptyContract, type Field, type Flow, type Shape } from "./contract.ts";
import { type FileLine, parseFile, type Reader, type Scalar } from "./format.ts";

type Declared = protobuf.ReflectionObject;

const COMMENT_OR_STRING = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g;
const DECLARATION = /\b(?:message|enum|service|rpc)\s+(\w+)|\b(\w+)\s*=\s*\d|[{}]/g;
const HTTP_RULE = /^\(google\.api\.http\)\.(get|put|post|patch|delete)$/;

export const readProtobuf: Reader<Contract> = ([path], tree) =>
  parseFile({ tree, path }, (text) => {
    const { root } = protobuf.parse(text, { keepCase: true });
    const lines = declarationLines(text);
    const placeOf = (it: Declared): FileLine => ({ path, line: lines.get(nameOf(it)) ?? 1 });
    const contract = emptyContract();
    for (const it of declaredIn(root)) {
      if (it instanceof protobuf.Service) {
        for (const method of it.methodsArray) {
          contract.operations.set(nameOf(method), { ...placeOf(method), ...operationOf(method) });
        }
      } else if (it instanceof protobuf.Type) {
        const fields = new Map(
          it.fieldsArray.map((field) => [field.name, { ...placeOf(field), ...fieldOf(field) }]),
        );
        const shape = { type: "object", fields };
        contract.types.set(nameOf(it), { ...placeOf(it), shape, flows: flowsOf(it.name) });
      } else if (it instanceof protobuf.Enum) {
        const members = new Map(Object.entries(it.values).map(([it, number]) => [it, { number }]));
        contract.types.set(nameOf(it), { ...placeOf(it), shape: { members }, flows: flowsOf("") });
      }
    }
    return contract;
  });

function declaredIn(parent: Declared): Declared[] {
  const nested = parent instanceof protobuf.Namespace ? parent.nestedArray : [];
  return nested.flatMap((it) => [it, ...declaredIn(it)]);
}

/** Without the package, which is no part of a message on the wire. */
function nameOf({ name, parent }: Declared): string {
  const isNested = parent instanceof protobuf.Type || parent instanceof protobuf.Service;
  return isNested ? `${nameOf(parent)}.${name}` : name;
}

/** Other files may use a message either way, unless its name says how. */
function flowsOf(name: string): Flow[] {
  if (name.endsWith("Request")) return ["request"];
  return /(Response|Reply)$/.test(name) ? ["response"] : ["request", "response"];
}

function shapeOf(type: string, from: Declared): Shape {
  if (Object.hasOwn(protobuf.types.basic, type)) return { type };
  const known = from.parent?.lookup(type, [protobuf.Type, protobuf.Enum]);
  return { ref: known ? nameOf(known) : type.replace(/^\.?([a-z]\w*\.)+/, "") };
}

function operationOf(method: protobuf.Method): Omit<Field, keyof FileLine> {
  const options = optionsOf(method);
  const limits: Record<string, Scalar> = {};
  if (method.requestStream) limits["streamed request"] = true;
  if (method.responseStream) limits["streamed response"] = true;
  for (const [name, value] of options) {
    const verb = HTTP_RULE.exec(name)?.[1];
    if (verb) limits.route = `${verb.toUpperCase()} ${value}`;
  }
  return {
    accepts: shapeOf(method.requestType, method),
    shape: { ...shapeOf(method.responseType, method), limits },
    guard: options.filter(([name]) => speaksOfAccess(name) && !/openapi|signature/.test(name))
      .map(([name, value]) => `${name} = ${value}`).sort().join(" and "),
  };
}

function fieldOf(field: protobuf.Field): Omit<Field, keyof FileLine> {
  const options = optionsOf(field);
  const behaviours = options.filter(([name]) => name.endsWith("field_behavior)")).map((it) =>
    it[1]
  );
  const { required, ...limits } = Object.fromEntries(
    options.filter(([name]) => /validat|^(default|json_name)$/.test(name))
      .map(([name, value]) => [name.split(".").at(-1)!, value]),
  );
  if (behaviours.includes("IMMUTABLE")) limits.immutable = true;
  const value = shapeOf(field.type, field);
  const shape = field.map || field.repeated
    ? { type: field.map ? "map" : "list", items: value }
    : value;
  return {
    shape: { ...shape, limits },
    number: field.id,
    isRequired: (field as { rule?: string }).rule === "required" || required === true ||
      behaviours.includes("REQUIRED"),
    only: behaviours.includes("OUTPUT_ONLY")
      ? "response"
      : behaviours.includes("INPUT_ONLY")
      ? "request"
      : undefined,
  };
}

/** Each option's values under their dotted names. An option may be given more than once. */
function optionsOf({ parsedOptions }: Declared): [string, Scalar][] {
  const flatten = (name: string, value: unknown): [string, Scalar][] =>
    isMapping(value)
      ? Object.entries(value).flatMap(([key, it]) => flatten(name ? `${name}.${key}` : key, it))
      : Array.isArray(value)
      ? value.flatMap((it) => flatten(name, it))
      : [[name, value as Scalar]];
  return flatten("", parsedOptions ?? []);
}

/** The library keeps no positions. */
function declarationLines(text: string): Map<string, number> {
  const code = text.replace(COMMENT_OR_STRING, blanked);
  const lineAt = lineFinder(code);
  const lines = new Map<string, number>();
  const scopes: (string | undefined)[] = [];
  let opening: string | undefined;
  for (const { 0: token, 1: block, 2: field, index } of code.matchAll(DECLARATION)) {
    if (token === "{") scopes.push(opening);
    else if (token === "}") scopes.pop();
    else lines.set([...scopes, block ?? field].filter(Boolean).join("."), lineAt(index));
    opening = block;
  }
  return lines;
}
