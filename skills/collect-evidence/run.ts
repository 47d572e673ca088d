/** What the steps of one collection share: its warnings, and the means to end it early. */

import { isServiceError, orFailure, type ServiceError } from "../../lib/http/errors.ts";
import type { Missing, Sufficiency } from "./bundle.ts";

/** Records something that the reader of the bundle should know. */
export type Warn = (warning: string) => void;

/** Ends a collection with a verdict and no bundle. */
export class Insufficient extends Error {
  readonly sufficiency: Sufficiency;

  constructor(missing: Missing, reason: string) {
    super(reason);
    this.sufficiency = { verdict: "insufficient", missing: [missing], reason };
  }
}

/** The verdict for a required GitHub call that failed. */
export function insufficiencyOf({ kind, message }: ServiceError): Insufficient {
  if (kind === "auth") return new Insufficient("github_auth", message);
  if (kind === "rate_limit") return new Insufficient("github_rate_limit", message);
  return new Insufficient(kind === "not_found" ? "pull_request" : "github_unavailable", message);
}

/** One collection. */
export class Run {
  readonly #warnings = new Set<string>();
  readonly #stop = new AbortController();
  /** Whether GitHub refused the token on a call that the bundle can do without. */
  tokenInDoubt = false;

  readonly warn: Warn = (warning) => void this.#warnings.add(warning);

  /** Sorted, since replies arrive in any order. */
  get warnings(): string[] {
    return [...this.#warnings].sort();
  }

  /** Every request listens to this. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Drops all requests, in flight or waiting; they fail with `reason`. */
  stop(reason?: Error): void {
    this.#stop.abort(reason);
  }

  /** The outcome of a GitHub call that the bundle needs. A refused token ends the run at once. */
  async required<T>(call: Promise<T>): Promise<T | ServiceError> {
    const outcome = await orFailure(call);
    if (!isServiceError(outcome, "auth")) return outcome;
    const reason = `GitHub authentication failed, so nothing collected is kept. ${outcome.message}`;
    this.stop(new Insufficient("github_auth", reason));
    throw this.signal.reason;
  }

  /** Takes note of the failure of a GitHub call that the bundle can do without. */
  noteOptionalFailure(error: unknown): void {
    this.signal.throwIfAborted();
    if (isServiceError(error, "auth")) this.tokenInDoubt = true;
  }
}
