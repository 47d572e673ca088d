/** Lengths of time, as each language's library spells them. */
import type { Access, Call, Duration, Name, Node } from "../form.ts";
import { dottedName, is, lastName } from "../nodes.ts";

type Unit = Duration["unit"];

const NANOSECONDS: Record<Unit, number> = {
  ns: 1,
  us: 1e3,
  ms: 1e6,
  s: 1e9,
  min: 60e9,
  h: 3600e9,
  d: 86_400e9,
};
const UNIT_WORDS: [RegExp, Unit][] = [
  [/^nano(second)?s?$/, "ns"],
  [/^micro(second)?s?$/, "us"],
  [/^milli(second)?s?$/, "ms"],
  [/^sec(ond)?s?$/, "s"],
  [/^min(ute)?s?$/, "min"],
  [/^hours?$/, "h"],
  [/^days?$/, "d"],
];

function durationOf(amount: Node | undefined, word: string): Duration | undefined {
  if (typeof amount !== "number") return undefined;
  if (/^weeks?$/i.test(word)) return { kind: "duration", amount: amount * 7, unit: "d" };
  const unit = UNIT_WORDS.find(([pattern]) => pattern.test(word.toLowerCase()))?.[1];
  return unit && { kind: "duration", amount, unit };
}

function amountIn({ amount, unit }: Duration, target: Unit): number {
  return amount * NANOSECONDS[unit] / NANOSECONDS[target];
}

function sum(a: Duration, b: Duration): Duration {
  const unit = NANOSECONDS[a.unit] < NANOSECONDS[b.unit] ? a.unit : b.unit;
  return { kind: "duration", amount: amountIn(a, unit) + amountIn(b, unit), unit };
}

/** The value of a library's constant, such as `time.Second` or `30.days`, or else the name itself. */
export function foldName(name: Name | Access): Node {
  if (is(name, "name")) return (name.from === "time" && durationOf(1, name.name)) || name;
  if (typeof name.of === "number") return durationOf(name.of, name.name) ?? name;
  if (is(name.of, "duration") && /^(to_[if]|in_\w+s|Total\w+s)$/.test(name.name)) return name.of;
  if (dottedName(name.of) === "time" && /^[A-Z]/.test(name.name)) {
    return durationOf(1, name.name) ?? name;
  }
  const isDecimal = /^Big(Decimal|Integer)$|^Decimal$/.test(lastName(name.of));
  const number = isDecimal ? { ZERO: 0, ONE: 1, TWO: 2, TEN: 10 }[name.name] : undefined;
  return typeof number === "number" ? number : name;
}

/** Arithmetic in which a duration takes part. */
export function foldDurations(
  operator: string,
  a: Node,
  b: Node,
): Duration | undefined {
  if (is(a, "duration") && is(b, "duration")) {
    if (operator === "+") return sum(a, b);
    return operator === "-" ? sum(a, { ...b, amount: -b.amount }) : undefined;
  }
  if (operator === "*" && typeof a === "number") return foldDurations(operator, b, a);
  if (!is(a, "duration") || typeof b !== "number") return undefined;
  if (operator === "*") return { ...a, amount: a.amount * b };
  return /^(\/|div)$/.test(operator) && b !== 0 ? { ...a, amount: a.amount / b } : undefined;
}

/** `timedelta(days=30)`, `Duration.ofHours(24)`, `Duration::from_secs(5)`, `DAYS.toMillis(1)`. */
export function foldDurationCall({ callee, args, named }: Call): Node | undefined {
  const name = lastName(callee);
  if (name === "timedelta" || name === "relativedelta") {
    const parts = [
      ...args.map((amount, index) => durationOf(amount, ["days", "seconds"][index] ?? "")),
      ...(named ?? []).map(([word, amount]) => durationOf(amount, word)),
    ];
    return parts.length > 0 && parts.every((it) => it !== undefined)
      ? parts.reduce(sum)
      : undefined;
  }
  if (name === "TimeSpan" && (args.length === 3 || args.length === 4)) {
    const words = ["days", "hours", "minutes", "seconds"].slice(-args.length);
    const parts = args.flatMap((amount, index) =>
      amount === 0 ? [] : [durationOf(amount, words[index])]
    );
    return parts.length > 0 && parts.every((it) => it !== undefined)
      ? parts.reduce(sum)
      : undefined;
  }
  if (!is(callee, "access")) return undefined;
  if (is(callee.of, "duration")) {
    return /^(to[A-Z]|get[A-Z]|as_|num_|total_|[A-Z]\w+s$)/.test(name) ? callee.of : undefined;
  }
  if (/^(Duration|Period|TimeDelta|TimeSpan|CarbonInterval)$/.test(lastName(callee.of))) {
    if (name === "of") return durationOf(args[0], lastName(args[1]));
    if (name === "new" && args[1] === 0) return durationOf(args[0], "seconds");
    return durationOf(args[0], name.replace(/^(of|from_|From|try_)/, ""));
  }
  const isTimeUnit = /^(TimeUnit\.)?[A-Z]+$/.test(dottedName(callee.of)) && name.startsWith("to");
  return isTimeUnit ? durationOf(args[0], lastName(callee.of)) : undefined;
}
