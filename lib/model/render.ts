/** Spells a value one way, whatever its layout, quotes or order of keys. */
import { sha256 } from "../hash.ts";
import { maskCredentials } from "../text/secrets.ts";
import type { Compound, Duration, Node } from "./form.ts";
import { childrenOf, is, isScalar, lastName, resultOf, UNREAD } from "./nodes.ts";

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
export function render(value: Node): string {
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
export function renderSet(values: readonly Node[]): string {
  return [...new Set(values.map(render))].sort().join(", ");
}

function renderCompound(value: Compound): string {
  switch (value.kind) {
    case "name":
      return value.name === "*" ? value.from ?? "" : value.name;
    case "declared":
      return value.short ?? value.name;
    case "module":
      return lastName(value);
    case "access":
      return `${operand(value.of)}.${value.name}`;
    case "call": {
      const named = (value.named ?? []).map(([key, it]) => `${key}=${render(it)}`).sort();
      return `${operand(value.callee)}(${[...value.args.map(render), ...named].join(", ")})`;
    }
    case "operation":
      return renderOperation(value.written ?? value.operator, value.args);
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
    case "function": {
      const parameters = value.parameters.map(({ name }) => name).join(", ");
      const result = resultOf(value);
      return `(${parameters}) => ${render(result === undefined ? UNREAD : result)}`;
    }
    case "other": {
      const tokens = value.parts.map((part) => typeof part === "string" ? part : render(part));
      return maskCredentials(tokens.join(" ")) || "…";
    }
    case "duration":
      return `${value.amount} ${UNIT_NAMES[value.unit]}${value.amount === 1 ? "" : "s"}`;
    default:
      return `${value.kind}(${childrenOf(value).map(render).join(", ")})`;
  }
}

/** A key without quotes, where it needs none. */
export function renderKey(key: Node): string {
  return typeof key === "string" && /^[\p{L}\d_$-]+$/u.test(key) ? key : render(key);
}

function renderOperation(operator: string, args: Node[]): string {
  const [first, ...rest] = args.map(operand);
  switch (operator) {
    case "[]":
      return `${first}[${args.slice(1).map(render).join(", ")}]`;
    case "?:":
      return `${first} ? ${rest[0]} : ${rest[1]}`;
    case "either":
      return [first, ...rest].join(" or ");
    default: {
      const symbol = { text: "+", div: "/" }[operator] ?? operator;
      if (rest.length === 0) return operator === "text" ? first : `${symbol}${first ?? ""}`;
      return [first, ...rest].join(` ${symbol} `);
    }
  }
}

function operand(value: Node): string {
  const isLoose = is(value, "operation") && value.args.length > 1 && value.operator !== "[]";
  return isLoose || is(value, "function") ? `(${render(value)})` : render(value);
}
