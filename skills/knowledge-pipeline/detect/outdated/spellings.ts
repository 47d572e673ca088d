/** The ways in which a text may write a value, and the new value written the same way. */

import type { ChangedValue } from "../../../../lib/changes/change.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import { firstWordOf, NUMBER, valueOf } from "../../extract/claims/numbers.ts";
import { type Unit, unitNamed, UNITS } from "../../extract/claims/units.ts";

/** A value that the code no longer has, and the one that took its place. */
export type OldValue =
  | { kind: "number"; before: number; after: number; unit?: Unit }
  | { kind: "switch"; before: boolean; after: boolean }
  | { kind: "version"; before: string; after: string }
  | { kind: "word"; before: string; after?: string };

/** A place where a text writes a value. */
export interface Mention {
  start: number;
  end: number;
  /** The text that would be right in its place, if that can be told. */
  right?: string;
  /** The number as the text has it. */
  value?: number;
  /** The unit that the text gives. */
  unit?: Unit;
  /** Whether the text has another number than the code, as `1 hour` for `3600`. */
  isConverted?: boolean;
}

/** A number in a text. */
interface Written extends Mention {
  value: number;
  digits: string;
}

/** One letter is a unit only where it touches its number: `30m`, `2G`. */
const LETTERS: Readonly<Record<string, string>> = {
  m: "min",
  w: "w",
  y: "year",
  K: "kb",
  M: "mb",
  G: "gb",
};
const PERIODS: Readonly<Record<string, string>> = {
  hourly: "h",
  daily: "d",
  nightly: "d",
  weekly: "w",
  monthly: "month",
};
/** The units that code leaves unsaid, each with what one of them is in its dimension. */
const UNSAID: Readonly<Partial<Record<Unit["dimension"], number[]>>> = {
  duration: [1, 1e-3, 60],
  bytes: [1],
  percent: [100],
  money: [0.01],
};

const UNIT = UNITS.flatMap(({ spellings }) => spellings).filter((it) => /^\p{L}/u.test(it))
  .toSorted((a, b) => b.length - a.length).join("|");
const AMOUNT = new RegExp(
  String.raw`(?<![\w.#]|\d,|[a-z]-)(?<currency>[$€£])?(?<digits>${NUMBER})` +
    String
      .raw`(?:[\s\`*-]{0,3}(?:(?:business|calendar|full) )?(?<unit>%|${UNIT})|(?<letter>[mwykg])|px|kbps|dpi|x)?` +
    String.raw`(?![\w]|[.,]\d)|\b(?<period>${Object.keys(PERIODS).join("|")})\b`,
  "gi",
);
const SWITCH =
  /\b(?:(true|enabled|yes|on(?= by default|`))|false|disabled|off|no(?=`| *\|| *$))\b/gi;
const OPPOSITES = ["true false", "enabled disabled", "yes no", "on off"].map((it) => it.split(" "));

/** What a document could state of a changed value. `around` is the code, which may give a unit. */
export function oldValuesOf(changed: ChangedValue, around: string): OldValue[] {
  const [before, after] = [changed.before, changed.after].map((it) => minutesBetweenRuns(`${it}`));
  const interval = before && after && oldValueOf({ names: [], before, after, unit: "min" }, "");
  return [oldValueOf(changed, around), interval].filter((it) => typeof it === "object");
}

/** The interval of a cron schedule, if it is regular. Some have a first field for seconds. */
function minutesBetweenRuns(schedule: string): number | undefined {
  const [, minute, hour, weekday] = /^(?:\d+ )?(\S+) (\S+) [*?] \* (\S+)$/.exec(schedule) ?? [];
  const stepOf = (field: string): number => field === "*" ? 1 : Number(field.split("/")[1] ?? 0);
  if (minute === undefined || /[,-]/.test(schedule)) return undefined;
  return stepOf(minute) || 60 * (stepOf(hour) || (/^[*?]$/.test(weekday) ? 24 : 7 * 24));
}

function oldValueOf(changed: ChangedValue, around: string): OldValue | undefined {
  const [before, after] = [changed.before, changed.after].map(scalarOf);
  if (typeof before === "boolean") {
    return after === !before ? { kind: "switch", before, after } : undefined;
  }
  const [old, now] = [changed.before, changed.after].map(versionOf);
  if (old && now && typeof changed.before === "string" && /\.\d+\.|^\D/.test(changed.before)) {
    return { kind: "version", before: old, after: now };
  }
  const [was, is] = [before, after].map(amountOf);
  if (!was) return `${before}`.length > 1 ? wordOf(`${before}`, after) : undefined;
  if (!is) return undefined;
  const unit = was.unit ?? unitNamed(changed.unit?.replace(/^B$/, "bytes")) ??
    unitIn(changed, around);
  const scale = was.unit && is.unit ? is.unit.factors.at(-1)! / was.unit.factors.at(-1)! : 1;
  if (is.value * scale === was.value) return undefined;
  return { kind: "number", before: was.value, after: is.value * scale, unit };
}

/** Where `text` writes the old value. */
export function mentionsOf(value: OldValue, text: string): Mention[] {
  switch (value.kind) {
    case "number":
      return numbersIn(text).flatMap((written) => asNumber(written, value, text) ?? []);
    case "switch":
      return [...text.matchAll(SWITCH)].filter(([, on]) => Boolean(on) === value.before)
        .map((match) => mentionAt(match, oppositeOf(match[0])));
    case "version":
      return [...text.matchAll(/(?<![\d.])\d+(?:\.\d+){0,2}(?!\w|\.\d)/g)].flatMap((match) => {
        const [was, is] = [value.before, value.after]
          .map((version) => version.split(".").slice(0, match[0].split(".").length).join("."));
        return match[0] === was && was !== is ? mentionAt(match, is) : [];
      });
    case "word":
      return [...text.matchAll(wordPattern(value.before))].map((it) => mentionAt(it, value.after));
  }
}

/** Matches any text that may write the old value, and is far quicker than {@link mentionsOf}. */
export function tracePattern(value: OldValue): RegExp {
  if (value.kind === "switch") return new RegExp(SWITCH.source, "i");
  if (value.kind === "word") return new RegExp(wordPattern(value.before).source, "i");
  if (value.kind === "version") {
    return new RegExp(`(?<![\\d.])${value.before.split(".")[0]}(?!\\d)`);
  }
  const numbers = [undefined, ...UNITS].flatMap((unit) => scalesOf(value, unit))
    .map((scale) => Number((value.before * scale).toPrecision(12)))
    .filter((it) => it === value.before || Number.isInteger(it * 100));
  return new RegExp([...new Set(numbers)].flatMap(tracesOf).join("|"), "i");
}

/** How a number starts: in digits, in thousands and millions, and in words. */
function tracesOf(number: number): string[] {
  const leads = [1, 100, 1e3, 1e6].map((it) => number / it).filter((it, at) =>
    at === 0 || (it >= 1 && it < 1000)
  );
  const digits = [number, ...leads.filter((it, at) => at > 0 && Number.isInteger(it * 10))]
    .map((it, at) =>
      `(?<![\\d.])${[...`${it}`].map(RegExp.escape).join("[,_]?")}${
        at > 0 ? "(?:k| [htm])" : "(?!\\d)"
      }`
    );
  const words = leads.flatMap((it) => firstWordOf(Math.floor(it)) ?? []).map((it) => `\\b${it}`);
  const unsaid = number === 1
    ? [`\\b(?:an?|every) (?:minute|hour|day|week|fortnight|month|year)`, ...Object.keys(PERIODS)]
    : [];
  return [
    ...digits,
    ...words,
    ...unsaid,
    ...number === 2 ? ["twice"] : [],
    ...number % 1 ? ["half|quarter"] : [],
  ];
}

/** What the code's number may be multiplied by, to be written in `unit`. */
function scalesOf(old: Extract<OldValue, { kind: "number" }>, unit: Unit | undefined): number[] {
  if (!unit) return [1];
  if (old.unit && unit.dimension !== old.unit.dimension) return [];
  const bases = old.unit?.factors ?? UNSAID[unit.dimension] ?? [];
  return [...old.unit ? [] : [1], ...bases.flatMap((base) => unit.factors.map((it) => base / it))];
}

/** Finds a word or phrase in any letter case, and with spaces for its underscores. */
export function wordPattern(word: string): RegExp {
  const parts = word.split(/(?<=[a-z])[_ ](?=[a-z])/i).map(RegExp.escape);
  return new RegExp(`(?<![\\w-])${parts.join("[_ -]")}(?![\\w-]|[./]\\w)`, "gi");
}

/** Every number in a text, with its unit. */
export function numbersIn(text: string): Written[] {
  return [...text.matchAll(AMOUNT)].flatMap((match): Written[] => {
    const { currency, digits = "", unit, letter, period } = match.groups!;
    const spelling = currency ?? unit ?? LETTERS[letter] ?? PERIODS[period?.toLowerCase()];
    const start = match.index + (currency?.length ?? 0);
    const end = match.index + match[0].length;
    // "Ones" and "tens" are no seconds.
    if (spelling && digits && /^[a-z]+$/i.test(match[0])) return [];
    // "One" and "twice" without a unit are mostly figures of speech.
    if (end === start || (!spelling && /^(one|zero|twice|an?)$/i.test(digits))) return [];
    return [{ start, end, digits, value: valueOf(digits), unit: unitNamed(spelling) }];
  });
}

/** Whether a number in a text is the old one. */
function asNumber(
  { start, end, digits, value, unit }: Written,
  old: Extract<OldValue, { kind: "number" }>,
  text: string,
): Mention | undefined {
  const scale = scalesOf(old, unit).find((it) => Math.abs(old.before * it - value) <= value * 1e-9);
  if (scale === undefined) return undefined;
  const right = rewritten(text.slice(start, end), { digits, value: old.after * scale });
  return { start, end, value, unit, right, isConverted: scale !== 1 };
}

/** `2 hours` for `1 hour`, unless the new number would be an odd fraction of that unit. */
function rewritten(amount: string, { digits, value }: { digits: string; value: number }) {
  const rounded = Number(value.toFixed(2));
  if (Math.abs(rounded - value) > 1e-9 || digits === "") return undefined;
  const number = digits.includes(",") ? rounded.toLocaleString("en") : String(rounded);
  const unit = amount.slice(digits.length);
  const isWord = /^ (?:\w+ )?[a-z]{3,}$/.test(unit) && unitNamed(`${unit.replace(/.* |s$/g, "")}s`);
  return number + (isWord ? unit.replace(/s?$/, rounded === 1 ? "" : "s") : unit);
}

function scalarOf(value: ChangedValue["after"]): ChangedValue["after"] {
  const isSwitch = typeof value === "string" && /^(true|false|yes|no|on|off)$/i.test(value);
  return isSwitch ? /^(true|yes|on)$/i.test(value) : value;
}

function versionOf(value: ChangedValue["after"]): string | undefined {
  return /^(?:[v^~]|>=? ?|~> ?)?(\d+(?:\.\d+){0,2})(?:\.x)?$/.exec(`${value}`)?.[1];
}

/** A number, or a string that is one: `"30"`, `"15m"`, `"10 MB"`. */
function amountOf(value: ChangedValue["after"]): { value: number; unit?: Unit } | undefined {
  if (typeof value === "number") return { value };
  const text = `${value}`.replace(/(?<=\d)[Lf]$/, "");
  const [first] = /^\d/.test(text) ? numbersIn(text) : [];
  return first?.end === text.length ? first : undefined;
}

function wordOf(before: string, after: ChangedValue["after"]): OldValue | undefined {
  if (after === "") return undefined;
  const now = after === undefined ? undefined : `${after}`;
  const isStatable = before.length <= 120 && /[a-z\d]/i.test(before) && !before.includes("\n");
  const isSame = now?.toLowerCase() === before.toLowerCase();
  return isStatable && !isSame ? { kind: "word", before, after: now } : undefined;
}

/** The unit in a factor (`40 * size.MiB`, `7.days`), a name (`TTL_DAYS`), or a comment ("in seconds"). */
function unitIn(
  { names: [name = ""], before, after }: ChangedValue,
  around: string,
): Unit | undefined {
  const factor = new RegExp(
    String.raw`\b(?:${
      [before, after].map((it) => RegExp.escape(`${it}`)).join("|")
    })(?:\.| ?\* ?(?:\w+\.)?)(\w\w+)\b(?! ?\*)`,
  );
  const words = splitIdentifier(name);
  const named = words.findLast((word, at) =>
    word.length > 1 && word !== "min" && words[at - 1] !== "per" && unitNamed(word)
  );
  return unitNamed(factor.exec(around)?.[1]) ?? unitNamed(
    named ?? /\bin ((?:milli)?seconds|minutes|hours|days|bytes)\b/.exec(around)?.[1],
  );
}

function mentionAt({ 0: text, index }: RegExpExecArray, right: string | undefined): Mention {
  return { start: index, end: index + text.length, right };
}

function oppositeOf(word: string): string {
  const opposite = OPPOSITES.find((pair) => pair.includes(word.toLowerCase()))!
    .find((it) => it !== word.toLowerCase())!;
  if (word === word.toUpperCase()) return opposite.toUpperCase();
  return /^[A-Z]/.test(word) ? opposite[0].toUpperCase() + opposite.slice(1) : opposite;
}
