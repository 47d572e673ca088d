/** The manifest: a comment on a pull request that lists the evidence to collect. */

import type { Post } from "../../../lib/services/github/types.ts";

export const START_MARKER = "<!-- EVIDENCE_BUNDLE_MANIFEST_START -->";
export const END_MARKER = "<!-- EVIDENCE_BUNDLE_MANIFEST_END -->";

/** A Linear key or a link, and where it was first seen. */
export interface Reference {
  value: string;
  source: string;
}

/** What to collect. */
export interface Identifiers {
  linear: Reference[];
  slack: Reference[];
  notion: Reference[];
  /** Commits that have notes. */
  memento: string[];
  /** Review ids. */
  greptile: string[];
}

/** What a manifest says. GitHub fills in whatever it leaves out. */
export interface Manifest {
  prNumber?: number;
  mergeSha?: string;
  baseBranch?: string;
  changedFiles: string[];
  identifiers: Identifiers;
}

/** Whether Greptile's reviewer wrote `post`. */
export function isGreptile({ author }: Post): boolean {
  return /greptile/i.test(author);
}

/** `references` without repeats; the first source wins. */
export function distinct(references: readonly Reference[]): Reference[] {
  return [...Map.groupBy(references, ({ value }) => value).values()].map(([first]) => first);
}
