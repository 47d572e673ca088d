/** Whether a claim says enough of a subject's name, and of its owner's, to mean it. */

import { DEFAULT, isCommonplace, isScenery, isTerm } from "../../../extract/claims/vocabulary.ts";
import { stem } from "../../../extract/claims/words.ts";
import { TIMEOUT } from "../implied.ts";
import { isShared } from "../subject.ts";
import type { Pairing } from "./pairing.ts";

/** The one guide that is about the project as a whole. */
const ROOT_README = /^readme\.\w+$/i;
const DELETE = stem("delete");

/** Whether the claim is about this one of the many things that may have the subject's name. */
export function meansThisOwner(pairing: Pairing): boolean {
  const { commonplace, owners } = pairing.subject;
  if (isAnothersPart(pairing)) return false;
  return !commonplace || owners.some(pairing.isHeard) || isProjectWide(pairing);
}

/** The clause names the subject, or a heading that is near and no narrower completes the name. */
export function isFullyNamed(pairing: Pairing): boolean {
  const { binding, said, wording: { topic, origin } } = pairing.reading;
  const { core, words, code } = pairing.subject;
  if (code && !words.every(pairing.isHeard)) return false;
  // What happens "30 days after the grace period" is not the grace period.
  if (!pairing.ledBySubject && core.every((word) => origin?.includes(word))) return false;
  if (!binding && !isNamedByGuide(pairing)) return false;
  if (core.every((word) => said.has(word))) return true;
  if (isRightToDelete(pairing) || hasAnotherObject(pairing)) return false;
  const isNear = core.every((word) => said.has(word) || topic.includes(word));
  return (isNear || (binding && core.some((word) => said.has(word)))) &&
    !topic.some((word) => pairing.isForeign(word) && !isScenery(word));
}

/** Many domains have a cache, so "the cache" under a heading of its own is not this one's. */
function isAnothersPart({ subject, reading, isHeard, isForeign }: Pairing): boolean {
  const { core, owners, fact } = subject;
  return reading.binding && !core.some(isTerm) && !isShared(fact.domain) &&
    owners.filter(isHeard).every(isCommonplace) && reading.wording.topic.some(isForeign) &&
    reading.wording.constant !== fact.name && !isHeard(stem(fact.domain));
}

/** A rule for `MAX_RETRIES` that names no part of the project, nor stands under one, is for all. */
function isProjectWide({ reading, subject: { words, fact }, isForeign }: Pairing): boolean {
  if (words.length < 2) return false;
  if (reading.wording.constant === fact.name) return true;
  if (ROOT_README.test(reading.fact.path)) {
    return words.length > 2 && words.every((word) => reading.said.has(word));
  }
  // Every client has a timeout, so one domain's is not another's.
  const isAnothers = words.includes(TIMEOUT) && !isShared(fact.domain);
  return reading.binding && !isAnothers && !reading.wording.topic.some(isForeign);
}

/** "Can delete a message for a day" has a verb of its own, so no heading supplies another. */
function isRightToDelete({ reading: { wording }, subject }: Pairing): boolean {
  return wording.span === "lasts" && !subject.roles.includes("retention") &&
    wording.phrases.some(({ words, verbAt }) => verbAt === 0 && words[0] === DELETE);
}

/** "Cancel a subscription" has an object of its own, so the domain does not supply "order". */
function hasAnotherObject({ reading, subject, leads, names, isForeign }: Pairing): boolean {
  const lacksObject = subject.core.some((word) => !reading.said.has(word) && isScenery(word));
  const objects = leads.some(names) ? leads.slice(leads.findLastIndex(names) + 1) : [];
  return lacksObject &&
    objects.some(({ words }) => words.some((word) => isScenery(word) && isForeign(word)));
}

/** Guides are full of lists, options and other programs' settings, so they must name more. */
function isNamedByGuide({ reading, subject, isHeard }: Pairing): boolean {
  const { words, holders, commonplace, code, fact } = subject;
  if (fact.members && !words.every(isHeard)) return false;
  if (code && holders.length > 0 && !reading.said.has(DEFAULT)) return false;
  const isOneOfMany = commonplace || code ||
    (fact.members && fact.extractor === "validation-rules");
  return !isOneOfMany || holders.every(isHeard);
}
