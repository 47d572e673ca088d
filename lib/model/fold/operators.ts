/** Applies operators whose operands are known. */
import { conceal } from "../conceal.ts";
import type { Entry, Node, Table } from "../form.ts";
import { entryOf, is, isScalar, operandsOf, operation } from "../nodes.ts";
import { shorten } from "../render.ts";
import { foldDurations } from "./durations.ts";
import { settingName, settingValue } from "./settings.ts";
import { formatted } from "./calls.ts";

/** Constants that double each other would otherwise fill the memory. */
const MAX_JOINED_LENGTH = 20_000;

/** So would lists that each spread the one before twice. */
const MAX_SPREAD = 10_000;

const bitwise = (apply: (a: bigint, b: bigint) => bigint) => (a: number, b: number): number =>
  Number.isInteger(a) && Number.isInteger(b) ? Number(apply(BigInt(a), BigInt(b))) : NaN;

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["div", (a, b) => Number.isInteger(a) && Number.isInteger(b) ? Math.trunc(a / b) : a / b],
  ["//", (a, b) => Math.floor(a / b)],
  ["%", (a, b) => a % b],
  ["**", (a, b) => a ** b],
  ["<<", (a, b) => a * 2 ** b],
  [">>", (a, b) => Math.floor(a / 2 ** b)],
  ["&", bitwise((a, b) => a & b)],
  ["^", bitwise((a, b) => a ^ b)],
]);

/** The result of an operator, or the operation itself where that is not known. */
export function foldOperation(operator: string, args: Node[]): Node {
  if (args.length > 2 && ARITHMETIC.has(operator)) {
    // The tail of a very long chain stays flat, from the first operand that is not known.
    let [value, at] = [args[0], 1];
    while (at < args.length && !is(value, "operation")) {
      value = foldOperation(operator, [value, args[at++]]);
    }
    return at < args.length ? operation(operator, [value, ...args.slice(at)]) : value;
  }
  const folded = operator === "text"
    ? joined(args)
    : args.length === 1
    ? foldUnary(operator, args[0])
    : operator === "?:"
    ? foldConditional(args)
    : args.length === 2
    ? foldBinary(operator, args[0], args[1])
    : undefined;
  return folded === undefined ? operation(operator, args) : folded;
}

/** Joins what it can, so that a template and a concatenation of the same parts are equal. */
function joined(args: Node[]): Node {
  const parts: Node[] = [];
  for (const part of args.flatMap((it) => operandsOf(it, "text")?.slice(0, 1000) ?? [it])) {
    const last = parts.at(-1);
    if (typeof part !== "string" && typeof part !== "number") parts.push(part);
    else if (typeof last !== "string") parts.push(`${part}`);
    else parts[parts.length - 1] = shorten(last + part, MAX_JOINED_LENGTH);
  }
  const kept = parts.filter((part) => part !== "");
  return kept.length <= 1 && kept.every(isScalar) ? `${parts.join("")}` : operation("text", kept);
}

function foldUnary(operator: string, value: Node): Node | undefined {
  if (operator === "float") return value;
  if (operator === "!" && typeof value === "boolean") return !value;
  if (operator === "+" && settingName(value)) return value;
  if (operator === "+" && typeof value === "string" && /^[\d.]+$/.test(value)) return Number(value);
  if (operator === "-" && is(value, "duration")) return { ...value, amount: -value.amount };
  if (typeof value !== "number") return undefined;
  return operator === "-" ? 0 - value : operator === "+" ? value : undefined;
}

/** `process.env.X ? Number(process.env.X) : 30` is one more way to write a default. */
function foldConditional([condition, then, otherwise]: Node[]): Node | undefined {
  const setting = settingName(condition);
  return setting && setting === settingName(then)
    ? conceal(setting, settingValue(otherwise))
    : undefined;
}

function foldBinary(operator: string, a: Node, b: Node): Node | undefined {
  if (typeof a === "number" && typeof b === "number" && ARITHMETIC.has(operator)) {
    const result = ARITHMETIC.get(operator)?.(a, b) ?? NaN;
    if (!Number.isFinite(result)) return undefined;
    // So that 0.1 * 3 is 0.3.
    return Number.isInteger(result) ? result : Number(result.toPrecision(15));
  }
  if (is(a, "duration") || is(b, "duration")) {
    const folded = foldDurations(operator, a, b);
    if (folded !== undefined) return folded;
  }
  switch (operator) {
    case "??":
    case "||":
      if (settingName(a)) return conceal(settingName(a)!, settingValue(b));
      if (a === null || (operator === "||" && (a === "" || a === 0))) return b;
      return isScalar(a) && (operator === "??" || a) ? a : undefined;
    case "+":
      if (is(a, "list") && is(b, "list") && a.items.length < MAX_JOINED_LENGTH) {
        return { kind: "list", items: [...a.items, ...b.items] };
      }
      return [a, b].some(isText) ? joined([a, b]) : undefined;
    case "%":
      return typeof a === "string" ? formatted(a, is(b, "list") ? b.items : [b]) : undefined;
    case "[]":
      if (is(a, "list") && typeof b === "number") return a.items.at(b);
      return isScalar(b) ? entryOf(a, b) : undefined;
  }
}

function isText(value: Node): boolean {
  return typeof value === "string" || operandsOf(value, "text") !== undefined;
}

/** Evaluated items, with those of a spread list in its place. */
export function foldItems(values: Node[]): Node[] {
  return values.flatMap((value) => {
    const spread = operandsOf(value, "...")?.[0];
    return is(spread, "list") && spread.items.length < MAX_SPREAD ? spread.items : [value];
  });
}

/** The table of evaluated entries. A later entry replaces an earlier one with its key. */
export function foldTable(entries: Entry[]): Table {
  const laidOut = entries.flatMap((entry): Entry[] => {
    const { key, value } = entry;
    if (key === undefined && is(value, "table")) return value.entries;
    return [typeof key === "string" ? { ...entry, value: conceal(key, value) } : entry];
  });
  const byKey = new Map(laidOut.map((it) => [isScalar(it.key) ? it.key : it, it]));
  return { kind: "table", entries: [...byKey.values()] };
}
