/** What zod, yup and Joi have in common: a schema built by a chain of calls. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../../lib/model/form.ts";
import type { Constraint, Rule } from "../../../code/validation/constraints.ts";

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
export interface Reading {
  folder: Folder;
  /** Any value as a schema: one that is none is kept as a check. */
  shapeOf(value: Node | undefined): Shape;
}

/** One call of a chain. */
export type Step = (shape: Shape, args: Node[], reading: Reading) => Shape;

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
