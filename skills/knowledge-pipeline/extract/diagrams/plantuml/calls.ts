/**
 * Macro calls, as C4-PlantUML and the icon libraries use them.
 *
 * The macros of C4-PlantUML are known by name. Any other call of the form `Name(alias, "Label")` is
 * taken for an entity.
 */

import { unquoted } from "./lines.ts";

/** `Name(a, "b", $c="d") rest`, with the quotes of its arguments removed. */
export interface Call {
  name: string;
  positional: string[];
  /** By name with its `$`. */
  named: Map<string, string>;
  rest: string;
}

/** The call that a line starts with, if it does. */
export function callOf(text: string): Call | undefined {
  const [opening, name] = /^([$%]?\w+)\s?\(/.exec(text) ?? [];
  if (!opening) return undefined;
  const call: Call = { name, positional: [], named: new Map(), rest: "" };
  let depth = 1;
  let argument = "";
  for (const { 0: token, index } of text.slice(opening.length).matchAll(/"[^"]*"|[^"(),]+|./g)) {
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (depth > 1 || (depth === 1 && token !== ",")) {
      argument += token;
      continue;
    }
    const [, key, value = argument] = /^\s*(\$\w+)\s*=(.*)$/.exec(argument) ?? [];
    if (key) call.named.set(key, unquoted(value.trim()));
    else if (depth === 1 || argument.trim()) call.positional.push(unquoted(value.trim()));
    if (depth === 0) return { ...call, rest: text.slice(opening.length + index + 1).trim() };
    argument = "";
  }
  return undefined;
}
