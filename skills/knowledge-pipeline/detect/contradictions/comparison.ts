import type { Fact } from "../../fact.ts";

/** One side of a contradiction. */
export interface Statement {
  /** The fact that states the value. */
  fact: Fact;
  /** The value as a person reads it, such as `14 days`. A stored decision lapses if it changes. */
  value: string;
}

/** Two sources that give different values for one subject. */
export interface Contradiction {
  subject: string;
  /** Prose comes before code. */
  sides: [Statement, Statement];
}

/** What comparing the claims of documents, tickets and threads with all other facts shows. */
export interface Comparison {
  contradictions: Contradiction[];
  /** Differing values whose subjects only may be the same. These are remarks, not findings. */
  uncertain: Contradiction[];
  /** Which claim or document is about which code fact, by id, whether or not they agree. */
  links: { from: string; to: string }[];
}
