/** What zod, yup and Joi have in common: a schema built by a chain of calls, and its constraints. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../../lib/model/form.ts";
import {
  type Constraint,
  defaulting,
  nested,
  ofType,
  OPTIONAL,
  REQUIRED,
  type Rule,
  summarise,
} from "../../../code/validation/constraints.ts";

/** A schema. Steps never change one: they give another. */
export interface Shape {
  dialect: Dialect;
  type: string;
  required: boolean;
  constraints: Constraint[];
  fallback?: Node;
  fields?: ReadonlyMap<string, Field>;
  /** The name of the declaration that reports its fields, if one does. */
  name?: string;
  /** The schema of an array's items or of a record's values. */
  items?: Shape;
  /** The alternatives of a union. */
  variants?: Shape[];
}

/** A field of an object schema. */
export interface Field {
  shape: Shape;
  at: Rule["at"];
}

/** What a step may ask for. */
export interface StepContext {
  folder: Folder;
  /** Any value as a schema: one that is none is kept as a check. */
  shapeOf(value: Node | undefined): Shape;
}

/** One call of a chain. */
export type Step = (shape: Shape, args: Node[], context: StepContext) => Shape;

/** One library. */
export interface Dialect {
  /** Matches the packages that export it. */
  packages: RegExp;
  /** Packages built on it, and the few of their exports that make a schema. */
  companions?: { packages: RegExp; makers: RegExp };
  /** Matches the name it goes by where its import cannot be followed. */
  names: RegExp;
  requiredByDefault: boolean;
  /** Matches the calls that start a chain by naming a type. */
  types: RegExp;
  /** Matches the calls that constrain nothing. */
  ignored: RegExp;
  /** Matches the checks whose arguments are only a message and options. */
  flags: RegExp;
  /** Its steps, beside the common ones. */
  steps: Readonly<Record<string, Step>>;
}

/** The shape with more constraints. */
export function constrained(shape: Shape, ...added: Constraint[]): Shape {
  return { ...shape, constraints: [...shape.constraints, ...added] };
}

/** The shape with other fields, which makes it another schema than the one it came from. */
export function withFields(shape: Shape, fields: Iterable<readonly [string, Field]>): Shape {
  return { ...shape, type: "object", fields: new Map(fields), name: undefined };
}

/** Schemas that are shared at every level would otherwise take exponential time. */
const MAX_DEPTH = 5;

/** The constraints of a field, whose own fields get facts of their own. */
export function describeField(shape: Shape, field: string): Constraint[] {
  const { required, fallback } = shape;
  return [
    ...describe(shape, { inline: false }),
    required ? REQUIRED : OPTIONAL,
    ...fallback === undefined ? [] : [defaulting(fallback, field)],
  ];
}

/** The constraints of a schema. With `inline`, its fields are spelled out among them. */
export function describe(shape: Shape, { inline = true, depth = 0 } = {}): Constraint[] {
  const { type, name, constraints, items, variants, fields } = shape;
  const label = name ?? (depth > 0 ? tagOf(shape) : undefined);
  const own = [ofType(label ? `${type} ${label}` : type), ...constraints];
  if (name || depth > MAX_DEPTH) return own;
  const inner = (it: Shape, inline: boolean): Constraint[] => [
    ...describe(it, { inline, depth: depth + 1 }),
    ...it.required === it.dialect.requiredByDefault ? [] : [it.required ? REQUIRED : OPTIONAL],
    ...it.fallback === undefined ? [] : [defaulting(it.fallback, "")],
  ];
  if (items) own.push(nested("each", inner(items, inline)));
  if (variants) {
    const sides = variants.map((it) => summarise(inner(it, inline || tagOf(it) === undefined)));
    const members = sides.every((it) => it.members) ? sides.flatMap((it) => it.members ?? []) : [];
    const text = [...new Set(sides.map(({ content }) => `(${content})`))].sort().join(" or ");
    const sorted = members.toSorted((a, b) => a.name < b.name ? -1 : 1);
    own.push({ text, ...members.length > 0 && { members: sorted } });
  }
  for (const [key, field] of inline ? fields ?? [] : []) {
    own.push(nested(key, inner(field.shape, true)));
  }
  return own;
}

/** The literal that tells one object of a union from the others. */
export function tagOf({ fields }: Shape): string | undefined {
  const tags = [...fields?.values() ?? []].filter(({ shape }) => shape.type === "literal")
    .flatMap(({ shape }) => shape.constraints[0]?.members ?? []).map(({ name }) => name);
  return tags.length > 0 ? tags.sort().join("+") : undefined;
}
