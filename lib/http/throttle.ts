/** The one policy for a service that says "too many requests". */

import pLimit, { type LimitFunction } from "p-limit";
import { sleep } from "../sleep.ts";

const MINUTE_MS = 60_000;
/** Pauses of 1, 2, 4, 8, 16 and 32 seconds outlast a budget that is counted by the minute. */
const GUESSES_PER_RETRY = 3;
const FIRST_GUESS_IN_BACKOFFS = 4;

/** How patient a client is with throttling. */
export interface ThrottleLimits {
  /** Further attempts after a passing failure, or pauses in a row that did not help. Default: 2. */
  retries?: number;
  /** The first wait after a passing failure; it doubles each time. Default: 250. */
  backoffMs?: number;
  /** A reply that asks for a longer pause than this is final. Default: 90 seconds. */
  maxWaitMs?: number;
  /** For all pauses together. Default: 10 minutes. */
  maxTotalWaitMs?: number;
  /** Requests in flight at once. Default: 8. */
  concurrency?: number;
  /** Requests in any minute, for a service that punishes more. Default: no limit. */
  perMinute?: number;
  /** Is given a line for a terminal in every second of a pause, and one when it ends. */
  onStatus?: (status: string) => void;
}

/** The pace of all requests to one service. A pause holds for each, not just the refused one. */
export class Throttle {
  /** Runs a request when a place among those in flight is free. */
  readonly limit: LimitFunction;
  readonly #service: string;
  readonly #limits: ThrottleLimits;
  /** When the latest `perMinute` requests were sent. */
  readonly #sent: number[] = [];
  #quietUntil = 0;
  #pauses = 0;
  #pausesInVain = 0;
  #waitedMs = 0;

  constructor(service: string, limits: ThrottleLimits) {
    this.limit = pLimit(limits.concurrency ?? 8);
    this.#service = service;
    this.#limits = limits;
  }

  /** Waits until a request may be sent. Hand the result to {@link pause} if it is refused. */
  async turn(signal: AbortSignal): Promise<number> {
    const { onStatus, perMinute } = this.#limits;
    for (let left = this.#timeLeft(); left > 0;) {
      onStatus?.(`${this.#service} limits requests: waiting ${Math.ceil(left / 1000)} s`);
      await sleep(Math.min(left, 1000), signal);
      left = this.#timeLeft();
      if (left <= 0) onStatus?.(`Reading from ${this.#service}`);
    }
    if (perMinute && this.#sent.push(performance.now()) > perMinute) this.#sent.shift();
    return this.#pauses;
  }

  /** Notes that the service served a request, so that pausing has helped. */
  served(): void {
    this.#pausesInVain = 0;
  }

  /** Pauses for `askedMs`, or for a guess if no time was named. False if that is past a limit. */
  pause(askedMs: number | undefined, turn: number): boolean {
    const { retries = 2, backoffMs = 250 } = this.#limits;
    const { maxWaitMs = 90_000, maxTotalWaitMs = 10 * MINUTE_MS } = this.#limits;
    // Requests that were in flight together are refused together, which is one refusal.
    const isNew = turn === this.#pauses;
    const guess = isNew ? backoffMs * FIRST_GUESS_IN_BACKOFFS * 2 ** this.#pausesInVain : 0;
    const wait = askedMs ?? guess;
    const now = performance.now();
    const added = Math.max(now + wait - Math.max(this.#quietUntil, now), 0);
    const patience = askedMs === undefined ? retries * GUESSES_PER_RETRY : retries;
    if (wait > maxWaitMs || this.#waitedMs + added > maxTotalWaitMs) return false;
    if (isNew) {
      if (this.#pausesInVain >= patience) return false;
      this.#pauses++;
      this.#pausesInVain++;
    }
    this.#waitedMs += added;
    this.#quietUntil = Math.max(this.#quietUntil, now + wait);
    return true;
  }

  #timeLeft(): number {
    const isFull = this.#sent.length === this.#limits.perMinute;
    return Math.max(this.#quietUntil, isFull ? this.#sent[0] + MINUTE_MS : 0) - performance.now();
  }
}
