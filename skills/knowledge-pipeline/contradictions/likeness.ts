/**
 * Whether a claim is about a code subject. Every word of the subject's core is in or above the
 * clause already; what decides is what else the clause says. "Refunds last 14 days" is about
 * `REFUND_WINDOW_DAYS`, but "Refunds arrive in 5 days" and "Gift refunds last 60 days" may not be.
 */

import { isScenery, isTerm, isVariant, roleOf } from "../claims/vocabulary.ts";
import type { Phrase } from "../claims/wording.ts";
import { stemSet } from "../claims/words.ts";
import type { Reading } from "./reading.ts";
import { CLASSIFIERS, type Subject } from "./subject.ts";

/** How well a claim fits a subject. */
export interface Likeness {
  certain: boolean;
  /** Higher for the subject that accounts for more of the claim. */
  score: number;
}

/** "Per month" says how a price is billed or a limit is counted; it is no other subject. */
const PERIODS = stemSet("persecond perminute hourly daily weekly monthly yearly");

/** Words with which a list is introduced. */
const LIST_WORDS = stemSet("follow below list these three four five six seven two move go through");

/** How well `reading` fits `subject`; `undefined` if it is plainly about something else. */
export function likeness(reading: Reading, subject: Subject): Likeness | undefined {
  const { said, around, wording, binding } = reading;
  const heard = (word: string): boolean => said.has(word) || around.has(word);
  const owners = subject.owners.filter(heard);
  const spelledOut = isSpelledOut(reading, subject);
  if (subject.commonplace && owners.length === 0 && !(spelledOut && binding)) return undefined;

  const isOwn = (word: string): boolean =>
    subject.words.includes(word) || subject.owners.includes(word);
  const isForeign = (word: string): boolean =>
    isTerm(word) && !isOwn(word) && !PERIODS.has(word) &&
    !(subject.fact.members && (CLASSIFIERS.has(word) || LIST_WORDS.has(word)));
  const names = ({ words }: Phrase): boolean => words.some((word) => subject.core.includes(word));
  const leads = wording.phrases.filter(({ place }) => place === "lead" || place === "counted");
  const loose = (phrases: readonly Phrase[]): string[] =>
    phrases.flatMap(({ words }) => words.filter((word) => isForeign(word) && !isScenery(word)));

  // Another noun joined to the subject, a condition or a variant makes it a special case.
  const narrowed =
    wording.phrases.some((phrase) =>
      phrase.words.some((word) => isForeign(word) && isVariant(word)) ||
      (names(phrase) && joinedWords(phrase, subject).some(isForeign)) ||
      (phrase.place === "condition" && loose([phrase]).length > 0)
    ) || wording.topic.some((word) => isVariant(word) && !isOwn(word));

  const roleHeard = reading.roles.some((role) => subject.roles.includes(role));
  const counted = leads.some((phrase) => phrase.place === "counted" && names(phrase));
  const ledBySubject = leads.some(names);
  const anchored = spelledOut || counted || (roleHeard && subject.core.length > 1);
  const leadAllowance = ledBySubject && anchored && binding ? 2 : 0;
  const tailAllowance = ledBySubject ? (binding ? 3 : 1) : (binding ? 1 : 0);
  const strayLeads = ledBySubject && (anchored || roleHeard)
    ? loose(leads)
    : leads.flatMap(({ words }) => words.filter(isForeign))
      .filter((word) => !(isScenery(word) && subject.core.length > 1));
  const tails = loose(wording.phrases.filter(({ place }) => place === "tail"));
  const inClause = subject.core.filter((word) => said.has(word));
  // A heading far above says what the page is about, not what this sentence is about.
  const nearby = subject.core.every((word) => said.has(word) || wording.topic.includes(word));

  const certain = !narrowed && !wording.doubtful && strayLeads.length <= leadAllowance &&
    tails.length <= tailAllowance && (nearby || (binding && inClause.length > 0)) &&
    (inClause.length === subject.core.length || topicFits(reading, isForeign));
  if (!certain && (inClause.length < subject.core.length || strayLeads.length > 2)) {
    return undefined;
  }
  const matched = subject.words.filter(heard).length + inClause.length;
  return { certain, score: 2 * matched + Math.min(owners.length, 3) };
}

/** Whether the clause, or the heading of a clause with no subject, uses the name word for word. */
export function isSpelledOut({ wording }: Reading, { words }: Subject): boolean {
  const name = words.filter((word) => isTerm(word) || roleOf(word));
  if (words.length < 2) return false;
  const required = name.length > 1 ? name : words;
  const holdsName = (phrase: readonly string[]): boolean =>
    required.every((word) => phrase.includes(word));
  return wording.phrases.some((phrase) => holdsName(phrase.words)) ||
    (holdsName(wording.topic) && !wording.phrases.some((phrase) => phrase.words.some(isTerm)));
}

/** The words of a phrase up to its verb, which the first word of a role or filler stands for. */
function joinedWords({ words }: Phrase, { core }: Subject): string[] {
  const last = words.findLastIndex((word) => core.includes(word));
  const verb = words.findIndex((word, index) => index > last && !isTerm(word));
  return verb < 0 ? words : words.slice(0, verb);
}

/** A heading that supplies part of the subject must not name a narrower one. */
function topicFits({ wording }: Reading, isForeign: (word: string) => boolean): boolean {
  return !wording.topic.some((word) => isForeign(word) && !isScenery(word));
}
