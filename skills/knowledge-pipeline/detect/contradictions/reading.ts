/** A claim prepared for matching. */

import { contentStems } from "../../extract/claims/grammar.ts";
import { isManner, isTerm, type Role, roleOf } from "../../extract/claims/vocabulary.ts";
import type { Wording } from "../../extract/claims/wording.ts";
import type { Fact } from "../../fact.ts";

/** A claim and the sets of words that every comparison with it needs. */
export interface IndexedClaim {
  fact: Fact;
  wording: Wording;
  /** The stems of its clause. */
  said: ReadonlySet<string>;
  /** The stems of its headings and its domain. */
  around: ReadonlySet<string>;
  /** The stems of the domain that its document declares. */
  domain: readonly string[];
  roles: readonly Role[];
  /** Whether it comes from a text written to lay down rules, not from a guide or a README. */
  binding: boolean;
}

/** The reading of a fact that is a claim in force. */
export function readingOf(fact: Fact): IndexedClaim | undefined {
  const { wording } = fact;
  if (!wording || fact.retired) return undefined;
  const words = wording.phrases.flatMap((phrase) => phrase.words);
  const binding = fact.source !== "prose";
  const domain = binding ? contentStems(fact.domain) : [];
  return {
    fact,
    wording,
    said: new Set(words),
    around: new Set([...wording.topic, ...wording.background, ...domain]),
    roles: words.flatMap((word) => roleOf(word) ?? []),
    domain,
    binding,
  };
}

/** The words that say what a claim is about, from the places given. */
export function termsIn({ wording }: IndexedClaim, places: readonly string[]): string[] {
  return wording.phrases.filter(({ place }) => places.includes(place))
    .flatMap(({ words }) => words.filter((word) => isTerm(word) && !isManner(word)));
}
