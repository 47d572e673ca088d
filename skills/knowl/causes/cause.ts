/** Why an atom may no longer hold. */

/** `likely` when what changed is what the atom speaks of, and `possible` otherwise. */
export type Likelihood = "likely" | "possible";

/** One change that bears on an atom. */
export interface Cause {
  /** How surely it makes the atom untrue. */
  likelihood: Likelihood;
  /** What changed, in a sentence. */
  reason: string;
  /** The file that changed. */
  path: string;
  /** Where in it, from 1. Absent if the file has gone. */
  line?: number;
  /** The few lines that matter most, as they were. Secrets are masked. */
  removed: string[];
  /** The same lines as they are. */
  added: string[];
  /** For a change in a dependency, the locators from the evidence to it. Otherwise empty. */
  via: string[];
}
