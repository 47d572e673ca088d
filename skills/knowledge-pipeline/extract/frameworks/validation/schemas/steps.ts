/** The steps that mean the same in zod, yup and Joi, and makers for those that differ by name. */
import type { Node } from "../../../../../../lib/model/form.ts";
import { called, is, lastName } from "../../../../../../lib/model/nodes.ts";
import { render } from "../../../../../../lib/model/render.ts";
import { among, bound, check, type Limit, matching } from "../../../code/validation/constraints.ts";
import { choicesOf } from "../../../code/values/variants.ts";
import {
  constrained,
  type Field,
  type Shape,
  type Step,
  type StepContext,
  withFields,
} from "./shape.ts";

const COUNTS_ITEMS = /^(array|set|tuple|object|record|map)$/;
const LIMITS_VALUE = /^(number|bigint|int|date|file|binary)/;

/** A bound on the length, or on the value of a number or date. */
export function limit(kind: Limit): Step {
  return (shape, [value = null]) => {
    const { type, constraints } = shape;
    const unit = LIMITS_VALUE.test(type)
      ? undefined
      : COUNTS_ITEMS.test(type)
      ? "items"
      : "characters";
    const whole = unit !== undefined || constraints.some(({ text }) => /^int(eger)?$/.test(text));
    return constrained(shape, bound(kind, value, { unit, whole }));
  };
}

/** A check with this many arguments before its message. */
export function taking(name: string, count: number): Step {
  return (shape, args) => constrained(shape, check(name, args.slice(0, count)));
}

/** The fields that a table or another object schema holds. */
function fieldsIn(value: Node | undefined, context: StepContext): [string, Field][] {
  if (value === undefined) return [];
  if (!is(value, "table")) {
    const shape = context.shapeOf(value);
    // Fields that cannot be listed are kept under the name of what holds them.
    return [...shape.fields ?? [[`(${lastName(value)})`, { shape, at: undefined }]]];
  }
  return value.entries.flatMap(({ key, value, path, line }): [string, Field][] => {
    if (key === undefined) return fieldsIn(value, context);
    const name = typeof key === "string" ? key : lastName(key) || render(key);
    return [[name, { shape: context.shapeOf(value), at: { path, line } }]];
  });
}

/** Adds the fields of a table or schema. */
export const extend: Step = (shape, [more], context) => {
  const added = more === undefined || is(more, "table") ? undefined : context.shapeOf(more);
  const merged = constrained(shape, ...added?.fields ? added.constraints : []);
  if (shape.type !== "object" && added && !added.fields) {
    return constrained(shape, ...added.constraints);
  }
  return withFields(merged, [...shape.fields ?? [], ...fieldsIn(more, context)]);
};

/** The keys that `{ a: true }`, `["a"]` or `"a"` select. */
function keysIn(value: Node | undefined): Node[] {
  if (is(value, "table")) return value.entries.map(({ key = null }) => key);
  return is(value, "list") ? value.items : [value ?? null];
}

/** Makes the selected fields, or all of them, required or optional. */
export function requiring(required: boolean): Step {
  return (shape, [mask]) => {
    if (!shape.fields) return constrained(shape, check(required ? "all required" : "partial"));
    const keys = mask === undefined ? undefined : keysIn(mask);
    return withFields(
      shape,
      [...shape.fields].map(([key, field]) => [
        key,
        keys?.includes(key) === false ? field : { ...field, shape: { ...field.shape, required } },
      ]),
    );
  };
}

function selecting(keeps: boolean): Step {
  return (shape, [mask]) => {
    const keys = keysIn(mask);
    if (!shape.fields) return constrained(shape, check(keeps ? "pick" : "omit", [mask ?? null]));
    return withFields(shape, [...shape.fields].filter(([key]) => keys.includes(key) === keeps));
  };
}

/** Allows only the values in a list or an enum. */
export const choice: Step = (shape, [values = null], { folder }) => {
  const choices = choicesOf(values, folder);
  return constrained(shape, choices ? among(choices) : check("one of", [values]));
};

/** Sets the schema of the items. */
export const containing: Step = (shape, [item], { shapeOf }) =>
  item === undefined ? shape : { ...shape, items: shapeOf(item) };

/** Sets the alternatives, given one by one or as a list. */
export const union: Step = (shape, args, { shapeOf }) => {
  const list = args.find((it) => is(it, "list"))?.items ?? args;
  return { ...shape, variants: list.map(shapeOf) };
};

export const pattern: Step = (shape, [value = null]) => constrained(shape, matching(value));
export const required: Step = (shape) => ({ ...shape, required: true });
export const optional: Step = (shape): Shape => ({ ...shape, required: false });

/** The steps that every dialect has. */
export const COMMON_STEPS: Readonly<Record<string, Step>> = {
  object: extend,
  array: containing,
  min: limit("min"),
  max: limit("max"),
  length: limit("exactly"),
  pick: selecting(true),
  omit: selecting(false),
  partial: requiring(false),
  required,
  optional,
  default: (shape, [value = null]) => ({
    ...shape,
    required: false,
    fallback: called(value),
  }),
  tuple: (shape, [items], context) => {
    const fields = is(items, "list") ? items.items.map(context.shapeOf) : [];
    const numbered = fields.map((it, at) => [`${at}`, { shape: it, at: undefined }] as const);
    return { ...shape, fields: new Map(numbered) };
  },
  lazy: (shape, [make = null], { shapeOf }) =>
    is(make, "function") ? shapeOf(called(make)) : constrained(shape, check("lazy", [make])),
};
