/** What the collections of several pull requests share: one pace, and what they all look up. */

import { type GitLocation, locateGit } from "../../lib/git/location.ts";
import type { Transport } from "../../lib/http/client.ts";
import type { Throttle } from "../../lib/http/throttle.ts";
import { GitHubClient } from "../../lib/services/github/client.ts";
import type { RepoName } from "../../lib/services/github/types.ts";
import type { NoteSource } from "./notes/collect.ts";
import type { CollectEvidenceOptions } from "./options.ts";
import { Writers } from "./trust.ts";

/** GitHub itself gives up on a request after ten seconds. */
const TIMEOUT_MS = 15_000;

/** What is known of a repository, whichever of its pull requests is read. */
export interface Repository {
  writers: Writers;
  notes(): Promise<NoteSource[]>;
}

/** Use with `using`: disposal drops the requests that are still under way. */
export class Session {
  readonly options: CollectEvidenceOptions;
  readonly clone?: GitLocation;
  /** For reads that belong to no one pull request. */
  readonly github: GitHubClient;
  readonly #throttles = new Map<string, Throttle>();
  readonly #repositories = new Map<string, Repository>();
  readonly #stop = new AbortController();

  constructor(options: CollectEvidenceOptions) {
    this.options = options;
    this.clone = options.directory === undefined ? undefined : locateGit(options.directory);
    this.github = new GitHubClient({ ...options.github, ...this.transport() });
  }

  /** For clients whose requests end with the session, or sooner with `signal`. */
  transport(signal?: AbortSignal): Transport {
    const { fetch = globalThis.fetch, timeoutMs = TIMEOUT_MS, retries, onStatus } = this.options;
    const either = signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal;
    return { fetch, timeoutMs, retries, onStatus, signal: either, throttles: this.#throttles };
  }

  repository(name: RepoName): Repository {
    const key = `${name.owner}/${name.repo}`.toLowerCase();
    const { github, clone } = this;
    let notes: Promise<NoteSource[]> | undefined;
    const repository = this.#repositories.get(key) ?? {
      writers: new Writers(name, this.options.github?.token ? github : undefined),
      notes: () =>
        notes ??= import("./notes/collect.ts")
          .then(({ noteSources }) => noteSources(name, { api: github.api, clone })),
    };
    this.#repositories.set(key, repository);
    return repository;
  }

  [Symbol.dispose](): void {
    this.#stop.abort();
  }
}
