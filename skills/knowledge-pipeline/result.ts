/** What a run reports. `--json` prints a {@link PipelineResult} as it stands. */

import type { Change } from "../../lib/changes/change.ts";
import type { ExtractorName, FactType } from "./fact.ts";

/** `fail` with any gating finding, `warn` with only others, no graph or no code read, else `pass`. */
export type Verdict = "pass" | "warn" | "fail";

/** How a fact differs from the graph, or from another source. */
export type Classification = "new" | "stale" | "drifted" | "contradicting";

/** How much a finding matters. */
export type Severity = "low" | "medium" | "high" | "critical";

/** Something that the project says today. */
export interface KnownFact {
  /** Readable and stable, such as `business_rule:payments:refund-window`. */
  id: string;
  /** What kind of knowledge it is. */
  type: FactType;
  /** What found it. */
  extractor: ExtractorName;
  /** What a person would call it. */
  name: string;
  /** What it says. */
  content: string;
  /** The part of the business it belongs to. */
  domain: string;
  /** The kind of place it comes from: `code-extractor`, `diagram`, `document`, ... */
  source: string;
  /** The file, relative to the project; for a ticket, thread or page, its link. */
  path: string;
  /** The line, counted from 1. */
  line: number;
}

/** One side of a contradiction. */
export interface StatedValue {
  /** The id of the fact that states it. */
  id: string;
  /** That fact's name. */
  name: string;
  /** The kind of place it comes from. */
  source: string;
  /** The value as a person reads it, such as `14 days`. */
  value: string;
  /** The file or link. */
  path: string;
  /** The line, counted from 1. */
  line: number;
}

/** A difference that wants attention. */
export interface Finding {
  /** The fact's id; a contradiction has one of its own. */
  id: string;
  /** What kind of difference it is. */
  classification: Classification;
  /** How much it matters. */
  severity: Severity;
  /** Whether it makes the verdict `fail`. New facts never do, and tests only if so configured. */
  gating: boolean;
  /** The fact's name, or the subject of a contradiction. */
  name: string;
  /** What found the fact. */
  extractor: ExtractorName;
  /** The domains it touches: two where a fact has moved or two domains disagree. */
  domains: string[];
  /** Where the fact is; for a stale one, where it was. */
  path: string;
  /** `null` for a stale fact, since the graph keeps no line numbers. */
  line: number | null;
  /** What the graph says, or the first value of a contradiction. */
  before: string | null;
  /** What the project says, or the second value of a contradiction. */
  after: string | null;
  /** A phrase such as `source file deleted`. */
  reason: string;
  /** Both sides of a contradiction. */
  sources?: StatedValue[];
}

/** Two differing values that are not a finding. */
export interface Disagreement {
  /** The id that it has, or would have, as a finding. */
  id: string;
  /** Its subject. */
  name: string;
  /** The domains it touches. */
  domains: string[];
  /** Both sides. */
  sources: StatedValue[];
  /** `uncertain` if the subjects only may be the same; otherwise what a person decided. */
  status: "uncertain" | "preferred" | "unrelated";
  /** The id of the preferred side. */
  authority?: string;
}

/** A file or connector that could not be read in full, so that the gate is blind to it. */
export interface UnreadableSource {
  /** The file or folder, or the connector's name. */
  path: string;
  /** Where in the file, if known. */
  line?: number;
  /** Why. */
  reason: string;
  /** The ids of the facts that could not be checked for this reason. The graph keeps them. */
  unchecked: string[];
}

/** A file or folder that was passed over, in whole or in part, at no cost to the gate. */
export interface SkippedPath {
  /** Relative to the project. */
  path: string;
  /** Why. */
  reason: string;
}

/** Source in a language that lorekit does not read. */
export interface UnreadLanguage {
  /** Its usual name, such as `Elixir`. */
  language: string;
  /** How many of the project's files are written in it. */
  files: number;
}

/** How well one domain is documented. Tests count for nothing here. */
export interface DomainGaps {
  /** Its name. */
  domain: string;
  /** Its facts, from every source. */
  entries: number;
  /** Those that come from code. */
  extracted: number;
  /** Those from code that a document, ticket or thread speaks of. */
  documented: number;
  /** The ids of the rest. */
  undocumented: string[];
  /** From 0 to 100; `null` for a domain without code. */
  score: number | null;
  /** `A` to `F`, or `N/A`. */
  grade: string;
}

/** The mean of the domains that have code. */
export interface Coverage {
  /** From 0 to 100; `null` if no domain has code. */
  score: number | null;
  /** `A` to `F`, or `N/A`. */
  grade: string;
}

/** One change to the graph. */
export interface Remediation {
  /** What was done. */
  action: "added" | "removed" | "updated" | "decided" | "imported";
  /** The fact or contradiction. */
  id: string;
  /** Its name. */
  name: string;
  /** Its file or link. */
  path: string;
}

/** The two states that `since` compares. */
export interface Comparison {
  /** The revision as it was given. */
  revision: string;
  /** The commit that the change starts from: the merge base of that revision and `HEAD`. */
  base: string;
  /** The commit that is checked out. Uncommitted edits are part of the change too. */
  head: string;
  /** How many files differ. */
  files: number;
}

/** A passage of a document that states what is no longer so. */
export interface OutdatedPassage {
  /** The document. */
  path: string;
  /** The line, counted from 1. */
  line: number;
  /** What that line says. */
  text: string;
  /** Why it no longer holds, as one sentence with code in backticks. */
  reason: string;
  /** The change that made it false; `null` for a reference that was found dead by itself. */
  change: Change | null;
  /** The line put right, where only a value or a name differs. */
  corrected?: string;
}

/** The state of a project's knowledge at the end of a run. */
export interface PipelineResult {
  /** The outcome, after any remediation. */
  verdict: Verdict;
  /** Findings per fact, from 0 to 1. */
  driftScore: number;
  /** How often the project was compared with the graph: once, or up to five times with changes. */
  iterations: number;
  /** Whether there is a graph. Without one, only contradictions can be found. */
  graphPresent: boolean;
  /** Every fact, sorted by id. */
  facts: KnownFact[];
  /** What remains open, the most severe first. */
  findings: Finding[];
  /** Differing values that are uncertain or have been decided. */
  disagreements: Disagreement[];
  /** What is documented and what is not, by domain. */
  gaps: DomainGaps[];
  /** How well the whole is documented. */
  coverage: Coverage;
  /** What this run changed in the graph. */
  remediations: Remediation[];
  /** What could not be read. */
  unreadable: UnreadableSource[];
  /** The languages that are not read, the most used first. Present whenever the gate ran. */
  unread?: UnreadLanguage[];
  /** What was passed over. */
  skipped: SkippedPath[];
  /** Anything else worth knowing. */
  remarks: string[];
  /** With `since`: what was compared. Without a graph no facts are then listed. */
  since?: Comparison;
  /** With `since`: what the change alters, the most important first. */
  changes?: Change[];
  /** The passages that a change, a drifted fact or a dead reference has made false. */
  outdated?: OutdatedPassage[];
}
