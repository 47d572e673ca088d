/** Finds the numbers of a sentence, each with its unit and the words that make it a limit. */

import type { Quantity } from "../../fact.ts";
import { leadingNoun } from "./grammar.ts";
import { NUMBER, valueOf } from "./numbers.ts";
import { unitNamed, UNITS } from "./units.ts";

/** A value in a sentence. A range such as "8 to 64 characters" has two quantities. */
export interface Amount {
  start: number;
  end: number;
  quantities: Quantity[];
  /** What a number without a unit counts, as written. */
  counted: string;
  /** "Over" and "after" name a limit without saying on which side it lies. */
  threshold: boolean;
}

const UNIT = UNITS.flatMap((unit) => unit.spellings).filter((spelling) => /^\p{L}/u.test(spelling))
  .toSorted((a, b) => b.length - a.length).join("|");
const CURRENCY = "(?:US)?\\$|[€£]|(?:USD|EUR|GBP) ?";

const AMOUNT = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.#/@^~+=-]|\d[:,])(?<between>between )?` +
    `(?<currency>${CURRENCY})?(?<first>${NUMBER})(?: \\(\\d+\\))?(?<plus>\\+(?= ))?` +
    `(?:(?<joint> ?[-–] ?| to | and )(?:${CURRENCY})?(?<second>${NUMBER}))?` +
    "(?: or (?:(?<orMore>more)|(?<orLess>fewer|less))(?= \\p{L}{3,20}s\\b))?" +
    `(?:[ -]?(?:(?:business|working|calendar|full|consecutive|alphanumeric) )?` +
    `(?<unit>%|[€$£]|per cent|basis points?|(?<=\\dh \\d\\d?)m|${UNIT})(?<half> and a half)?)?` +
    String.raw`(?![\p{L}\p{N}_/^*]|[.:,-]\d|-(?:factor|time|way|off)\b)`,
  "giu",
);

const COMPARATIVE = "(?:more|longer|larger|greater|higher|bigger|heavier|older|later)";
const LESSER = "(?:less|fewer|shorter|smaller|lighter|lower)";
const NEGATED = String.raw`(?:\bno|not|n't|never)(?: \w+){0,3}?`;
const UPPER_BEFORE = new RegExp(
  `(?:at most|up to|within|restricted to|(?:cut off|tops? out) at|≤|<=|${NEGATED} (?:${COMPARATIVE} than|exceed|over|above|past|beyond))[: ]*$`,
  "i",
);
const LOWER_BEFORE = new RegExp(
  `(?:at least|≥|>=|${NEGATED} (?:${LESSER} than|below|under))[: ]*$`,
  "i",
);
const THRESHOLD_BEFORE = new RegExp(
  `(?:\\b(?:over|above|under|below|after|beyond|exceed(?:s|ing)?|reach(?:es)?|` +
    `(?:${COMPARATIVE}|${LESSER}) than)|[<>]) ?$`,
  "i",
);
const UPPER_AFTER = new RegExp(`^(?: long)? (?:or ${LESSER}|at most|max(?:imum)?)\\b`, "i");
const LOWER_AFTER = new RegExp(`^(?: long)? (?:or ${COMPARATIVE}|at least|minimum)\\b`, "i");

/** A bare number is a value only after words like these; elsewhere it is a label, as in "step 2". */
const VALUE_BEFORE =
  /(?:\b(?:is|are|be|to|at|of|equals?|defaults?|max|maximum|min|minimum|limit|exactly|from)|[:=]) ?$/i;

/** Numbers that are spelled out only to mean "a": "one of the", "no one". */
const NOT_A_COUNT = /^(?:one|zero)$/i;

/** "25 vacation days" has its subject between the number and the unit. */
const NAMED_PERIOD = /^(.+) (days|hours|minutes)$/;

/** The amounts of `sentence`, in order. */
export function findAmounts(sentence: string): Amount[] {
  const amounts: Amount[] = [];
  for (const match of sentence.matchAll(AMOUNT)) {
    const amount = amountOf(match, sentence);
    if (amount && !absorb(amounts.at(-1), amount, sentence)) amounts.push(amount);
  }
  return amounts;
}

/** Adds the minutes of "1 hour and 30 minutes" to the hour, and says whether it did. */
function absorb(whole: Amount | undefined, part: Amount, sentence: string): boolean {
  if (!whole || !/^,? (?:and )?$/.test(sentence.slice(whole.end, part.start))) return false;
  const [[first], [second]] = [whole.quantities, part.quantities];
  const [large, small] = [unitNamed(first.unit), unitNamed(second.unit)];
  if (large?.dimension !== "duration" || small?.dimension !== "duration") return false;
  const ratio = Math.round(large.factors.at(-1)! / small.factors.at(-1)!);
  if (second.value >= ratio) return false;
  whole.quantities = [{ ...first, value: first.value * ratio + second.value, unit: small.id }];
  whole.end = part.end;
  return true;
}

function amountOf(match: RegExpExecArray, sentence: string): Amount | undefined {
  const { between, currency, first, joint, second, unit: unitText, half, plus } = match.groups!;
  const { orMore, orLess } = match.groups!;
  if (joint === " and " && !between) return undefined;
  const before = sentence.slice(Math.max(0, match.index - 60), match.index);
  const numberEnd = match.index + match[0].length;
  const noun = unitText || currency ? "" : leadingNoun(sentence.slice(numberEnd));
  const [, counted = first === "twice" ? "times" : noun, lateUnit] = NAMED_PERIOD.exec(noun) ?? [];
  const end = numberEnd + noun.length;
  const after = sentence.slice(end, end + 30);
  const unit = unitNamed(unitSpelling(currency ?? unitText ?? lateUnit))?.id ??
    (counted ? "items" : undefined);
  const upper = orLess ?? UPPER_BEFORE.exec(before) ?? UPPER_AFTER.exec(after);
  const lower = plus ?? orMore ?? LOWER_BEFORE.exec(before) ?? LOWER_AFTER.exec(after);
  const threshold = !upper && !lower && THRESHOLD_BEFORE.test(before);
  const isLimit = Boolean(upper || lower || threshold || between);
  if (!unit && !isLimit && !VALUE_BEFORE.test(before) && !after.startsWith(" per ")) {
    return undefined;
  }
  if (!unitText && NOT_A_COUNT.test(first) && !(isLimit && counted)) return undefined;
  // Nothing is counted in fractions: "the 1.7 schema" is a version.
  if (unit === "items" && first.includes(".") && !counted.endsWith("s")) return undefined;
  // "100 requests a day" states a period, not a second value.
  if (/^(?:an?)?$/i.test(first) && /(?:\d \w+|\d|times|once|twice) (?:every |in )?$/.test(before)) {
    return undefined;
  }
  const quantity = (text: string, bound: Quantity["bound"]): Quantity => (
    { value: valueOf(text) + (half ? 0.5 : 0), bound, ...unit && { unit } }
  );
  const quantities = second
    ? [quantity(first, "min"), quantity(second, "max")]
    : [quantity(first, upper ? "max" : lower ? "min" : "exact")];
  return { start: match.index, end, quantities, counted: counted.trim(), threshold };
}

function unitSpelling(text: string | undefined): string | undefined {
  return text?.trim().replace(/^m$/, "min").replace(/^US\$/i, "$").replace(/^per cent/i, "%")
    .replace(/^basis.*/i, "bps");
}
