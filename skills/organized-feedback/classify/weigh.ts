/** A request's Change-Scope and Necessity. */

import { NECESSITIES, SCOPES } from "../taxonomy.ts";
import type { Necessity, Scope } from "../types.ts";
import { type Cue, firstMatch, type Language } from "./language.ts";
import type { Sentence } from "./sentences.ts";

/** The widest scope that any sentence shows. */
export function scopeOf(sentences: readonly Sentence[]): Scope {
  const found = matchesOf(sentences, (language) => language.scopeCues);
  return SCOPES.findLast((scope) => found.includes(scope)) ?? "local";
}

/** Whether the writer says that this need not hold up the merge, which outweighs all else. */
export function isWaived(sentences: readonly Sentence[]): boolean {
  return sentences.some(({ words, language }) => language.waives.test(words));
}

/** What the reviewer's label says, else what the words and the review's verdict imply. */
export function necessityOf(sentences: readonly Sentence[], summaryState?: string): Necessity {
  if (isWaived(sentences)) return "nice-to-have";
  const labelled = sentences.find(({ convention }) => convention?.necessity);
  if (labelled?.convention?.necessity) return labelled.convention.necessity;
  const found = matchesOf(sentences, (language) => language.necessityCues);
  const stated = NECESSITIES.find((necessity) => found.includes(necessity));
  return stated ?? (summaryState === "CHANGES_REQUESTED" ? "must-fix" : "should-fix");
}

function matchesOf<Meaning>(
  sentences: readonly Sentence[],
  cuesOf: (language: Language) => readonly Cue<Meaning>[],
): (Meaning | undefined)[] {
  return sentences.map(({ words, language }) => firstMatch(cuesOf(language), words));
}
