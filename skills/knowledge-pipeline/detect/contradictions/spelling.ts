/** Whether a claim uses a subject's name word for word. */

import { isTerm, roleOf } from "../../extract/claims/vocabulary.ts";
import type { Phrase } from "../../extract/claims/wording.ts";
import type { IndexedClaim } from "./reading.ts";
import type { Subject } from "./subject.ts";

/** Whether the clause, or the heading of a clause with no subject, uses the name word for word. */
export function isSpelledOut(
  { wording: { phrases, topic } }: IndexedClaim,
  subject: Subject,
): boolean {
  return phrases.some(({ words }) => holdsName(words, subject)) ||
    (holdsName(topic, subject) && !phrases.some(({ words }) => words.some(isTerm)));
}

/**
 * Whether the name's words are spread over the clause, as `CART_ABANDONED_HOURS` is over "a cart
 * counts as abandoned". The name then tells what happens as well as to what. Had they stood in one
 * noun phrase, the clause's verb could be about anything.
 */
export function isSpreadOut({ wording, said, binding }: IndexedClaim, { core }: Subject): boolean {
  if (!binding || core.length < 2 || !core.every((word) => said.has(word))) return false;
  return !wording.phrases.some(({ words, verbAt }) =>
    core.every((word) => words.slice(0, verbAt).includes(word)) ||
    (verbAt !== undefined && core.every((word) => words.slice(verbAt + 1).includes(word)))
  );
}

/** Whether the clause's verb is a word of the name, as "edit" is of `MESSAGE_EDIT_WINDOW`. */
export function namesTheDeed({ wording }: IndexedClaim, { core }: Subject): boolean {
  return wording.phrases.some(({ words, verbAt }) =>
    verbAt !== undefined && core.includes(words[verbAt])
  );
}

/** The phrase that is the whole name and has no verb: "the refund window", not "refunds last". */
export function nounPhraseOf({ wording }: IndexedClaim, subject: Subject): Phrase | undefined {
  return wording.phrases.findLast(({ words, verbAt, place }) =>
    place === "lead" && holdsName(words.slice(0, verbAt), subject)
  );
}

/** Whether a rule stands directly under a heading that is the subject's name. */
export function isHeadedBy({ binding, wording }: IndexedClaim, subject: Subject): boolean {
  return binding && holdsName(wording.topic, subject);
}

/** Whether `text` has each telling word of a name of two words or more. */
export function holdsName(text: readonly string[], { words }: Subject): boolean {
  const telling = words.filter((word) => isTerm(word) || roleOf(word));
  const required = telling.length > 1 ? telling : words;
  return words.length > 1 && required.every((word) => text.includes(word));
}
