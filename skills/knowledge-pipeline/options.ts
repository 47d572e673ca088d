/** What a caller can ask of a run. */

import type { Endpoint } from "../../lib/services/endpoints.ts";
import type { Finding } from "./result.ts";

/** How a person settles a contradiction. */
export interface Ruling {
  /** The id of the finding. */
  finding: string;
  /**
   * The source that is right: `code`, `document`, its path, its fact's id, or `1` or `2`. The word
   * `unrelated` says instead that the two are not about the same thing.
   */
  source: string;
}

/** Somebody to ask during `fix`. Each finding is put to them once. */
export interface Reviewer {
  /** Whether the graph should take the new value of a drifted fact. */
  confirmDrift(finding: Finding): Promise<boolean>;
  /** A {@link Ruling.source} for a contradiction, or `undefined` to leave it open. */
  chooseAuthority(finding: Finding): Promise<string | undefined>;
}

/** Options of `runKnowledgePipeline`. With none, it reports and leaves the graph alone. */
export interface PipelineOptions {
  /** Adds new facts to the graph, creating it if need be, and removes stale ones. */
  fix?: boolean;
  /** The ids of findings whose change is meant. `"all"` stands for every drifted fact. */
  accept?: readonly string[];
  /** Decisions on contradictions, to be stored in the graph. */
  rulings?: readonly Ruling[];
  /** Takes over the knowledge in Harness's `.harness/graph`. */
  importHarness?: boolean;
  /** A branch, tag or commit: says what has changed between where `HEAD` left it and the disk. */
  since?: string;
  /** Lists under `outdated` what documents name and the project no longer has. */
  checkReferences?: boolean;
  /** Reports and changes only this domain. */
  domain?: string;
  /** Whether anything may be written, caches included. Default true. */
  write?: boolean;
  /** The path of the configuration. Default: the project's `harness.config.json`, if any. */
  config?: string;
  /** Who is asked about drift and contradictions during `fix`. Without one, they stay open. */
  reviewer?: Reviewer;
  /**
   * The address and token of each connector that the configuration turns on. One that is left out
   * is reported under `unreadable`. Only Slack has a default address.
   */
  connectors?: { jira?: Endpoint; slack?: Endpoint; confluence?: Endpoint };
  /** What connectors send their requests with. Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** The present, for the age of solution documents and of Slack's threads. */
  now?: Date;
  /** Told what the run is busy with. */
  onProgress?: (status: string) => void;
}
