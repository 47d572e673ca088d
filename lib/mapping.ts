/** Looking into parsed JSON or YAML whose shape is not yet known. */

/** Keys and their values. */
export type Mapping = Record<string, unknown>;

/** Whether `value` has keys and values, as neither a list nor `null` has. */
export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `value` if it is an object, even a list; else an empty one, in which every field is missing. */
export function fieldsOf(value: unknown): Mapping {
  return typeof value === "object" && value !== null ? value as Mapping : {};
}
