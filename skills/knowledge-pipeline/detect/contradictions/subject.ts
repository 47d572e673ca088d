/** What a code fact's name says that it is about. */

import { codeKind } from "../../extract/claims/codes.ts";
import { contentStems } from "../../extract/claims/grammar.ts";
import { type Unit, unitNamed } from "../../extract/claims/units.ts";
import {
  isCommonplace,
  isLightVerb,
  isOptional,
  LOWER,
  type Role,
  roleOf,
  UPPER,
} from "../../extract/claims/vocabulary.ts";
import { stemSet, tokens } from "../../extract/claims/words.ts";
import type { Fact } from "../../fact.ts";

/** A constant, field or enum that prose can make claims about. */
export interface Subject {
  fact: Fact;
  /** The stems of its own name, without the unit. */
  words: readonly string[];
  /** Those that prose must use to mean it. */
  core: readonly string[];
  /** What a limit of this name counts: `member` in `MAX_TEAM_MEMBERS` and `MEMBERS_PER_TEAM`. */
  head?: string;
  /** The stems of what holds it: class, schema, object, file and domain. */
  owners: readonly string[];
  /** Those of the class, schema or object alone. */
  holders: readonly string[];
  /** Whether it is one of many such, like `TIMEOUT` or `name`, unless its owner is named. */
  commonplace: boolean;
  roles: readonly Role[];
  /** The unit that its name states. */
  unit?: Unit;
  /** The limit that its name states. */
  bound?: "min" | "max";
  /** Its value, where that is a code such as `USD`. */
  code?: string;
}

/** Parts of class and file names that say how code is arranged, not what it is about. */
const PLUMBING = stemSet(`
  schema dto model base entity form input payload param body option props constant const index main
  util helper common shared core general src lib type enum validator validation mod init settings
  config default env root unknown
`);

/** Endings of an enum's name that prose often leaves out. */
export const CLASSIFIERS = stemSet("status state type kind enum choice option value stage");

/** What carries a process: the lifetime of a password reset is that of its link. */
export const CARRIERS = stemSet("link token code");

/** What is done through a link, a token or a code. */
export const PROCESSES = stemSet("reset invite verify confirm activate magic recovery otp");

/** Fields that are the thing itself: a comment's length is that of `Comment.body`. */
const MAIN_TEXT = stemSet("body text content");

/** What a unit says already: nobody adds "weight" to "at most 30 kg". */
const MEASURES = stemSet("weight distance radius");

/** Hardly units in a name: `MIN` is a bound, and a single letter may be anything. */
const NOT_UNITS = new Set(["min", "d", "h", "us", "bp", "items"]);

/** The subject of a code fact, if it states something that prose could contradict. */
export function subjectOf(fact: Fact): Subject | undefined {
  const code = codeOf(fact);
  if (!fact.quantities?.length && !fact.members?.length && !code) return undefined;
  const parts = fact.name.split(/\.|::/);
  const spelled = tokens(parts.at(-1)!);
  // A field such as `days` is named by its unit alone.
  const unitWord = fact.extractor === "enum-constants"
    ? spelled.findLast((word, at) =>
      !NOT_UNITS.has(word) && unitNamed(word) && spelled[at - 1] !== "per"
    )
    : undefined;
  const words = contentStems(spelled.filter((word) => word !== unitWord).join(" "));
  const isMainText = words.length === 1 && MAIN_TEXT.has(words[0]) && parts.length > 1;
  const holders = telling(contentStems(parts.at(-2) ?? ""));
  const roles = words.flatMap((word) => roleOf(word) ?? []);
  const named = words.filter((word) =>
    !isOptional(word) && !roleOf(word) && !(fact.members && CLASSIFIERS.has(word)) &&
    !(unitWord && MEASURES.has(word))
  );
  const terms = isMainText ? holders : roles.includes("size") ? named : withoutCarrier(named);
  const nouns = words.filter((word) => !UPPER.has(word) && !LOWER.has(word));
  const core = terms.length > 0 ? terms : roles.length > 0 ? nouns.filter(roleOf) : nouns;
  if (core.length === 0) return undefined;
  return {
    fact,
    words,
    core: [...new Set(core)],
    head: contentStems(spelled.join(" ").split(/ (?:per|in|for) /)[0])
      .findLast((word) => core.includes(word)),
    owners: ownersOf(fact, parts.slice(0, -1)),
    holders,
    commonplace: core.length === 1 ? isCommonplace(core[0]) : core.every(isCommonplace),
    roles,
    unit: unitNamed(unitWord),
    bound: boundOf(words),
    code,
  };
}

/** Whether a domain's constants serve the whole project. */
export function isShared(domain: string): boolean {
  return /^(?:config\w*|settings|const\w*|common|shared|core|general|utils?)$/.test(domain);
}

function codeOf({ extractor, content }: Fact): string | undefined {
  if (extractor !== "enum-constants" || !content.startsWith('"')) return undefined;
  const text = content.slice(1, -1);
  return codeKind(text) && text;
}

/** The code's "password reset token" is the reader's "password reset link". */
function withoutCarrier(terms: string[]): string[] {
  const rest = terms.filter((word) => !CARRIERS.has(word));
  return rest.some((word) => PROCESSES.has(word)) ? rest : terms;
}

function telling(words: readonly string[]): string[] {
  return [...new Set(words)].filter((word) => !PLUMBING.has(word) && !isLightVerb(word));
}

function ownersOf({ scope, path, domain }: Fact, holders: readonly string[]): string[] {
  const file = path.slice(path.lastIndexOf("/") + 1).split(".")[0];
  const words = contentStems([...holders, scope ?? "", file, domain].join(" "));
  return [...new Set(words)].filter((word) => !PLUMBING.has(word));
}

function boundOf(words: readonly string[]): Subject["bound"] {
  if (words.some((word) => LOWER.has(word))) return "min";
  return words.some((word) => UPPER.has(word)) ? "max" : undefined;
}
