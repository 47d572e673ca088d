/** Applies operators whose operands are known. */
import { entryOf, type Expression, is, isScalar, operandsOf, operation } from "../expression.ts";
import { shorten } from "../render.ts";
import { foldDurations } from "./durations.ts";
import { conceal } from "../secrets.ts";
import { settingName } from "./settings.ts";
import { formatted } from "./strings.ts";

/** Constants that double each other would otherwise fill the memory. */
const MAX_JOINED_LENGTH = 20_000;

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
export function foldOperation(operator: string, args: Expression[]): Expression {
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
function joined(args: Expression[]): Expression {
  const parts: Expression[] = [];
  for (const part of args.flatMap((it) => operandsOf(it, "text")?.slice(0, 1000) ?? [it])) {
    const last = parts.at(-1);
    if (typeof part !== "string" && typeof part !== "number") parts.push(part);
    else if (typeof last !== "string") parts.push(`${part}`);
    else parts[parts.length - 1] = shorten(last + part, MAX_JOINED_LENGTH);
  }
  const kept = parts.filter((part) => part !== "");
  return kept.length <= 1 && kept.every(isScalar) ? `${parts.join("")}` : operation("text", kept);
}

function foldUnary(operator: string, value: Expression): Expression | undefined {
  if (operator === "float") return value;
  if (operator === "!" && typeof value === "boolean") return !value;
  if (operator === "+" && settingName(value)) return value;
  if (operator === "+" && typeof value === "string" && /^[\d.]+$/.test(value)) return Number(value);
  if (operator === "-" && is(value, "duration")) return { ...value, amount: -value.amount };
  if (typeof value !== "number") return undefined;
  return operator === "-" ? 0 - value : operator === "+" ? value : undefined;
}

/** `process.env.X ? Number(process.env.X) : 30` is one more way to write a default. */
function foldConditional([condition, then, otherwise]: Expression[]): Expression | undefined {
  const setting = settingName(condition);
  return setting && setting === settingName(then) ? conceal(setting, otherwise) : undefined;
}

function foldBinary(operator: string, a: Expression, b: Expression): Expression | undefined {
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
      if (settingName(a)) return conceal(settingName(a)!, b);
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

function isText(value: Expression): boolean {
  return typeof value === "string" || operandsOf(value, "text") !== undefined;
}
