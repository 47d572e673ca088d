/** One form for a text with holes, whether it is a template, a format or a concatenation. */
import type { Node } from "../../model/form.ts";
import { dottedName, is, operandsOf, operation } from "../../model/nodes.ts";

const IN_BRACES = /\{(\w*)\}/g;
const AFTER_PERCENT = /%(?:\((\w+)\))?[sdv]/g;

/** Parts joined as text, however they were put together. */
export function text(parts: readonly Node[]): Node {
  const flat: Node[] = [];
  for (const part of parts.flatMap((it) => operandsOf(it, "text") ?? [it])) {
    const last = flat.at(-1);
    const isConverted = is(part, "call") && /^(str|String)$/.test(dottedName(part.callee));
    if (typeof part === "string" && typeof last === "string") flat[flat.length - 1] += part;
    else if (part !== "") flat.push(isConverted && part.args.length === 1 ? part.args[0] : part);
  }
  return operation("text", flat);
}

/** A format with its arguments in their places, if each placeholder is a plain one. */
export function filled(format: string, args: Node[], named: Map<string, Node>): Node | undefined {
  const parts: Node[] = [];
  let [from, next] = [0, 0];
  // A query that is filled in by braces may still hold `%s` for its driver.
  const placeholder = format.search(IN_BRACES) < 0 ? AFTER_PERCENT : IN_BRACES;
  for (const { 0: written, 1: key = "", index } of format.matchAll(placeholder)) {
    const value = /^\d*$/.test(key) ? args[key ? Number(key) : next++] : named.get(key);
    if (value === undefined) return undefined;
    parts.push(format.slice(from, index), value);
    from = index + written.length;
  }
  // An argument that no placeholder took would be lost, and a change to it with it.
  const isWhole = [...args, ...named.values()].every((it) => parts.includes(it) || is(it, "table"));
  return isWhole && from > 0 ? text([...parts, format.slice(from)]) : undefined;
}

/** The values of a table that fills a format in, by their keys. */
export function keysOf(table: Node): Map<string, Node> {
  const entries = is(table, "table") ? table.entries : [];
  return new Map(entries.map(({ key, value }) => [`${key}`, value]));
}
