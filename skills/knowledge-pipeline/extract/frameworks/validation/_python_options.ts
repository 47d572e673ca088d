/** The keyword arguments that Pydantic's and Django's fields have in common. */
import type { Node } from "../../../../../lib/model/form.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import {
  bound,
  check,
  type Constraint,
  matching,
  type Unit,
} from "../../code/validation/constraints.ts";
import { isMessageKey } from "../../code/validation/messages.ts";
import { boundNamed, BOUNDS } from "./bounds.ts";

/** What the field holds, which decides what its bounds count. */
export interface Holding {
  unit: Unit;
  whole: boolean;
}

const NO_CONSTRAINT = wordSet(`
  deprecated repr exclude init index verbose_name db_index db_column db_comment db_tablespace
  db_collation widget style source queryset upload_to storage label_suffix empty_label initial
  view_name editable serialize to method_name
`);
const NAMES_SOMETHING = /alias|schema_extra$|^related_|^through/;

/** The constraints that one keyword argument states. */
export function fromOption(key: string, value: Node, holding: Holding): Constraint[] {
  if (value === null || isMessageKey(key) || NO_CONSTRAINT.has(key) || NAMES_SOMETHING.test(key)) {
    return [];
  }
  const [limit, , unit] = boundNamed(BOUNDS.keywords, key);
  if (limit && unit) {
    return [bound(limit, value, { unit: unit === "digits" ? unit : holding.unit })];
  }
  if (limit) return [bound(limit, value, { whole: holding.whole })];
  if (key === "pattern" || key === "regex") return [matching(value)];
  return [check(key.replaceAll("_", " "), value === true ? [] : [value])];
}
