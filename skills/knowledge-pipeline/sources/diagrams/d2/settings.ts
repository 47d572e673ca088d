/** Attributes, variables and classes: the parts of D2 that are only keys and values. */

import { DiagramError } from "../diagram.ts";
import type { Attributes } from "./shapes.ts";
import type { Segment, Statement, Value } from "./syntax.ts";

/** Variables can be made of each other, so a short text could grow without end. */
const MAX_SUBSTITUTED_LENGTH = 100_000;

/** Stores `value` under `key`, and what its map holds under longer keys. */
export function assign(into: Attributes, key: readonly Segment[], value: Value): void {
  const name = key.map(({ text }) => text.toLowerCase()).join(".");
  const text = value.text ?? value.list?.join(";");
  if (isNull(value)) into.delete(name);
  else if (text !== undefined) into.set(name || "label", text);
  for (const inner of value.map ?? []) {
    if (inner.key.length > 0 && !inner.isFilter) assign(into, [...key, ...inner.key], inner.value);
  }
}

/** Whether a value removes what it is given to. */
export function isNull({ text, isBare }: Value): boolean {
  return isBare === true && text?.toLowerCase() === "null";
}

/** The statements with each `${name}` replaced. One that an import defines stays as written. */
export function substituted(
  statements: readonly Statement[],
  outer: Attributes[] = [],
): Statement[] {
  const own: Attributes = new Map();
  for (const { key, value } of statements) {
    if (key[0]?.text.toLowerCase() === "vars") assign(own, key, value);
  }
  const scopes = [own, ...outer];
  const fill = (text: string, line: number): string => {
    let length = text.length;
    return text.replace(/\$\{([^{}]{1,200})\}/g, (written, name: string) => {
      const key = `vars.${name.toLowerCase()}`;
      const value = scopes.find((scope) => scope.has(key))?.get(key) ?? written;
      length += value.length;
      if (length <= MAX_SUBSTITUTED_LENGTH) return value;
      throw new DiagramError(`a text grows past ${MAX_SUBSTITUTED_LENGTH} characters`, line);
    });
  };
  for (const [name, text] of own) own.set(name, fill(text, statements[0].line));
  return statements.map((statement) => {
    const { text, map } = statement.value;
    const filled = {
      text: text && fill(text, statement.line),
      map: map && substituted(map, scopes),
    };
    return { ...statement, value: { ...statement.value, ...filled } };
  });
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
