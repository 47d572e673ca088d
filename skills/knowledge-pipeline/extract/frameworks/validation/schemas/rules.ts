/** One rule for each field of a zod, yup or Joi schema. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../../lib/model/form.ts";
import { called, childrenOf, is, qualify } from "../../../../../../lib/model/nodes.ts";
import type { Rule } from "../../../code/validation/constraints.ts";
import type { Library } from "../../../code/validation/library.ts";
import { describe, describeField, tagOf } from "./shape.ts";
import { schemaIn } from "./read.ts";
import type { Shape } from "./shape.ts";

const MAX_DEPTH = 8;

/** The rules of a value that is a schema, or a table with schemas in it. */
export const chainedSchemas: Library = (found, folder) => {
  const { declares: kind, value } = found.declaration;
  if (kind !== "value" || value === undefined || !holdsCall(value)) return [];
  return rulesIn(folder.fold(value, found), { field: "", depth: 0 }, folder);
};

/** A bare reference only passes on a schema that is reported where it is built. */
function holdsCall(value: Node): boolean {
  return is(value, "call") || childrenOf(value).some(holdsCall);
}

interface Position extends Omit<Rule, "constraints"> {
  depth: number;
}

function rulesIn(value: Node, position: Position, folder: Folder): Rule[] {
  const { field, at, depth } = position;
  if (depth > MAX_DEPTH) return [];
  if (is(value, "function")) return depth === 0 ? rulesIn(called(value), position, folder) : [];
  if (is(value, "table")) {
    return value.entries.flatMap(({ key, value, path, line }) => {
      if (typeof key !== "string" || (!is(value, "call") && folder.originOf(value))) {
        return [];
      }
      const inner = { field: qualify(field, key), at: { path, line }, depth: depth + 1 };
      return rulesIn(value, inner, folder);
    });
  }
  const shape = schemaIn(value, folder);
  if (!shape || (shape.name && folder.originOf(value))) return [];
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
