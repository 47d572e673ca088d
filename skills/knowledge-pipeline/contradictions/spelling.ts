/** Whether a claim uses a subject's name word for word. */

import { isTerm, roleOf } from "../claims/vocabulary.ts";
import type { Reading } from "./reading.ts";
import type { Subject } from "./subject.ts";

/** Whether the clause, or the heading of a clause with no subject, uses the name word for word. */
export function isSpelledOut({ wording: { phrases, topic } }: Reading, subject: Subject): boolean {
  return phrases.some(({ words }) => holdsName(words, subject)) ||
    (holdsName(topic, subject) && !phrases.some(({ words }) => words.some(isTerm)));
}

/** Whether a rule stands directly under a heading that is the subject's name. */
export function isHeadedBy({ binding, wording }: Reading, subject: Subject): boolean {
  return binding && holdsName(wording.topic, subject);
}

/** Whether `text` has each telling word of a name of two words or more. */
export function holdsName(text: readonly string[], { words }: Subject): boolean {
  const telling = words.filter((word) => isTerm(word) || roleOf(word));
  const required = telling.length > 1 ? telling : words;
  return words.length > 1 && required.every((word) => text.includes(word));
}
