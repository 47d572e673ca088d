/** The signs that a claim names a subject, yet gives its value to another rule about it. */

import { isScenery, UPPER } from "../../../extract/claims/vocabulary.ts";
import { stem, stemSet } from "../../../extract/claims/words.ts";
import { namesTheDeed, nounPhraseOf } from "../spelling.ts";
import type { Pairing } from "./pairing.ts";

/** What follows from passing a limit, rather than from a rule of its own. */
const PENALTIES = stemSet("lock cancel log return error");
const REQUIRE = stem("require");

/** Whether the value is that of something done to the subject, or set off by it. */
export function isAnotherRule(pairing: Pairing): boolean {
  return isAnotherThreshold(pairing) || isObjectOfAnotherVerb(pairing) ||
    isSubjectOfAnotherVerb(pairing) || isAnothersRequirement(pairing) || isSequel(pairing);
}

/** "A suspended account is closed after 90 days" tells what follows `ACCOUNT_SUSPENSION_DAYS`. */
function isSequel({ reading, subject, leads }: Pairing): boolean {
  const name = nounPhraseOf(reading, subject);
  if (!name?.opensWithState || subject.roles.length > 0 || subject.bound) return false;
  return subject.core.includes(name.words[0]) &&
    leads.some(({ words, verbAt }) =>
      verbAt !== undefined && !subject.words.includes(words[verbAt])
    );
}

/** "SSO requires 20 seats" is a rule about SSO, not `MIN_SEATS`. */
function isAnothersRequirement(pairing: Pairing): boolean {
  const leads = pairing.phrasesAt("lead");
  return pairing.subject.core.length === 1 && pairing.reading.said.has(REQUIRE) &&
    !leads.some(pairing.names) && pairing.unexplained(leads).length > 0;
}

/** "Uploads over 2 MB are compressed" is no limit on uploads, but a rule of its own. */
function isAnotherThreshold(pairing: Pairing): boolean {
  const { reading, subject } = pairing;
  const { bound, core, roles } = subject;
  const isCap = [...reading.said].some((word) => UPPER.has(word));
  if (roles.includes("threshold")) return isCap && !bound && !pairing.sharesRole();
  if (!reading.wording.threshold) return false;
  if (roles.length === 1 && roles[0] === "price") return !bound;
  if (pairing.sharesRole()) return false;
  if (core.length > 1 && !bound && namesTheDeed(reading, subject)) return false;
  if (roles.length === 0 && pairing.unexplained(pairing.leads).length > 0) return true;
  const isLimit = bound !== undefined || subject.fact.extractor === "validation-rules" ||
    roles.includes("retention") || core.every(isScenery);
  return isLimit && pairing.phrasesAt("tail").flatMap(({ words }) => words)
    .some((word) => pairing.isForeign(word) && !isScenery(word) && !PENALTIES.has(word));
}

/**
 * A name with no word for its kind of duration is a mere thing, and any verb may act on a thing:
 * "a job sweeps stock reservations every minute" is not `STOCK_RESERVATION_MINUTES`.
 */
function isObjectOfAnotherVerb(pairing: Pairing): boolean {
  const { core, roles, bound, unit } = pairing.subject;
  if (unit?.dimension !== "duration" || roles.length > 0 || bound) return false;
  if (namesTheDeed(pairing.reading, pairing.subject)) return false;
  const words = pairing.phrasesAt("lead").flatMap((phrase) => phrase.words);
  const nameAt = words.findIndex((word) => core.includes(word));
  return nameAt > 0 && pairing.unexplained([{ words: words.slice(0, nameAt) }]).length > 0;
}

/** In "the refund window can be paused for 3 days" the value belongs to the pause. */
function isSubjectOfAnotherVerb(pairing: Pairing): boolean {
  const { reading, subject } = pairing;
  // A thing has many periods, but seldom two upper limits in one unit.
  if (subject.unit?.dimension !== "duration" && pairing.claims(subject.bound)) return false;
  const name = nounPhraseOf(reading, subject);
  if (!name) return false;
  const leads = pairing.phrasesAt("lead");
  return pairing.unexplained(leads.slice(leads.indexOf(name))).length > 0;
}
