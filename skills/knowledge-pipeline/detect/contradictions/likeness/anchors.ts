/**
 * Whether a claim says both what a name is about and its kind of value. Its other words, such as
 * who acts and by which verb, then matter little. Otherwise an unknown verb is the only thing that
 * tells the kind of value, and nothing shows that it is the name's.
 */

import { PERIODS } from "../../../extract/claims/vocabulary.ts";
import { stem } from "../../../extract/claims/words.ts";
import { isSpreadOut, namesTheDeed } from "../spelling.ts";
import type { Pairing } from "./pairing.ts";

const TIMES = stem("times");

/** Whether more than one word ties the start of the clause to the subject. */
export function isAnchored(pairing: Pairing): boolean {
  const { reading, subject } = pairing;
  const lacksUnit = subject.unit && !reading.fact.quantities?.[0].unit;
  if (!pairing.ledBySubject || lacksUnit) return false;
  if (subject.core.every((word) => PERIODS.has(word))) return false;
  if (pairing.spelledOut || pairing.phrasesAt("counted").some(pairing.names)) return true;
  if (subject.core.length > 1) return isNamedWithItsKind(pairing);
  return !subject.commonplace && (isLimitedDeed(pairing) || isLimitedObject(pairing));
}

/** A name of several words, whose kind of value is either said too or needs no saying. */
function isNamedWithItsKind(pairing: Pairing): boolean {
  const { reading, subject } = pairing;
  // Where a heading has to supply a word of the name, an unknown word may stand in its place.
  if (pairing.sharesRole()) return subject.core.every((word) => reading.said.has(word));
  if (subject.roles.includes("threshold")) return reading.wording.threshold === true;
  return isSpreadOut(reading, subject) &&
    (subject.roles.length === 0 || namesTheDeed(reading, subject));
}

/** "Can be refilled up to five times" is `MAX_REFILLS`, whatever the thing refilled is called. */
function isLimitedDeed(pairing: Pairing): boolean {
  const { reading, subject } = pairing;
  return namesTheDeed(reading, subject) && pairing.claims("max") &&
    (subject.roles.includes("promise") || (subject.bound === "max" && reading.said.has(TIMES)));
}

/** "Discounts of up to 15%" is `MAX_DISCOUNT`, whoever grants them and by whatever verb. */
function isLimitedObject(pairing: Pairing): boolean {
  const last = pairing.phrasesAt("lead").at(-1);
  return last !== undefined && pairing.names(last) && pairing.claims(pairing.subject.bound);
}
