/** What a code fact's name says that it is about. */

import { contentStems } from "../claims/grammar.ts";
import { type Unit, unitNamed } from "../claims/units.ts";
import {
  isCommonplace,
  isOptional,
  LOWER,
  type Role,
  roleOf,
  UPPER,
} from "../claims/vocabulary.ts";
import { stemSet, tokens } from "../claims/words.ts";
import type { Fact } from "../fact.ts";

/** A constant, field or enum that prose can make claims about. */
export interface Subject {
  fact: Fact;
  /** The stems of its own name, without the unit. */
  words: readonly string[];
  /** Those that prose must use to mean it. */
  core: readonly string[];
  /** The stems of what holds it: class, schema, object, file and domain. */
  owners: readonly string[];
  /** Whether it is one of many such, like `TIMEOUT` or `name`, unless its owner is named. */
  commonplace: boolean;
  roles: readonly Role[];
  /** The unit that its name states. */
  unit?: Unit;
  /** The limit that its name states. */
  bound?: "min" | "max";
}

/** Parts of class and file names that say how code is arranged, not what it is about. */
const PLUMBING = stemSet(`
  schema dto model base entity form input payload param body option props constant const index main
  util helper common shared core general src lib type enum validator validation mod init settings
  config default env root unknown
`);

/** Endings of an enum's name that prose often leaves out. */
export const CLASSIFIERS = stemSet("status state type kind enum choice option value stage");

/** Hardly units in a name: `MIN` is a bound, and a single letter may be anything. */
const NOT_UNITS = new Set(["min", "d", "h", "us", "bp", "items"]);

/** The subject of a code fact, if it states something that prose could contradict. */
export function subjectOf(fact: Fact): Subject | undefined {
  if (!fact.quantities?.length && !fact.members?.length) return undefined;
  const parts = fact.name.split(/\.|::/);
  const spelled = tokens(parts.at(-1)!);
  // A field such as `days` is named by its unit alone.
  const unitWord = fact.extractor === "enum-constants"
    ? spelled.findLast((word) => !NOT_UNITS.has(word) && unitNamed(word))
    : undefined;
  const words = contentStems(spelled.filter((word) => word !== unitWord).join(" "));
  const terms = words.filter((word) =>
    !isOptional(word) && !roleOf(word) && !(fact.members && CLASSIFIERS.has(word))
  );
  const nouns = words.filter((word) => !UPPER.has(word) && !LOWER.has(word));
  const roles = words.flatMap((word) => roleOf(word) ?? []);
  const core = terms.length > 0 ? terms : roles.length > 0 ? nouns.filter(roleOf) : nouns;
  if (core.length === 0) return undefined;
  return {
    fact,
    words,
    core: [...new Set(core)],
    owners: ownersOf(fact, parts.slice(0, -1)),
    commonplace: core.length === 1 ? isCommonplace(core[0]) : core.every(isCommonplace),
    roles,
    unit: unitNamed(unitWord),
    bound: boundOf(words),
  };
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
