/** Attributes and classes: the parts of D2 that are only keys and values. */

import type { Attributes } from "./shapes.ts";
import type { Segment, Value } from "./syntax.ts";

/** Stores `value` under `key`, and what its map holds under longer keys. */
export function assign(into: Attributes, key: readonly Segment[], value: Value): void {
  const name = key.map(({ text }) => text.toLowerCase()).join(".");
  const text = value.text ?? value.list?.join(";");
  if (isNull(value)) into.delete(name);
  else if (text !== undefined) into.set(name || "label", text);
  for (const inner of value.map ?? []) {
    if (inner.key.length > 0 && !inner.filter) assign(into, [...key, ...inner.key], inner.value);
  }
}

/** Whether a value removes what it is given to. */
export function isNull({ text, isBare }: Value): boolean {
  return isBare === true && text?.toLowerCase() === "null";
}

/** An attribute, else what the last class to set it says. `root` holds the board's classes. */
export function attributeOf(
  own: Attributes,
  { name, root }: { name: string; root: Attributes },
): string | undefined {
  const classes = own.get("class")?.toLowerCase().split(";") ?? [];
  const inherited = classes.map((each) => root.get(`classes.${each}.${name}`));
  return own.get(name) ?? inherited.findLast((value) => value !== undefined);
}
