/** A claim beside a code subject, and what each word of the claim is to that subject. */

import { UNITS } from "../../../extract/claims/units.ts";
import { isEvent, isManner, isScenery, isTerm } from "../../../extract/claims/vocabulary.ts";
import type { Phrase } from "../../../extract/claims/wording.ts";
import { stem, stemSet } from "../../../extract/claims/words.ts";
import { isImplied } from "../implied.ts";
import type { IndexedClaim } from "../reading.ts";
import { isSpelledOut } from "../spelling.ts";
import { CLASSIFIERS, type Subject } from "../subject.ts";

/** Words that only bring in a list. */
const LIST_WORDS = stemSet(
  "support follow below list two three four five six seven move send classify",
);
/** Light verbs elsewhere, these pick some values of a list: "closed stages". */
const SELECTORS = stemSet("open close start initial");
const UNIT_WORDS = stemSet(UNITS.flatMap(({ spellings }) => spellings).join(" "));
const HOLD = stem("hold");

/** The questions that every test of likeness asks. */
export class Pairing {
  readonly spelledOut: boolean;
  /** The phrases before the value, and what the value counts. */
  readonly leads: Phrase[];
  readonly ledBySubject: boolean;

  constructor(readonly reading: IndexedClaim, readonly subject: Subject) {
    this.spelledOut = isSpelledOut(reading, subject);
    this.leads = this.phrasesAt("lead", "counted");
    this.ledBySubject = this.leads.some(this.names);
  }

  phrasesAt(...places: Phrase["place"][]): Phrase[] {
    return this.reading.wording.phrases.filter(({ place }) => places.includes(place));
  }

  /** The words of `phrases` that neither the subject nor everyday language accounts for. */
  unexplained(phrases: readonly Pick<Phrase, "words">[]): string[] {
    return phrases.flatMap(({ words }) => words)
      .filter((word) => this.isForeign(word) && !isScenery(word) && !isEvent(word));
  }

  /** Whether both say the same kind of value. */
  sharesRole(): boolean {
    const { roles } = this.reading;
    // "Within 4 hours" is how a promise is put into words.
    const isPromise = roles.length === 0 && this.claims("max") && this.subject.core.length > 1;
    return this.subject.roles.some((role) =>
      roles.includes(role) || (isPromise && role === "promise")
    );
  }

  /** Whether the claim's value is a limit on this side. */
  claims(bound: Subject["bound"]): boolean {
    return bound !== undefined && this.reading.fact.quantities?.[0].bound === bound;
  }

  readonly names = ({ words }: Phrase): boolean =>
    words.some((word) => this.subject.core.includes(word));

  readonly isOwn = (word: string): boolean => {
    const { words, owners, commonplace } = this.subject;
    return words.includes(word) || owners.includes(word) || UNIT_WORDS.has(word) ||
      (!commonplace && this.reading.domain.includes(word));
  };

  readonly isHeard = (word: string): boolean =>
    this.reading.said.has(word) || this.reading.around.has(word);

  /** Whether a word of the claim points to something other than the subject. */
  readonly isForeign = (word: string): boolean => {
    if (this.isOwn(word)) return false;
    // A cart may hold items, but to hold a slot for a time is a rule of its own.
    if (word === HOLD) return this.reading.wording.span === "lasts" && this.subject.core.length < 2;
    if (this.subject.fact.members && SELECTORS.has(word)) return true;
    if (!isTerm(word) || isManner(word)) return false;
    if (this.subject.fact.members) return !CLASSIFIERS.has(word) && !LIST_WORDS.has(word);
    return !isImplied(word, this.subject, this.reading);
  };
}
