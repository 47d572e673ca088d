/** One rule for each field of a zod, yup or Joi schema. */
import type { Evaluator } from "../../values/evaluate.ts";
import { type Expression, is, partsOf } from "../../values/expression.ts";
import { qualify } from "../../values/notes.ts";
import type { Rule } from "../constraints.ts";
import type { Library } from "../library.ts";
import { describe, describeField, tagOf } from "./describe.ts";
import { schemaIn } from "./read.ts";
import type { Shape } from "./shape.ts";

const MAX_DEPTH = 8;

/** The rules of a value that is a schema, or a table with schemas in it. */
export const chainedSchemas: Library = (found, evaluator) => {
  const { kind, value } = found.declaration;
  if (kind !== "value" || value === undefined || !holdsCall(value)) return [];
  return rulesIn(evaluator.evaluate(value, found), { field: "", depth: 0 }, evaluator);
};

/** A bare reference only passes on a schema that is reported where it is built. */
function holdsCall(value: Expression): boolean {
  return is(value, "call") || partsOf(value).some(holdsCall);
}

interface Position extends Omit<Rule, "constraints"> {
  depth: number;
}

function rulesIn(value: Expression, position: Position, evaluator: Evaluator): Rule[] {
  const { field, at, depth } = position;
  if (depth > MAX_DEPTH) return [];
  if (is(value, "lambda")) return depth === 0 ? rulesIn(value.body, position, evaluator) : [];
  if (is(value, "table")) {
    return value.entries.flatMap(({ key, value, path, line }) => {
      if (typeof key !== "string" || (!is(value, "call") && evaluator.bindings.originOf(value))) {
        return [];
      }
      const inner = { field: qualify(field, key), at: { path, line }, depth: depth + 1 };
      return rulesIn(value, inner, evaluator);
    });
  }
  const shape = schemaIn(value, evaluator);
  if (!shape || (shape.name && evaluator.bindings.originOf(value))) return [];
  // `Base.refine(...)` has the fields of `Base`, which are reported there.
  const below = rulesBelow(shape, position);
  const isBare = shape.constraints.length === 0 && !shape.variants &&
    !shape.items?.constraints.length;
  const isEnum = shape.type === "enum" && shape.constraints.length === 1 &&
    shape.fallback === undefined && shape.required;
  if (depth === 0 ? isBare || isEnum : isBare && below.length > 0) return below;
  const constraints = shape.fields
    ? describe(shape, { inline: false })
    : describeField(shape, field);
  return [{ field, constraints, at }, ...below];
}

function rulesBelow(shape: Shape, position: Position): Rule[] {
  const { field, depth } = position;
  if (shape.name || depth > MAX_DEPTH) return [];
  const deeper = { ...position, depth: depth + 1 };
  const fields = [...shape.fields ?? []].flatMap(([key, { shape, at = position.at }]) => {
    const name = qualify(field, key);
    const own: Rule = { field: name, constraints: describeField(shape, key), at };
    return [own, ...rulesBelow(shape, { field: name, at, depth: depth + 1 })];
  });
  const variants = (shape.variants ?? []).flatMap((variant) => {
    const tag = tagOf(variant);
    return tag === undefined ? [] : rulesBelow(variant, { ...deeper, field: qualify(field, tag) });
  });
  return [...fields, ...variants, ...shape.items ? rulesBelow(shape.items, deeper) : []];
}
