/** Calls into standard libraries whose result is known. */
import { conceal } from "../conceal.ts";
import type { Access, Call, Node } from "../form.ts";
import { called, dottedName, is, isScalar, lastName } from "../nodes.ts";
import { render } from "../render.ts";
import { foldDurationCall, foldName } from "./durations.ts";
import { defaultedSetting, settingName, settingValue } from "./settings.ts";

type Fold = (args: Node[], call: Call) => Node | undefined;

const numeric = ([value]: Node[]): Node | undefined => {
  // As in `Number(process.env.SIZE || "") || 50`, where only the last default counts.
  if (value === "") return 0;
  if (typeof value === "number" || is(value, "duration") || settingName(value)) return value;
  return typeof value === "string" && /^-?[\d.]+$/.test(value) && Number.isFinite(+value)
    ? Number(value)
    : undefined;
};

const tableOf = (pairs: Node[][]): Node => ({
  kind: "table",
  entries: pairs.map(([key, value = null]) => ({ key, value: conceal(`${key}`, value) })),
});

const same: Fold = (args) => args.length === 1 ? args[0] : undefined;

/** A comparer or a capacity may come before them. */
const items: Fold = (args) => args.findLast((it) => is(it, "list") || is(it, "table"));

const pattern: Fold = ([source, ...flags]) => {
  if (is(source, "pattern") && flags.length === 0) return source;
  if (typeof source !== "string") return undefined;
  return { kind: "pattern", source, flags: flags.map(render).join(" ").replaceAll('"', "") };
};

const columns = (part: "key" | "value"): Fold => ([table]) =>
  is(table, "table")
    ? { kind: "list", items: table.entries.map((entry) => entry[part] ?? null) }
    : undefined;

const math = (apply: (...numbers: number[]) => number): Fold => (args) => {
  const result = args.every((it) => typeof it === "number") ? apply(...args.slice(0, 99)) : NaN;
  return Number.isFinite(result) ? result : undefined;
};

const FOLDS: [RegExp, Fold][] = [
  [/^((Number\.)?parse(Int|Float)|Number|BigInt|u?int\d*|float\d*|Duration|Atoi|dec)$/, numeric],
  [/^(Big(Decimal|Integer)|Decimal|Integer|Long|Double)(\.(valueOf|parse\w+|from))?$/, numeric],
  [
    /^((int|long|double|decimal)\.Parse|Convert\.To(Int\d+|Double|Decimal)|(int|float)val|Float)$/,
    numeric,
  ],
  [/^(SortedSet|Dictionary|List)$/, items],
  [/^HashSet$/, (args, call) => items(args, call) ?? same(args, call)],
  [/^(Immutable(Array|List|HashSet)|FrozenSet)\.Create$/, (items) => ({ kind: "list", items })],
  [
    /^array_merge$/,
    (lists) =>
      lists.every((it) => is(it, "list"))
        ? { kind: "list", items: lists.flatMap(({ items }) => items) }
        : undefined,
  ],
  [/^(NewFrom(Int|Float)|RequireFromString|NewInt)$/, numeric],
  [/^(str|string|String(\.from)?)$/, ([value]) => isScalar(value) ? `${value}` : undefined],
  [/^(Object\.freeze|deepFreeze|Set|set|frozenset|tuple|list|MappingProxyType|Some)$/, same],
  [/^(Collections\.unmodifiable\w+|(LinkedHash|Tree)Set|ArrayList|Array\.from)$/, same],
  [/(^|\.)(Hash|BTree)Set\.from$|^(Vec\.from|(Arc|Box)\.new)$/, same],
  [
    /(^|\.)(Lazy|LazyLock|LazyCell)\.new$/,
    ([value]) => is(value, "function") ? called(value) : undefined,
  ],
  [/^((Immutable|Enum)?(List|Set)\.of|Arrays\.asList|vec)$/, (items) => ({ kind: "list", items })],
  [
    /^(Immutable)?Map\.of$/,
    (args) => tableOf(args.flatMap((key, at) => at % 2 ? [] : [[key, args[at + 1]]])),
  ],
  [
    /^Map$|(^|\.)(Hash|BTree)Map\.from$/,
    ([pairs]) =>
      is(pairs, "list") && pairs.items.every((pair) => is(pair, "list"))
        ? tableOf(pairs.items.map(({ items }) => items))
        : undefined,
  ],
  [
    /^dict$/,
    (args, { named }) =>
      args.length === 0 && named
        ? { kind: "table", entries: named.map(([key, value]) => ({ key, value })) }
        : undefined,
  ],
  [/^(RegExp|Regexp?|compile|MustCompile|Pattern\.compile|Regex\.new)$/, pattern],
  [
    /^(Sprintf|String\.format|format|formatcp)$/,
    ([format, ...args]) => typeof format === "string" ? formatted(format, args) : undefined,
  ],
  [/^concat(cp)?$/, (args) => formatted("{}".repeat(args.length), args)],
  [/^Object\.keys$/, columns("key")],
  [/^Object\.values$/, columns("value")],
  [
    /^range$/,
    ([end, ...rest]) =>
      typeof end === "number" && end <= 100 && rest.length === 0
        ? { kind: "list", items: Array.from({ length: end }, (_, index) => index) }
        : undefined,
  ],
  [/^(Math\.)?pow$/, math(Math.pow)],
  [/^(Math\.)?min$/, math(Math.min)],
  [/^(Math\.)?max$/, math(Math.max)],
  [/^(Math\.)?floor$/, math(Math.floor)],
  [/^(Math\.)?ceil$/, math(Math.ceil)],
];
/** Their `string`, `set` and `tuple` are not the standard library's. */
const SCHEMA_LIBRARY = /zod|yup|joi/;
const KEEPS_VALUE =
  /^(to_string|to_owned|into|unwrap|expect|as_str|clone|To(Array|List|(Frozen|Immutable|Hash)\w+)|AsReadOnly)$/;
const KEEPS_VALUE_BARE = /^(freeze|dup|to_set|to_a|to_sym|presence|with_indifferent_access)$/;

const foldsByName = new Map<string, Fold | undefined>();

/** The same for a method that is called without parentheses, as in `[1].freeze` and `"5".to_i`. */
export function foldAccess(access: Access): Node {
  const { of, name } = access;
  const isLiteral = isScalar(of) || is(of, "list") || is(of, "table") || is(of, "pattern");
  if (isLiteral && KEEPS_VALUE_BARE.test(name)) return of;
  if (isScalar(of) && /^to_[ifd]$/.test(name)) return numeric([of]) ?? access;
  return foldName(access);
}

/** The result of a call whose arguments are evaluated, or the call itself where that is not known. */
export function foldCall(call: Call): Node {
  const { callee, args } = call;
  if (is(callee, "name") && SCHEMA_LIBRARY.test(callee.from ?? "")) return call;
  const setting = defaultedSetting(call);
  if (setting) return conceal(setting.name, settingValue(setting.value));
  if (is(callee, "access")) {
    if (KEEPS_VALUE.test(callee.name) && !is(callee.of, "name")) return callee.of;
    if (lastName(callee) === "parse" && args.length === 0) {
      return numeric([callee.of]) ?? call;
    }
  }
  const name = dottedName(callee);
  if (!foldsByName.has(name)) foldsByName.set(name, FOLDS.find(([it]) => it.test(name))?.[1]);
  return foldsByName.get(name)?.(args, call) ?? foldDurationCall(call) ?? foldStringMethod(call) ??
    call;
}

/** Fills `%s`, `%d`, `%v` and `{}` from literals. Gives nothing for any richer format. */
export function formatted(format: string, args: Node[]): string | undefined {
  const pieces = format.split(/%[sdv]|\{\}/);
  const isPlain = args.every((it) => typeof it === "string" || typeof it === "number");
  if (!isPlain || pieces.length !== args.length + 1) return undefined;
  const text = pieces.map((piece, index) => piece + (args[index] ?? "")).join("");
  return text.length > 100_000 ? undefined : text;
}

/** The result of a method called on a string, or of `join` on a list. */
function foldStringMethod({ callee, args }: Call): Node | undefined {
  if (!is(callee, "access")) return undefined;
  // A setting's default is a number if it looks like one, though the program gets text.
  const receiver = isScalar(callee.of) && callee.of !== null ? `${callee.of}` : callee.of;
  if (callee.name === "join") {
    const [list, separator] = is(receiver, "list")
      ? [receiver, args[0] ?? ","]
      : [args[0], receiver];
    const isPlain = is(list, "list") && typeof separator === "string" &&
      list.items.every((it) => typeof it === "string" && it.length < 1000);
    return isPlain ? list.items.join(separator) : undefined;
  }
  if (typeof receiver !== "string") return undefined;
  switch (lastName(callee)) {
    case "format":
    case "formatted":
      return formatted(receiver, args);
    case "lower":
    case "toLowerCase":
      return receiver.toLowerCase();
    case "upper":
    case "toUpperCase":
      return receiver.toUpperCase();
    case "split":
      return typeof args[0] === "string" && args.length === 1
        ? { kind: "list", items: receiver.split(args[0]) }
        : undefined;
  }
}
