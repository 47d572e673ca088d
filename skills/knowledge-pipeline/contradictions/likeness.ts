/**
 * Whether a claim is about a code subject. Every word of the subject's core is in or above the
 * clause already; what decides is what else the clause says. "Refunds last 14 days" is about
 * `REFUND_WINDOW_DAYS`, but "Refunds arrive in 5 days" and "Gift refunds last 60 days" may not be.
 */

import { UNITS } from "../claims/units.ts";
import {
  DEFAULT,
  isEvent,
  isLightVerb,
  isManner,
  isScenery,
  isTerm,
  isVariant,
  PERIODS,
  UPPER,
} from "../claims/vocabulary.ts";
import type { Phrase } from "../claims/wording.ts";
import { stemSet } from "../claims/words.ts";
import type { Reading } from "./reading.ts";
import { ALARMS, isImplied, mixesIdleWithTotal, TIMEOUT } from "./implied.ts";
import { isHeadedBy, isSpelledOut } from "./spelling.ts";
import { CLASSIFIERS, isShared, type Subject } from "./subject.ts";

/** How well a claim fits a subject. */
export interface Likeness {
  certain: boolean;
  /** Higher for the subject that accounts for more of the claim. */
  score: number;
  /** Whether only a heading ties the claim to the subject. */
  byHeading: boolean;
}

/** How many unexplained words a certain match may have before and after its value. */
const LEEWAY = { binding: { lead: 2, tail: 3 }, prose: { lead: 0, tail: 1 } };

/** What follows from passing a limit, rather than from a rule of its own. */
const PENALTIES = stemSet("lock cancel log return error");
const LIST_WORDS = stemSet("support follow below list two three four five six seven move send");
/** The one guide that is about the project as a whole. */
const ROOT_README = /^readme\.\w+$/i;
const UNIT_WORDS = stemSet(UNITS.flatMap(({ spellings }) => spellings).join(" "));

/** How well `reading` fits `subject`; `undefined` if it is plainly about something else. */
export function likeness(reading: Reading, subject: Subject): Likeness | undefined {
  return new Pairing(reading, subject).likeness();
}

class Pairing {
  readonly #spelledOut: boolean;
  readonly #leads: Phrase[];
  readonly #ledBySubject: boolean;

  constructor(readonly reading: Reading, readonly subject: Subject) {
    this.#spelledOut = isSpelledOut(reading, subject);
    this.#leads = this.#phrasesAt("lead", "counted");
    this.#ledBySubject = this.#leads.some((phrase) => this.#names(phrase));
  }

  likeness(): Likeness | undefined {
    const { binding, said, wording } = this.reading;
    const { core, words, owners, commonplace } = this.subject;
    const ownersHeard = owners.filter(this.#isHeard).length;
    if (commonplace && ownersHeard === 0 && !this.#isProjectWide()) return undefined;
    const coreSaid = core.filter((word) => said.has(word)).length;
    const certain = !wording.doubtful && !this.#isNarrowed() && this.#isFullyNamed(coreSaid) &&
      this.#saysLittleElse();
    const isWorthARemark = coreSaid === core.length &&
      (binding ? this.#strayLeads().length <= LEEWAY.binding.lead : this.#spelledOut);
    if (!certain && !isWorthARemark) return undefined;
    const matched = words.filter(this.#isHeard).length + coreSaid;
    const byHeading = !this.#ledBySubject && isHeadedBy(this.reading, this.subject);
    return { certain, score: 2 * matched + Math.min(ownersHeard, 3), byHeading };
  }

  /** A rule for `MAX_RETRIES` that names no part of the project, nor stands under one, is for all. */
  #isProjectWide(): boolean {
    const { binding, wording } = this.reading;
    const { words, fact } = this.subject;
    if (words.length < 2) return false;
    if (wording.constant === fact.name) return true;
    if (ROOT_README.test(this.reading.fact.path)) {
      return words.length > 2 && words.every((word) => this.reading.said.has(word));
    }
    // Every client has a timeout, so one domain's is not another's.
    const isAnothers = words.includes(TIMEOUT) && !isShared(fact.domain);
    return binding && !isAnothers && !wording.topic.some(this.#isForeign);
  }

  /** Another noun joined to the subject, a condition or a variant makes it a special case. */
  #isNarrowed(): boolean {
    const { phrases, topic, identifier = [] } = this.reading.wording;
    const everyWord = [...topic, ...phrases.flatMap(({ words }) => words)];
    return everyWord.some((word) => isVariant(word) && this.#isForeign(word)) ||
      identifier.some((word) => !this.#isOwn(word)) ||
      this.#unexplained(this.#leads).some((word) => ALARMS.has(word)) ||
      mixesIdleWithTotal([...this.reading.said], this.subject.words) ||
      phrases.some((phrase) => this.#joinedToSubject(phrase).some(this.#isForeign)) ||
      this.#unexplained(this.#phrasesAt("condition")).length > 0;
  }

  /** The clause names the subject, or a heading that is near and no narrower completes the name. */
  #isFullyNamed(coreSaid: number): boolean {
    const { binding, said, wording: { topic } } = this.reading;
    const { core, words, code } = this.subject;
    if (code && !words.every(this.#isHeard)) return false;
    if (!binding && !this.#isNamedByGuide()) return false;
    if (coreSaid === core.length) return true;
    const isNear = core.every((word) => said.has(word) || topic.includes(word));
    return (isNear || (binding && coreSaid > 0)) &&
      !topic.some((word) => this.#isForeign(word) && !isScenery(word));
  }

  /** Guides are full of lists, options and other programs' settings, so they must name more. */
  #isNamedByGuide(): boolean {
    const { words, holders, commonplace, code, fact } = this.subject;
    if (fact.members && !words.every(this.#isHeard)) return false;
    if (code && holders.length > 0 && !this.reading.said.has(DEFAULT)) return false;
    const isOneOfMany = commonplace || code ||
      (fact.members && fact.extractor === "validation-rules");
    return !isOneOfMany || holders.every(this.#isHeard);
  }

  #saysLittleElse(): boolean {
    const { lead, tail } = this.reading.binding ? LEEWAY.binding : LEEWAY.prose;
    const tailLeeway = this.#ledBySubject ? tail : Math.min(lead, 1);
    return !this.#isAnotherThreshold() &&
      this.#strayLeads().length <= (this.#isAnchored() ? lead : 0) &&
      this.#unexplained(this.#phrasesAt("tail")).length <= tailLeeway;
  }

  /** "Uploads over 2 MB are compressed" is no limit on uploads, but a rule of its own. */
  #isAnotherThreshold(): boolean {
    const { bound, core, roles } = this.subject;
    const isCap = [...this.reading.said].some((word) => UPPER.has(word));
    if (roles.includes("threshold")) return isCap && !bound && !this.#sharesRole();
    if (!this.reading.wording.threshold) return false;
    if (roles.length === 1 && roles[0] === "price") return !bound;
    if (this.#sharesRole()) return false;
    if (roles.length === 0 && this.#unexplained(this.#leads).length > 0) return true;
    const isLimit = bound !== undefined || this.subject.fact.extractor === "validation-rules" ||
      roles.includes("retention") || core.every(isScenery);
    return isLimit && this.#phrasesAt("tail").flatMap(({ words }) => words)
      .some((word) => this.#isForeign(word) && !isScenery(word) && !PENALTIES.has(word));
  }

  /** Whether more than one word ties the start of the clause to the subject. */
  #isAnchored(): boolean {
    const isCounted = this.#phrasesAt("counted").some((phrase) => this.#names(phrase));
    const lacksUnit = this.subject.unit && !this.reading.fact.quantities?.[0].unit;
    return this.#ledBySubject && !lacksUnit &&
      !this.subject.core.every((word) => PERIODS.has(word)) &&
      (this.#spelledOut || isCounted || (this.#sharesRole() && this.subject.core.length > 1));
  }

  #strayLeads(): string[] {
    const { wording: { threshold } } = this.reading;
    // An event is then what the rule brings about: "unpaid orders are cancelled after an hour".
    const mayHaveEvents = this.#ledBySubject
      ? this.#isAnchored() || this.#sharesRole() || (threshold && this.subject.core.length > 1)
      : isHeadedBy(this.reading, this.subject);
    if (mayHaveEvents) return this.#unexplained(this.#leads);
    const mayHaveScenery = this.#ledBySubject || this.#spelledOut || this.subject.core.length > 1;
    return this.#leads.flatMap(({ words }) => words.filter(this.#isForeign))
      .filter((word) => !(mayHaveScenery && isScenery(word)));
  }

  #unexplained(phrases: readonly Phrase[]): string[] {
    return phrases.flatMap(({ words }) => words)
      .filter((word) => this.#isForeign(word) && !isScenery(word) && !isEvent(word));
  }

  /** The words of a phrase between the verbs on either side of the subject. */
  #joinedToSubject({ words }: Phrase): string[] {
    const isCore = (word: string): boolean => this.subject.core.includes(word);
    const [first, last] = [words.findIndex(isCore), words.findLastIndex(isCore)];
    if (first < 0) return [];
    const start = words.slice(0, first).findLastIndex(isLightVerb) + 1;
    const end = words.findIndex((word, index) => index > last && !isTerm(word));
    return words.slice(start, end < 0 ? undefined : end);
  }

  #sharesRole(): boolean {
    return this.reading.roles.some((role) => this.subject.roles.includes(role));
  }

  #phrasesAt(...places: Phrase["place"][]): Phrase[] {
    return this.reading.wording.phrases.filter(({ place }) => places.includes(place));
  }

  #names({ words }: Phrase): boolean {
    return words.some((word) => this.subject.core.includes(word));
  }

  #isOwn(word: string): boolean {
    const { words, owners, commonplace } = this.subject;
    return words.includes(word) || owners.includes(word) || UNIT_WORDS.has(word) ||
      (!commonplace && this.reading.domain.includes(word));
  }

  readonly #isHeard = (word: string): boolean =>
    this.reading.said.has(word) || this.reading.around.has(word);

  /** Whether a word of the claim points to something other than the subject. */
  readonly #isForeign = (word: string): boolean => {
    if (!isTerm(word) || isManner(word) || this.#isOwn(word)) return false;
    if (this.subject.fact.members) return !CLASSIFIERS.has(word) && !LIST_WORDS.has(word);
    return !isImplied(word, this.subject);
  };
}
