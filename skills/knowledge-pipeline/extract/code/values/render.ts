/** Spells a value one way, whatever its layout, quotes or order of keys. */
import { sha256 } from "../../../../../lib/hash.ts";
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import { type Compound, type Duration, type Expression, is, isScalar } from "./expression.ts";

/** Longer text ends in a digest of the rest, so that a fact stays a line a person can review. */
const MAX_LENGTH = 2000;
const UNIT_NAMES: Record<Duration["unit"], string> = {
  ns: "nanosecond",
  us: "microsecond",
  ms: "millisecond",
  s: "second",
  min: "minute",
  h: "hour",
  d: "day",
};

const rendered = new WeakMap<Compound, string>();

/** The canonical text of a value. */
export function render(value: Expression): string {
  if (typeof value === "string") return shorten(JSON.stringify(maskCredentials(value)));
  if (isScalar(value)) return `${value}`;
  let text = rendered.get(value);
  if (text === undefined) rendered.set(value, text = shorten(renderCompound(value)));
  return text;
}

/** Cuts long text short in a way that still shows any change. */
export function shorten(text: string, limit: number = MAX_LENGTH): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 20).toWellFormed()}… #${sha256(text, 8)}`;
}

/** The canonical text of values whose order means nothing. */
export function renderSet(values: readonly Expression[]): string {
  return [...new Set(values.map(render))].sort().join(", ");
}

function renderCompound(value: Compound): string {
  switch (value.kind) {
    case "name":
      return value.name === "*" ? value.from ?? "" : value.name;
    case "declared":
      return value.name;
    case "module":
      return value.specifier.split(/[/.:]/).at(-1) ?? "";
    case "access":
      return `${operand(value.of)}.${value.name}`;
    case "call": {
      const named = (value.named ?? []).map(([key, it]) => `${key}=${render(it)}`).sort();
      return `${operand(value.callee)}(${[...value.args.map(render), ...named].join(", ")})`;
    }
    case "operation":
      return renderOperation(value.operator, value.args);
    case "list":
      return `[${value.items.map(render).join(", ")}]`;
    case "table": {
      const entries = value.entries.map(({ key, value }) =>
        key === undefined ? `...${render(value)}` : `${renderKey(key)}: ${render(value)}`
      );
      return `{${entries.sort().join(", ")}}`;
    }
    case "pattern":
      return `/${value.source}/${value.flags}`;
    case "lambda":
      return `(${value.parameters.join(", ")}) => ${render(value.body)}`;
    case "code":
      return maskCredentials(value.tokens.join(" ")) || "…";
    case "duration":
      return `${value.amount} ${UNIT_NAMES[value.unit]}${value.amount === 1 ? "" : "s"}`;
  }
}

/** A key without quotes, where it needs none. */
export function renderKey(key: Expression): string {
  return typeof key === "string" && /^[\p{L}\d_$-]+$/u.test(key) ? key : render(key);
}

function renderOperation(operator: string, args: Expression[]): string {
  const [first, ...rest] = args.map(operand);
  switch (operator) {
    case "[]":
      return `${first}[${args.slice(1).map(render).join(", ")}]`;
    case "?:":
      return `${first} ? ${rest[0]} : ${rest[1]}`;
    case "tokens":
      return args.map(render).join(" ");
    case "either":
      return [first, ...rest].join(" or ");
    default: {
      const symbol = { text: "+", div: "/" }[operator] ?? operator;
      if (rest.length === 0) return operator === "text" ? first : `${symbol}${first ?? ""}`;
      return [first, ...rest].join(` ${symbol} `);
    }
  }
}

function operand(value: Expression): string {
  const isLoose = is(value, "operation") && value.args.length > 1 && value.operator !== "[]";
  return isLoose || is(value, "lambda") ? `(${render(value)})` : render(value);
}
