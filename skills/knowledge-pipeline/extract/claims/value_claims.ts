/** Claims that give a subject a number: "Refunds last 14 days". */

import type { Quantity } from "../../fact.ts";
import type { Amount } from "./amounts.ts";
import { type Claim, type Setting, wordingOf } from "./claim.ts";
import { clausePhrases } from "./clause_phrases.ts";
import { type Clause, clausesOf } from "./clauses.ts";
import { contentStems, phrasesOf, subjectName } from "./grammar.ts";
import { isEstimate, isNotAsserted, type Sentence, withoutPurposes } from "./sentences.ts";
import { formatAmount, unitNamed } from "./units.ts";
import { isFiller, isTerm, LOWER, UPPER } from "./vocabulary.ts";
import type { Wording } from "./wording.ts";

/** The verb of a decision to change a value, and the value it had: "raise it from 14 to 30". */
const CHANGE =
  /\b(?:chang|rais|increas|extend|reduc|lower|shorten|decreas|bump|updat|cut|mov)\w{0,3}\b(?=.* to \D{0,3}\d)/gi;
const FORMER_VALUE = /\bfrom \D{0,3}\d[\d,.]*%?(?: \w+)?(?= to \D{0,3}\d)/gi;
const RANGE = /\b(?:runs?|ranges?|rang\w+|scale|be|is|are|rated|scored)(?: \w+)? from /i;
const INSTRUCTION =
  /^(?:to|if|set(?:ting)?|us(?:e|ing)|try|pass(?:ing)?|add(?:ing)?|run(?:ning)?|change|increase|raise|lower|reduce|configure|this (?:sets|will|means)|the following|here)\b|\b(?:you|your|setting (?:it|this))\b.*\b(?:set|use|pass|specify|change|increase|configure)|\b(?:if|when) set\b/i;
/** A step, a share or a distance from another value, rather than the value itself. */
const RELATIVE_BEFORE = /\b(?:by|another|additional|extra|further|last|next|past|final) $/i;
const NOT_RELATIVE = /\w(?<!the) (?:last|past) $/i;
const RELATIVE_AFTER =
  /^ (?:more|less|longer|shorter|earlier|later|faster|slower|of (?:all|our))\b/i;
const IDENTIFIER = /\b(?:[A-Za-z\d]+(?:_[A-Za-z\d]+)+|[a-z]{2,}(?:[A-Z][a-z\d]+)+)\b/;
/** A length all the same, which "2 special characters" is not. */
const PLAIN_LENGTH =
  /^(?:(?:ascii|unicode|printable|random|hex\w*|lowercase ascii) )+(characters|digits)$/i;
const CONSTANT = /^[A-Z\d_]+$/;
const NEGATION = /\b(?:not|never|no)\b(?!-| activity)|n't\b|\bcannot\b/i;
const REFUSAL =
  /\b(?:reject|refus|den(?:y|ied)|block|invalid|not (?:be )?(?:accept|allow|permit))/i;
const ALLOWANCE =
  /\b(?:(?:allow|permit|includ|offer|support)\w*|(?:may|can)(?: \w+){1,4}|gets?|comes? with) $/i;
const ABOVE = /\b(?:over|above|beyond|exceed\w*|(?:more|longer|larger|greater|bigger) than) $/i;
const BELOW = /\b(?:under|below|(?:less|fewer|shorter|smaller) than) $/i;

/** With no "must" or "can", a passive reports what the system does. It sets nobody a deadline. */
const PASSIVE = /\b(?:is|are|will be) (?:\w+ly )?(\w+ed|sent|paid)(?: \w+){0,4} (?:within|in) $/i;
/** These passives do set one: "returns are accepted within 30 days". */
const PERMISSION = /^(?:accepted|allowed|permitted|expected|required|used)$/i;
const ARRIVAL =
  /(?<!\b(?:can|may|must) )\b(?:(?:receive|arrive|appear|land)s?|shows? up|gets? (?:their|your|the))(?: \w+){0,4} (?:within|in) $/i;
const ORIGIN = /^ (?:after|before|into|following) (.+)/;
const LASTING = /\b(?:for|lasts?) (?:up to )?$/i;
const BEFORE_END = /^ (?:before|ahead of) (?:\w+ ){0,4}(?:expir|ends?\b|laps)/i;

/**
 * The value claims of one sentence. In a `binding` text, such as a ticket or a decision, an order
 * to change a value states the new rule; elsewhere it only shows what a reader might do.
 */
export function valueClaims(sentence: Sentence, setting: Setting, binding: boolean): Claim[] {
  const text = binding ? withoutPurposes(withoutChange(sentence.text)) : sentence.text;
  if (!binding && INSTRUCTION.test(text)) return [];
  return clausesOf(text).flatMap((clause) => {
    const { amount, before, after } = clause;
    if (isNotAsserted(`${before} ${after}`) || /\?\s*$/.test(text)) return [];
    if (RELATIVE_BEFORE.test(before) && !NOT_RELATIVE.test(before)) return [];
    const isShareOfSome = !before.trim() && after.startsWith(" of ");
    if (isShareOfSome || RELATIVE_AFTER.test(after)) return [];
    const quantities = boundedQuantities(clause);
    const isLimit = amount.threshold || quantities[0].bound !== "exact";
    if (!isLimit && NEGATION.test(before)) return [];
    const doubtful = clause.crowded || isEstimate(before) || isPartOfSum(clause) ||
      (/\btakes?\b/i.test(before) && after.startsWith(" to "));
    const unit = PLAIN_LENGTH.exec(amount.counted)?.[1].toLowerCase();
    const phrases = clausePhrases(clause).filter(({ place }) => !unit || place !== "counted");
    const [span, origin] = [spanOf(clause), originOf(clause)];
    const hasSubject = phrases.some(({ words }) => words.some(isTerm));
    const identifier = IDENTIFIER.exec(hasSubject ? before : `${before} ${setting.topic}`)?.[0];
    return {
      name: subjectName(`${before} ${amount.counted}`, isFiller) || setting.topic ||
        subjectName(after, isFiller),
      content: quantities.map((quantity) => describe(quantity, amount)).join(", "),
      line: sentence.lineAt(amount.start),
      quantities: unit ? quantities.map((quantity) => ({ ...quantity, unit })) : quantities,
      wording: {
        phrases,
        ...identifier && { identifier: contentStems(identifier) },
        ...identifier && CONSTANT.test(identifier) && { constant: identifier },
        ...wordingOf(setting),
        ...amount.threshold && { threshold: true },
        ...span && { span },
        ...origin && { origin },
        ...amount.counted && /\bafter $/i.test(before) && { inclusive: true },
        ...doubtful && { doubtful },
      },
    };
  });
}

/** "$4 of the fee" is not the fee. */
function isPartOfSum({ amount, after }: Clause): boolean {
  return unitNamed(amount.quantities[0].unit)?.dimension === "money" &&
    /^ of (?:the|each|every|that) /.test(after);
}

/** "Raise the limit from 14 to 30" as "the limit to 30", with every offset kept. */
function withoutChange(text: string): string {
  const blank = (words: string): string => " ".repeat(words.length);
  const stated = text.replace(CHANGE, blank);
  return stated === text && RANGE.test(text) ? text : stated.replace(FORMER_VALUE, blank);
}

/** The amount's quantities, with the bound that words further off give it: "the maximum is 5". */
function boundedQuantities({ amount, before, after }: Clause): Quantity[] {
  const [quantity] = amount.quantities;
  if (quantity.bound !== "exact") return amount.quantities;
  const refused = REFUSAL.test(`${before} ${after}`);
  const words = contentStems(`${before} ${after.split(" ", 4).join(" ")}`);
  const isLower = (refused && BELOW.test(before)) || words.some((word) => LOWER.has(word));
  const isUpper = (refused && ABOVE.test(before)) || words.some((word) => UPPER.has(word)) ||
    (amount.counted !== "" && ALLOWANCE.test(before));
  return [{ ...quantity, bound: isLower ? "min" : isUpper ? "max" : "exact" }];
}

function describe({ value, unit, bound }: Quantity, { counted }: Amount): string {
  const prefix = { exact: "", min: "at least ", max: "at most " }[bound];
  return `${prefix}${formatAmount(value, unitNamed(unit))} ${counted.toLowerCase()}`.trim();
}

/** See {@link Wording.origin}. */
function originOf({ after }: Clause): string[] | undefined {
  const [, origin] = ORIGIN.exec(after) ?? [];
  return origin ? phrasesOf(origin, "tail")[0]?.words : undefined;
}

/** What the grammar says of a duration whose kind no word names. See {@link Wording.span}. */
function spanOf({ amount, before, after }: Clause): Wording["span"] {
  if (unitNamed(amount.quantities[0].unit)?.dimension !== "duration") return undefined;
  const verb = PASSIVE.exec(before)?.[1];
  if (verb) return PERMISSION.test(verb) ? "lasts" : "takes";
  if (ARRIVAL.test(before)) return "takes";
  if (LASTING.test(before)) return "lasts";
  return BEFORE_END.test(after) ? "precedes" : undefined;
}
