/** Compares the number of a claim with the number of a constant or a validation rule. */

import { type Dimension, formatAmount, unitNamed } from "../../extract/claims/units.ts";
import { DEFAULT, isCommonplace, isTerm, type Role } from "../../extract/claims/vocabulary.ts";
import { stemSet } from "../../extract/claims/words.ts";
import type { Quantity } from "../../fact.ts";
import { ALARMS } from "./implied.ts";
import { agree, areComparable, magnitude, type Measure } from "./measure.ts";
import type { IndexedClaim } from "./reading.ts";
import { holdsName, isSpelledOut } from "./spelling.ts";
import type { Subject } from "./subject.ts";

/** How a claim's value stands to a subject's, if they are about the same. */
export interface Verdict {
  /** `unclear` where the two differ yet both could hold, as with a default and a maximum. */
  outcome: "agree" | "differ" | "unclear";
  /** The code's value as a person reads it. */
  value: string;
}

/** The roles in which a number without a unit can have each dimension. */
const ROLES_OF: Partial<Record<Dimension, readonly Role[]>> = {
  duration: ["lifetime", "retention", "interval", "delay", "promise"],
  bytes: ["size"],
  money: ["price", "threshold"],
  percent: ["proportion", "price", "threshold", "promise"],
  length: ["size"],
};

const COUNTING_ROLES: readonly Role[] = ["size", "proportion", "threshold"];

/** Nouns that imply their dimension as a role word would. */
const MONETARY = stemSet(`
  amount total value balance credit deposit bonus budget order payout withdraw transfer spend loan
  increment fare salary wage tip donation penalty cashback
`);
const PROPORTIONAL = stemSet("tax vat discount commission interest margin markup");
/** Nouns that count whatever the sentence is about. */
const COUNTERS = stemSet("times files units");
const MISHAPS = stemSet("failure error");
/** Acts that recur, so that a name with no other word for it gives their interval. */
const ROUTINES = stemSet("rotate refresh sync backup renew poll sweep cleanup");
/** How many of something a screen shows is no limit on it. */
const DISPLAYS = stemSet("show list display print");
/** What is counted only to say when it stops. */
const REPEATS = stemSet("times attempts retries");

/** The verdict on a claim's numbers; `undefined` if they measure something else. */
export function compareValues(reading: IndexedClaim, subject: Subject): Verdict | undefined {
  const verdicts = (reading.fact.quantities ?? []).flatMap((claimed) =>
    compareQuantity(claimed, reading, subject) ?? []
  );
  return verdicts.find(({ outcome }) => outcome === "differ") ?? verdicts[0];
}

function compareQuantity(
  claimed: Quantity,
  reading: IndexedClaim,
  subject: Subject,
): Verdict | undefined {
  const claim: Measure = { value: claimed.value, unit: unitNamed(claimed.unit) };
  const stated = (subject.fact.quantities ?? []).map((quantity): Bounded => ({
    value: quantity.value,
    unit: unitNamed(quantity.unit) ?? subject.unit,
    bound: quantity.bound === "exact" ? subject.bound ?? "exact" : quantity.bound,
  })).filter((code) =>
    areComparable(claim, code) && measuresTheSame(claim, code, { reading, subject }) &&
    (claimed.bound === "exact" || code.bound === "exact" || claimed.bound === code.bound)
  );
  if (stated.length === 0) return undefined;
  // "More than 4" and "at least 5" are one rule.
  const { threshold, inclusive } = reading.wording;
  const slack = threshold && !inclusive && claim.unit?.dimension !== "duration" ? [1, -1] : [];
  const isField = subject.fact.extractor === "validation-rules";
  const limit = (bound: string): string =>
    isField ? { min: "at least ", max: "at most " }[bound] ?? "" : "";
  const value = stated.map((code) => limit(code.bound) + formatAmount(code.value, code.unit))
    .join(", ");
  const agrees = stated.some((code) =>
    [0, ...slack].some((step) => agree({ ...claim, value: claim.value + step }, code))
  );
  if (agrees) return { outcome: "agree", value };
  const differs = stated.some((code) =>
    conflicts({ ...claim, bound: claimed.bound }, code, reading)
  );
  return { outcome: differs ? "differ" : "unclear", value };
}

type Bounded = Measure & Pick<Quantity, "bound">;

/** Whether two different numbers cannot both hold. */
function conflicts(claim: Bounded, code: Bounded, { said, wording }: IndexedClaim): boolean {
  if (claim.bound === code.bound) return true;
  const dimension = claim.unit?.dimension;
  if (code.bound !== "exact" && said.has(DEFAULT) && dimension !== "duration") return false;
  const says = (words: ReadonlySet<string>): boolean => [...said].some((word) => words.has(word));
  if (dimension === "count" && claim.bound === "exact" && says(DISPLAYS)) return false;
  // A lifetime, a threshold and "3 times" are limits without saying so.
  const isLimitAnyway = wording.threshold || says(REPEATS) ||
    (dimension === "duration" && claim.bound !== "min" && code.bound !== "min");
  if (isLimitAnyway || (code.bound === "exact" && dimension === "money")) return true;
  const [exact, limit] = claim.bound === "exact" ? [claim, code] : [code, claim];
  if (dimension && !code.unit && ROLES_OF[dimension] && dimension !== "length") return false;
  const excess = magnitude(exact) - magnitude(limit);
  return limit.bound === "max" ? excess > 0 : excess < 0;
}

/** Whether the claim's kind of value is the kind that the subject's name promises. */
function measuresTheSame(
  claim: Measure,
  code: Measure,
  { reading, subject }: { reading: IndexedClaim; subject: Subject },
): boolean {
  const dimension = claim.unit?.dimension;
  const spelledOut = isSpelledOut(reading, subject);
  if (!dimension) {
    const isField = subject.fact.extractor === "validation-rules";
    const isSizeOf = subject.roles.includes("size") && subject.core.length > 1 && !code.unit &&
      subject.core.every((word) => reading.said.has(word));
    return spelledOut || isSizeOf || holdsName([...reading.said], subject) ||
      (isField && (!code.unit || reading.roles.includes("size")));
  }
  // "At least 1 digit" is about what a text contains, not how long it is.
  if (claim.unit?.id === "digits" && code.unit?.id !== "digits" && claim.value < 3) {
    return false;
  }
  if (dimension === "count") return countsTheSame(reading, subject) && !isMeasured(subject);
  if (dimension === "duration" && !spelledOut && !sharesRole(reading, subject)) return false;
  if (dimension === "money" && isPriceOfLimited(reading, subject)) return false;
  if (code.unit) return true;
  const implied = dimension === "money" ? MONETARY : dimension === "percent" ? PROPORTIONAL : null;
  return subject.roles.some((role) => ROLES_OF[dimension]?.includes(role)) ||
    subject.words.some((word) => implied?.has(word)) ||
    (dimension === "bytes" && subject.bound === "max" && code.value >= 1024);
}

/** What a payout costs says nothing of how large one may be. */
function isPriceOfLimited({ roles, fact }: IndexedClaim, subject: Subject): boolean {
  return roles.includes("price") && !subject.roles.includes("price") &&
    (subject.bound !== undefined || subject.roles.includes("threshold")) &&
    fact.quantities?.[0].bound === "exact";
}

function sharesRole(reading: IndexedClaim, subject: Subject): boolean {
  const ofTime = (roles: readonly Role[]): Role[] =>
    roles.filter((role) => ROLES_OF.duration!.includes(role));
  const claimed = ofTime(reading.roles);
  // `TRIAL_DAYS` is how long a trial lasts, and `SHIPPING_DAYS` how long shipping takes.
  const named = ofTime(subject.roles).length > 0 ? ofTime(subject.roles) : ["lifetime", "promise"];
  // What "expired tokens are purged after" follows their lifetime.
  const isAftermath = claimed[0] === "lifetime" && claimed.at(-1) === "retention";
  if (isAftermath && !named.includes("retention")) return false;
  // Yet `KEY_ROTATION_DAYS`, which names a thing and an act, may be how often.
  const mayRecur = subject.roles.length === 0 && subject.core.length > 1;
  if (mayRecur && claimed.includes("interval")) return true;
  if (mayRecur && claimed.includes("promise") && subject.core.some((word) => ROUTINES.has(word))) {
    return false;
  }
  const isNotice = subject.core.some((word) => ALARMS.has(word));
  if (reading.wording.span === "precedes" && subject.roles.includes("lifetime") && !isNotice) {
    return false;
  }
  const isOwnDeed = subject.core.some((word) => lastLead(reading) === word);
  if (reading.wording.span === "takes" && !isOwnDeed && !named.includes("promise")) return false;
  if (claimed.length === 0) return !named.includes("interval");
  const lasting = (role: string): string => role === "retention" ? "lifetime" : role;
  return claimed.some((role) =>
    named.includes(role) || (subject.roles.length > 0 && named.map(lasting).includes(lasting(role)))
  );
}

function lastLead({ wording }: IndexedClaim): string | undefined {
  return wording.phrases.findLast(({ place }) => place === "lead")?.words.at(-1);
}

function isMeasured({ roles }: Subject): boolean {
  return roles.some((role) => role === "price" || ROLES_OF.duration!.includes(role));
}

/** "10 members" can be about `MAX_TEAM_SIZE`, but not about `MAX_TEAMS`. */
function countsTheSame({ wording }: IndexedClaim, { words, head, roles, fact }: Subject): boolean {
  const counted = wording.phrases.find(({ place }) => place === "counted")?.words ?? [];
  if (counted.some((word) => COUNTERS.has(word))) return true;
  // "3 waitlists" is how many there are, not the size of one.
  if (roles.includes("size") && head && counted.at(-1) === head) return false;
  if (counted.some((word) => words.includes(word))) {
    // "A member has 10 teams" counts the other way round than `MAX_TEAM_MEMBERS`.
    return !head || counted.includes(head) || !wording.phrases[0].words.includes(head) ||
      roles.length > 0 || wording.phrases[0].words.some((word) => counted.includes(word));
  }
  // A name that counts failures counts nothing else.
  if (words.some((word) => MISHAPS.has(word))) {
    return counted.some((word) => MISHAPS.has(word) || (isTerm(word) && isCommonplace(word))) &&
      roles.length > 0;
  }
  const isCollection = COUNTING_ROLES.some((role) => roles.includes(role)) ||
    fact.extractor === "validation-rules";
  return isCollection && counted.filter(isTerm).length <= 1;
}
