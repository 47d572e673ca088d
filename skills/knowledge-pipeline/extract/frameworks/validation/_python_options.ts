/** The keyword arguments that Pydantic's and Django's fields have in common. */
import type { Node } from "../../../../../lib/model/form.ts";
import {
  bound,
  check,
  type Constraint,
  type Limit,
  matching,
  type Unit,
} from "../../code/validation/constraints.ts";
import { isMessageKey } from "../../code/validation/messages.ts";

/** What the field holds, which decides what its bounds count. */
export interface Holding {
  unit: Unit;
  whole: boolean;
}

const LENGTHS = new Map<string, Limit>([
  ["min_length", "min"],
  ["max_length", "max"],
  ["min_items", "min"],
  ["max_items", "max"],
]);
const VALUES = new Map<string, Limit>([
  ["ge", "min"],
  ["min_value", "min"],
  ["le", "max"],
  ["max_value", "max"],
  ["gt", "above"],
  ["lt", "below"],
]);
const NO_CONSTRAINT =
  /^(\w*alias\w*|\w*schema_extra|deprecated|repr|exclude|init|index|verbose_name|related_\w+|db_(index|column|comment|tablespace|collation)|widget|style|source|queryset|upload_to|storage|label_suffix|empty_label|initial|view_name|editable|serialize|to|through\w*|method_name)$/;

/** The constraints that one keyword argument states. */
export function fromOption(key: string, value: Node, holding: Holding): Constraint[] {
  if (value === null || isMessageKey(key) || NO_CONSTRAINT.test(key)) return [];
  const length = LENGTHS.get(key);
  if (length) return [bound(length, value, { unit: holding.unit })];
  const limit = VALUES.get(key);
  if (limit) return [bound(limit, value, { whole: holding.whole })];
  if (key === "max_digits") return [bound("max", value, { unit: "digits" })];
  if (key === "pattern" || key === "regex") return [matching(value)];
  return [check(key.replaceAll("_", " "), value === true ? [] : [value])];
}
