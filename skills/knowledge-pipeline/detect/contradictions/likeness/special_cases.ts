/** The signs that a claim is about only some of a subject's cases, or about a thing named after it. */

import {
  isCommonplace,
  isEvent,
  isLightVerb,
  isTerm,
  isVariant,
  PEOPLE,
  roleOf,
} from "../../../extract/claims/vocabulary.ts";
import type { Phrase } from "../../../extract/claims/wording.ts";
import { stemSet } from "../../../extract/claims/words.ts";
import { ALARMS, mixesIdleWithTotal } from "../implied.ts";
import { isSpreadOut, namesTheDeed, nounPhraseOf } from "../spelling.ts";
import type { Pairing } from "./pairing.ts";

/** Papers that stand for what they are about: to submit an expense report is to submit expenses. */
const PAPERS = stemSet("report claim form");

/** Another noun joined to the subject, a condition or a variant makes it a special case. */
export function isSpecialCase(pairing: Pairing): boolean {
  const { reading, subject, isForeign } = pairing;
  const { phrases, topic, identifier = [] } = reading.wording;
  // What is counted is no variant: "at most 24 students".
  const uncounted = pairing.phrasesAt("lead", "tail", "condition").flatMap(({ words }) => words);
  // Once the whole name is said, another mention of one of its words cannot narrow it.
  const name = nounPhraseOf(reading, subject);
  const mentions = name ? [name] : phrases;
  return [...topic, ...uncounted].some((word) => isVariant(word) && isForeign(word)) ||
    pairing.phrasesAt("lead").some((phrase) => singlesOutPeople(phrase, pairing)) ||
    !identifier.every(pairing.isOwn) ||
    pairing.unexplained(pairing.leads).some((word) => ALARMS.has(word)) ||
    mixesIdleWithTotal([...reading.said], subject.words) ||
    mentions.some((phrase) => namesAPrice(phrase, pairing)) ||
    mentions.some((phrase) => nounsAroundSubject(phrase, pairing).some(isForeign)) ||
    pairing.unexplained(pairing.phrasesAt("condition")).length > 0;
}

/** "Verified sellers" are not all sellers. */
function singlesOutPeople({ words, verbAt }: Phrase, { isForeign }: Pairing): boolean {
  const before = words.findIndex((word) => PEOPLE.has(word)) - 1;
  return before >= 0 && before !== verbAt && isForeign(words[before]) && !isEvent(words[before]);
}

/** "Exchange rates are valid for a day" times a rate, not an exchange. */
function namesAPrice({ words, verbAt }: Phrase, { subject, isOwn }: Pairing): boolean {
  const next = words.findLastIndex((word) => subject.core.includes(word)) + 1;
  const role = next > 0 && next !== verbAt ? roleOf(words[next]) : undefined;
  return (role === "price" || role === "proportion") && !isOwn(words[next]) &&
    subject.roles.includes("lifetime");
}

/** The words of a phrase between the verbs on either side of the subject. */
function nounsAroundSubject(phrase: Phrase, { reading, subject }: Pairing): string[] {
  const { words, place, opensWithState, verbAt } = phrase;
  const isCore = (word: string): boolean => subject.core.includes(word);
  const [first, last] = [words.findIndex(isCore), words.findLastIndex(isCore)];
  if (first < 0) return [];
  const isSpread = isSpreadOut(reading, subject);
  // "Declined payments are retried" picks out no kind of payment: no others need a retry.
  const isMereState = opensWithState && isSpread && !subject.roles.includes("lifetime");
  const isBeforeNoun = (word: string, at: number): boolean =>
    at === verbAt || isLightVerb(word) || (at === 0 ? !!isMereState : roleOf(word) === "retention");
  const isAfterNoun = (word: string, at: number): boolean =>
    at === verbAt || !isTerm(word) || (place === "counted" && isCommonplace(word)) ||
    (PAPERS.has(word) && isSpread && namesTheDeed(reading, subject));
  const start = words.slice(0, first).findLastIndex(isBeforeNoun) + 1;
  const end = words.findIndex((word, at) => at > last && isAfterNoun(word, at));
  return words.slice(start, end < 0 ? undefined : end);
}
