/** A schema's own constraints, without those of its fields. */
import {
  type Constraint,
  defaulting,
  nested,
  ofType,
  OPTIONAL,
  REQUIRED,
  summarise,
} from "../../../code/validation/constraints.ts";
import type { Shape } from "./shape.ts";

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
