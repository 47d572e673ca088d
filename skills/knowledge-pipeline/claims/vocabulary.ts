/** How much each word says about which value a sentence or a name means. All sets hold stems. */

import { stemSet } from "./words.ts";

/** What kind of value a word announces. Two subjects in different roles are different subjects. */
export const ROLES = {
  lifetime: stemSet(`
    window period duration ttl lifetime lifespan life expire valid validity last age timeout
    deadline term time span live good end lapse run cutoff
  `),
  retention: stemSet("retain store delete purge remove erase prune"),
  interval: stemSet("interval every frequency cadence"),
  delay: stemSet("delay wait backoff cooldown"),
  promise: stemSet("sla slo target"),
  price: stemSet("fee price cost charge surcharge pay"),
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

/** Words that fit nearly any rule, and so tell no two subjects apart. */
const FILLER = stemSet(`
  default value number count amount total standard current new single given full whole entire
  set setting config configure define fix equal allow permit accept support require enforce apply
  use make take give offer provide grant receive contain include consist hold stay remain become
  go reach exceed restrict eligible qualify entitle available possible open close start begin
  automatically automatic strictly immediately user customer client people someone anyone
  system service platform application app product company policy rule note consecutive fail
  reject refuse deny block ask claim choose enter add create submit issue earn incur levy flat
  calendar business working row want able let enjoy come need show display exactly
`);

/** Nouns that make up the scenery of business rules. They matter only as part of the subject. */
const SCENERY = stemSet(`
  account order purchase payment deliver item request member entry result record file data api
  server worker job task sale transaction invoice creation receipt date day idle lock log sign send
  process queue return page subscription plan shopper buyer merchant money back code link team list
  key call field string text input form
`);

/** Subjects that many parts of a program have their own of. They need an owner to be identified. */
const COMMONPLACE = stemSet(`
  retry attempt batch page cache request response connection buffer chunk pool queue poll worker
  thread read write connect item entry result record file data body message line depth level
  version port id key name title description text content comment note type status state code label
  url path date time idle lock check refresh update sync index offset width height step score weight
  http api server body header query search list log error event job task block shutdown startup test
  perminute persecond daily hourly monthly
`);

/** Words that mark one variant among several: a plan, an environment, a region, an old version. */
const VARIANTS = stemSet(`
  enterprise pro premium basic starter free plus vip gold silver platinum tier edition staging
  production sandbox development local beta legacy old previous former international domestic eu us
  uk europe express holiday wholesale partner guest anonymous admin exception v1 v2 v3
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
  return FILLER.has(word) || UPPER.has(word) || LOWER.has(word);
}

/** Whether a word helps to say what the subject is. */
export function isTerm(word: string): boolean {
  return !isFiller(word) && !ROLE_OF.has(word);
}

/** See {@link SCENERY}. */
export function isScenery(word: string): boolean {
  return SCENERY.has(word);
}

/** See {@link COMMONPLACE}. */
export function isCommonplace(word: string): boolean {
  return COMMONPLACE.has(word) || !isTerm(word);
}

/** See {@link VARIANTS}. */
export function isVariant(word: string): boolean {
  return VARIANTS.has(word);
}
