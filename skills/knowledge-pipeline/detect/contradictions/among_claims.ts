/** Compares claims with each other: document against document, ticket against either. */

import { compareCodes } from "../../extract/claims/codes.ts";
import { unitNamed } from "../../extract/claims/units.ts";
import {
  DEFAULT,
  isCommonplace,
  isEvent,
  isManner,
  isScenery,
  isTerm,
  isVariant,
  PERIODS,
  roleOf,
} from "../../extract/claims/vocabulary.ts";
import type { Wording } from "../../extract/claims/wording.ts";
import { stemSet } from "../../extract/claims/words.ts";
import type { Quantity } from "../../fact.ts";
import type { Comparison, Contradiction } from "./comparison.ts";
import { mixesIdleWithTotal } from "./implied.ts";
import { compareLists } from "./lists.ts";
import { agree, areComparable } from "./measure.ts";
import { type IndexedClaim, termsIn } from "./reading.ts";
import { CLASSIFIERS } from "./subject.ts";

/** Each claim meets at most this many others of its subject, which keeps the work linear. */
const MAX_REFERENCES = 8;

const [EARN, PAY] = stemSet("earn pay");
/** Objects that add nothing to their verb. */
const THINGS = stemSet("item file");

/** The contradictions between claims that are about exactly the same words. */
export function compareClaims(readings: readonly IndexedClaim[]): Omit<Comparison, "links"> {
  const result: Omit<Comparison, "links"> = { contradictions: [], uncertain: [] };
  for (const [key, group] of Map.groupBy(readings, subjectKey)) {
    if (key === undefined) continue;
    const references: IndexedClaim[] = [];
    for (const reading of group) {
      const rivals = references.filter((other) => differ(other, reading));
      const sure = rivals.find((other) => isCertain(other, reading));
      const rival = sure ?? rivals.find((other) => other.binding && reading.binding);
      if (rival) (sure ? result.contradictions : result.uncertain).push(pair(rival, reading));
      if (references.length < MAX_REFERENCES) references.push(reading);
    }
  }
  return result;
}

/** What a claim is about, with every word that narrows it; `undefined` if nothing says. */
function subjectKey(reading: IndexedClaim): string | undefined {
  const { fact, wording } = reading;
  const terms = subjectTerms(reading);
  const named = terms.length > 0 ? terms : [...reading.said].filter(roleOf);
  if (named.length === 0) return undefined;
  const variants = [...reading.said, ...wording.topic, ...wording.background].filter(isVariant);
  const conditions = termsIn(reading, ["condition"]).filter((word) => !isScenery(word));
  const periods = [...reading.said].filter((word) => PERIODS.has(word));
  const words = new Set([...named, ...periods, ...variants, ...conditions]);
  const kind = fact.members ? "list" : unitNamed(fact.quantities?.[0].unit)?.dimension;
  // Many parts of a system have a timeout or a page size of their own.
  const owner = named.every(isCommonplace) ? fact.domain : "";
  return [kind, owner, ...[...words].sort()].join(" ");
}

function subjectTerms(reading: IndexedClaim): string[] {
  // "Refunds over $500 need approval" is about approval as much as about refunds.
  const isSum = reading.wording.threshold &&
    unitNamed(reading.fact.quantities?.[0].unit)?.dimension === "money";
  const candidates = [
    isSum ? termsIn(reading, ["lead", "tail"]).filter((word) => !isScenery(word)) : [],
    termsIn(reading, ["lead", "counted"]).slice(actorOf(reading).length),
    termsIn(reading, ["tail", "condition"]),
    reading.wording.topic.filter(isTerm),
  ];
  const terms = candidates.find((words) => words.length > 0) ?? [];
  if (reading.fact.members) return terms.filter((word) => !CLASSIFIERS.has(word));
  // "Return an item within 14 days" is about returns.
  // "Pay a commission of 10%" is about the commission.
  const isPaying = (word: string): boolean =>
    word === PAY && terms[0] === PAY &&
    unitNamed(reading.fact.quantities?.[0].unit)?.dimension !== "duration";
  const isObject = terms.length > 1 && termsIn(reading, ["counted"]).length === 0;
  return isObject ? terms.filter((word) => !THINGS.has(word) && !isPaying(word)) : terms;
}

/**
 * The everyday noun that opens a clause about something else: "sellers" in "sellers can request a
 * payout". A text that leaves it out is still about the same, but one with another actor is not.
 */
function actorOf(reading: IndexedClaim): string[] {
  const [first] = reading.wording.phrases;
  if (first?.place !== "lead" || reading.fact.members || !reading.binding) return [];
  const actor = first.words.slice(0, first.verbAt).filter((word) =>
    isTerm(word) && !isManner(word)
  );
  const rest = termsIn(reading, ["lead"]).slice(actor.length);
  const isEveryday = actor.some(isScenery) &&
    actor.every((word) => isScenery(word) || isEvent(word));
  const namesMore = rest.some((word) => !isScenery(word) && !isEvent(word)) ||
    (rest.length > 0 && reading.roles.includes("price"));
  // What agents earn is not what the platform takes, though both are a commission.
  return isEveryday && namesMore && !reading.said.has(EARN) ? actor : [];
}

function sharesActor(a: IndexedClaim, b: IndexedClaim): boolean {
  const [first, second] = [actorOf(a).at(-1), actorOf(b).at(-1)];
  if (first === second) return true;
  if (first && second) return false;
  // In "invoices are archived" the actor is all that tells what is archived, unless a domain does.
  const { wording, domain } = first ? a : b;
  const verbs = wording.phrases.map(({ words, verbAt = -1 }) => words[verbAt]);
  return domain.includes((first ?? second)!) ||
    subjectTerms(first ? a : b).some((word) => !verbs.includes(word));
}

function spanIn({ wording, roles }: IndexedClaim): Wording["span"] {
  if (roles.includes("promise")) return "takes";
  return roles.length === 0 || wording.span === "lasts" ? wording.span : undefined;
}

function differ(a: IndexedClaim, b: IndexedClaim): boolean {
  // One text that gives two values is drawing a distinction, not contradicting itself.
  if (a.fact.path === b.fact.path) return false;
  if (!sharesActor(a, b) || new Set([spanIn(a), spanIn(b)].filter(Boolean)).size > 1) return false;
  // "A team has 10 members" and "a member has 3 teams" have the same words.
  const [aCounted, bCounted] = [termsIn(a, ["counted"]).at(-1), termsIn(b, ["counted"]).at(-1)];
  if (aCounted && bCounted && aCounted !== bCounted) return false;
  if (a.fact.members && b.fact.members) {
    return compareLists(a.fact.members, b.fact.members)?.outcome === "differ";
  }
  if (a.wording.code && b.wording.code) {
    return compareCodes(a.wording.code, b.wording.code) === "differ";
  }
  const sharesRole = a.roles.some((role) => b.roles.includes(role));
  const isShare = unitNamed(a.fact.quantities?.[0].unit)?.dimension === "percent" &&
    !a.roles.includes("threshold") && !b.roles.includes("threshold");
  if (!sharesRole && !isShare && a.roles.length > 0 && b.roles.length > 0) return false;
  return (a.fact.quantities ?? []).some((x) =>
    (b.fact.quantities ?? []).some((y) => quantitiesDiffer(x, y, a, b))
  );
}

function quantitiesDiffer(x: Quantity, y: Quantity, a: IndexedClaim, b: IndexedClaim): boolean {
  const [first, second] = [x, y].map(({ value, unit }) => ({ value, unit: unitNamed(unit) }));
  const isLifetime = first.unit?.dimension === "duration" && x.bound !== "min" && y.bound !== "min";
  const [aEdge, bEdge] = [a, b].map(({ wording }) => wording.threshold === true);
  const sameBound = x.bound === y.bound || isLifetime || (aEdge && x.bound === "exact") ||
    (bEdge && y.bound === "exact");
  const isOffByOne = aEdge !== bEdge && Math.abs(x.value - y.value) === 1 && !isLifetime;
  return sameBound && !isOffByOne && areComparable(first, second) && !agree(first, second);
}

function isCertain(a: IndexedClaim, b: IndexedClaim): boolean {
  if (a.wording.doubtful || b.wording.doubtful) return false;
  if (mixesIdleWithTotal([...a.said], [...b.said])) return false;
  if (a.said.has(DEFAULT) !== b.said.has(DEFAULT) && !(a.binding && b.binding)) return false;
  const terms = subjectTerms(a);
  const topicOf = ({ wording }: IndexedClaim): string[] =>
    wording.topic.filter((word) => isTerm(word) && !terms.includes(word));
  const [aTopic, bTopic] = [topicOf(a), topicOf(b)];
  const sameTopic = aTopic.join() === bTopic.join();
  // The same sentence under two headings usually describes two things.
  if (terms.every(isCommonplace)) return a.binding && b.binding && sameTopic;
  if (a.binding && b.binding) return true;
  const namesSubject = (reading: IndexedClaim): boolean => termsIn(reading, ["lead"]).length > 0;
  if (a.fact.members || !namesSubject(a) || !namesSubject(b)) return false;
  const sharesRole = a.roles.some((role) => b.roles.includes(role));
  const isOnNothingElse = ({ wording }: IndexedClaim): boolean =>
    [...wording.topic, ...wording.background].every((word) =>
      !isTerm(word) || terms.includes(word)
    );
  return a.binding || b.binding || (sharesRole && (isOnNothingElse(a) || isOnNothingElse(b)));
}

function pair(a: IndexedClaim, b: IndexedClaim): Contradiction {
  const side = ({ fact }: IndexedClaim): Contradiction["sides"][0] => ({
    fact,
    value: fact.content,
  });
  return { subject: a.fact.name, sides: [side(a), side(b)] };
}
