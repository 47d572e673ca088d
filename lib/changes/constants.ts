/** The value of an expression that has only one, however it is written. */
import type { Node } from "../model/form.ts";
import { is, isScalar, lastName } from "../model/nodes.ts";
import { splitIdentifier } from "../text/words.ts";
import { localOf, type Owner } from "./part.ts";

/** A fixed value. */
export interface Constant {
  /** Equal for equal values, as for an hour and sixty minutes. */
  key: string;
  value: string | number | boolean | null;
  unit?: string;
  /** A length of time in milliseconds. */
  magnitude?: number;
}

const DAY = 86_400_000;
const TIME_UNITS: readonly [unit: string, words: RegExp, milliseconds: number][] = [
  ["ms", /^(ms|millis|milliseconds?)$/, 1],
  ["s", /^(secs?|seconds?)$/, 1000],
  ["min", /^(mins|minutes?)$/, 60_000],
  ["h", /^hours?$/, 3_600_000],
  ["d", /^days?$/, DAY],
  ["w", /^weeks?$/, 7 * DAY],
  ["month", /^months?$/, 30 * DAY],
  ["year", /^years?$/, 365 * DAY],
];

/** The unit that one of `names` ends in. */
export function unitNamedBy(names: readonly string[]): string | undefined {
  for (const name of names) {
    const word = splitIdentifier(name).at(-1) ?? "";
    const unit = TIME_UNITS.find(([, words]) => words.test(word))?.[0];
    if (unit) return unit;
  }
  return undefined;
}

function lengthOfTime(amount: number, word: string): Constant | undefined {
  const [unit, , factor = 0] = TIME_UNITS.find(([unit]) => unit === unitNamedBy([word])) ?? [];
  const magnitude = amount * factor;
  return unit === undefined ? undefined : { key: `${magnitude}ms`, value: amount, unit, magnitude };
}

export function constantOf(node: Node, owner?: Owner, depth = 0): Constant | undefined {
  if (isScalar(node)) return { key: JSON.stringify(node), value: node };
  if (depth > 20) return undefined;
  if (is(node, "access") && typeof node.of === "number") return lengthOfTime(node.of, node.name);
  if (is(node, "name") || is(node, "access")) {
    if (!owner) return undefined;
    const local = is(node, "name") ? localOf(owner, node.name) : undefined;
    const value = local ? local.value : owner.source.constant(node);
    return value === undefined ? undefined : constantOf(value, owner, depth + 1);
  }
  if (!is(node, "operation")) return undefined;
  const values = node.args.map((it) => constantOf(it, owner, depth + 1)?.value);
  const [a, b] = values;
  if (typeof a !== "number") return undefined;
  if (node.operator === "float") return constantOf(a);
  if (typeof b !== "number") return undefined;
  const result = { "*": a * b, "+": a + b, "-": a - b, "/": a / b, "<<": a << b }[node.operator];
  return result === undefined ? undefined : constantOf(result);
}

export function settingOf(node: Node): { name: string; value: Node } | undefined {
  if (!is(node, "call") || !/env/i.test(lastName(node))) return undefined;
  const [name, value] = node.args;
  return typeof name === "string" && value !== undefined ? { name, value } : undefined;
}
