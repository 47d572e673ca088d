/** How much each word says about which value a sentence or a name means. All sets hold stems. */

import { stem, stemSet } from "./words.ts";

/** What kind of value a word announces. Two subjects in different roles are different subjects. */
export const ROLES = {
  lifetime: stemSet(`
    window period duration ttl lifetime lifespan life expire valid validity last age timeout
    deadline term time span live good end lapse run cutoff revoke invalidate forfeit deactivate
    terminate
  `),
  retention: stemSet(`
    retain store delete purge remove erase prune clear discard wipe preserve remember
  `),
  interval: stemSet("interval frequency cadence"),
  delay: stemSet("delay wait backoff cooldown"),
  promise: stemSet("sla slo target take complete finish promise guarantee"),
  price: stemSet("fee price cost charge surcharge"),
  proportion: stemSet("rate percent ratio fraction"),
  threshold: stemSet("threshold"),
  size: stemSet("size length capacity quota"),
} as const;

/** A key of {@link ROLES}. */
export type Role = keyof typeof ROLES;

/** Words that make a value an upper limit. */
export const UPPER = stemSet("max limit cap ceiling");

/** Words that make a value a lower limit. */
export const LOWER = stemSet("min floor");

/** The word that tells a default from a limit. */
export const DEFAULT = stem("default");

/** Words that prose leaves out when it speaks of a name that has them. */
const OPTIONAL = stemSet(`
  default value number count amount standard allow permit user customer consecutive fail
  policy rule setting config business working calendar auto
`);

/** Verbs that fit nearly any rule. */
const LIGHT_VERBS = stemSet(`
  set configure define fix equal allow permit accept require enforce apply use make give offer
  provide grant receive contain include consist hold stay remain become go reach exceed restrict
  qualify entitle open close start begin reject refuse deny ask choose enter add create
  submit earn incur levy want let enjoy come need show display fall carry cover raise trigger kick operate maintain
  pick select count treat mark flag deem regard happen occur put taken accrue sell deduct serve
`);

/** Other words that fit nearly any rule. */
const FILLER = stemSet(`
  current new single given full whole entire eligible available possible strictly
  immediately client people someone anyone system service platform application app company note
  simply normally generally securely safely initial regular ordinary overall individual
  net worth flat row able total field successful permanently
`);

/** What a rate is counted over. */
export const PERIODS = stemSet("persecond perminute hourly daily weekly monthly yearly");

/** "Per month", "idle" and "request" say how a rule is applied; they make it no other rule. */
const MANNER = new Set([...PERIODS, ...stemSet("idle request")]);

/** Nouns that make up the scenery of business rules. They matter only when joined to a subject. */
const SCENERY = stemSet(`
  account product order purchase payment item member entry result record file data api server worker job
  task sale transaction invoice date day queue page subscription plan shopper buyer merchant money
  back code team list key call string text input form claim block subscriber employee workspace
  tenant unit seller funds patient passenger rider driver borrower applicant candidate learner
  player reader visitor recipient cardholder policyholder holder staff author agent database
`);

/** Those whom rules are for. An unknown word before one singles out some of them. */
export const PEOPLE = stemSet(
  "user customer client member seller buyer merchant employee subscriber",
);

/** What starts a period or follows from a limit. Said of the subject itself, it is another rule. */
const EVENTS = stemSet(
  `deliver creation receipt lock log sign send process return issue pay cancel release checkout
  signup register late overdue unpaid miss`,
);

/** Subjects that many parts of a program have their own of. They need an owner to be identified. */
const COMMONPLACE = stemSet(`
  retry attempt batch page cache request response connection buffer chunk pool queue poll worker
  thread read write connect item entry result record file body message line depth level
  version port id key name title description text content comment note type status state code label
  url path date time idle lock check refresh update sync index offset width height step score weight
  http api server body header query search list log error event job task block shutdown startup test
  perminute persecond daily hourly monthly
`);

/** Words that mark one variant among several: a plan, a place, an old version, a kind of person. */
const VARIANTS = stemSet(`
  enterprise pro premium basic starter free plus vip gold silver platinum tier edition staging
  production sandbox development local beta legacy old previous former international domestic eu us
  uk europe express holiday wholesale partner guest anonymous admin exception v1 v2 v3 test demo
  student nonprofit charity senior veteran child children teacher reseller affiliate contractor intern
  unauthenticated temporary extra additional reduced partial bulk mobile
`);

const ROLE_OF = new Map(
  Object.entries(ROLES).flatMap(([role, words]) => [...words].map((word) => [word, role as Role])),
);

/** The role that a word announces, if any. */
export function roleOf(word: string): Role | undefined {
  return ROLE_OF.get(word);
}

/** Whether a word says nothing about what the subject is. */
export function isFiller(word: string): boolean {
  return isOptional(word) || LIGHT_VERBS.has(word) || FILLER.has(word);
}

/** Whether prose can mean a name without using this word of it. */
export function isOptional(word: string): boolean {
  return OPTIONAL.has(word) || UPPER.has(word) || LOWER.has(word);
}

/** See {@link LIGHT_VERBS}. */
export function isLightVerb(word: string): boolean {
  return LIGHT_VERBS.has(word);
}

/** See {@link MANNER}. */
export function isManner(word: string): boolean {
  return MANNER.has(word);
}

/** Whether a word helps to say what the subject is. */
export function isTerm(word: string): boolean {
  return !isFiller(word) && !ROLE_OF.has(word);
}

/** See {@link SCENERY}. */
export function isScenery(word: string): boolean {
  return SCENERY.has(word);
}

/** See {@link EVENTS}. */
export function isEvent(word: string): boolean {
  return EVENTS.has(word);
}

/** See {@link COMMONPLACE}. */
export function isCommonplace(word: string): boolean {
  return COMMONPLACE.has(word) || !isTerm(word);
}

/** See {@link VARIANTS}. */
export function isVariant(word: string): boolean {
  return VARIANTS.has(word);
}
