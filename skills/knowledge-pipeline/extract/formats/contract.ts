/** What an API accepts and returns, whichever language describes it. */

import { concealScalar } from "../../../../lib/model/conceal.ts";
import type { FileLine, Scalar } from "./format.ts";

/** Which way a value travels. */
export type Flow = "request" | "response";

/** What a value may be. */
export interface Shape {
  /** The name of a type of the contract, which says whatever this shape does not. */
  ref?: string;
  /** `string`, `int64`, `object`, `list` and the like. */
  type?: string;
  items?: Shape;
  fields?: Map<string, Field>;
  /** The values of an enum, or the alternatives of a union. */
  members?: Map<string, { number?: number; shape?: Shape }>;
  /** Bounds, patterns and the default, under their names in JSON Schema where it has one. */
  limits?: Record<string, Scalar>;
}

/** A field, a parameter or an operation. */
export interface Field extends FileLine {
  /** Its value, or what it returns. */
  shape: Shape;
  /** Its arguments. */
  accepts?: Shape;
  isRequired?: boolean;
  /** Its number on the wire. */
  number?: number;
  /** Set where it travels only one way. */
  only?: Flow;
  /** What a caller needs in order to use it. */
  guard?: string;
  /** What it is called, where its key leaves something out. */
  label?: string;
}

/** A type with a name. */
export interface NamedType extends FileLine {
  shape: Shape;
  /** Set where it counts even if no operation of these files uses it. */
  flows?: Flow[];
}

export interface Contract {
  operations: Map<string, Field>;
  types: Map<string, NamedType>;
}

/** The key of a request's body among an operation's arguments. */
export const BODY = "request body";

export function emptyContract(): Contract {
  return { operations: new Map(), types: new Map() };
}

/** Adds `type` to `contract`. A type of that name gains its fields and members. */
export function addType(contract: Contract, name: string, type: NamedType): void {
  const known = contract.types.get(name);
  if (!known) return void contract.types.set(name, type);
  const join = <Value>(a?: Map<string, Value>, b?: Map<string, Value>) =>
    a && b ? new Map([...a, ...b]) : a ?? b;
  const fields = join(known.shape.fields, type.shape.fields);
  const members = join(known.shape.members, type.shape.members);
  contract.types.set(name, { ...known, shape: { ...known.shape, fields, members } });
}

/** `shape` with what the type that it names says. A type of another file stays a bare name. */
export function resolved(shape: Shape, { types }: Contract): Shape {
  const seen = new Set<string>();
  for (let name = shape.ref; name !== undefined && !seen.has(name);) {
    seen.add(name);
    const named = types.get(name)?.shape;
    if (!named) break;
    shape = { ...named, ...shape, limits: { ...named.limits, ...shape.limits } };
    name = named.ref;
  }
  return shape;
}

/** A shape in a few words, such as `list of string (maxLength 20)`. */
export function describeShape(shape: Shape, depth = 0): string {
  const { ref, type, items, fields, members, limits = {} } = shape;
  const byName = <Value>(entries: Iterable<[string, Value]>) =>
    [...entries].sort(([a], [b]) => a < b ? -1 : 1);
  const listed = (): string =>
    byName(fields!).map(([name, field]) => describeField(name, field, depth + 1)).join("; ");
  const values = members && byName(members)
    .map(([name, { number }]) => number === undefined ? name : `${name} = ${number}`);
  const core = ref ??
    (items
      ? `list of ${describeShape(items, depth + 1)}`
      : values
      ? `one of ${values.join(", ")}`
      : fields?.size && depth < 6
      ? `{ ${listed()} }`
      : type ?? "anything");
  const bounds = byName(Object.entries(limits)).map(([name, it]) =>
    it === true && name !== "default" ? name : `${name} ${it}`
  );
  return bounds.length > 0 ? `${core} (${bounds.join(", ")})` : core;
}

/** A field in a few words, such as `dueAt: string, required`. */
export function describeField(name: string, field: Field, depth = 0): string {
  const { accepts, isRequired, number, only, guard } = field;
  const given = field.shape.limits?.default;
  const shape = given === undefined
    ? field.shape
    : { ...field.shape, limits: { ...field.shape.limits, default: concealScalar(name, given) } };
  const takes = accepts?.ref || accepts?.fields?.size ? `(${describeShape(accepts, depth)})` : "";
  return [
    `${name}${takes}: ${describeShape(shape, depth)}${number === undefined ? "" : ` = ${number}`}`,
    isRequired && "required",
    only && `${only} only`,
    guard && `needs ${guard}`,
  ].filter(Boolean).join(", ");
}
