/** A `fetch` for talking to one service: bounded in time, size, retries and concurrency. */

import { InputError, messageOf, rethrowIfDenied } from "../errors.ts";
import { MIB } from "../files/text.ts";
import { sleep } from "../sleep.ts";
import { exchange } from "./_exchange.ts";
import { redact, ServiceError } from "./errors.ts";
import {
  isThrottled,
  type Reply,
  retryAfter,
  retryPassingFailures,
  type RetryRule,
} from "./retry.ts";
import { Throttle, type ThrottleLimits } from "./throttle.ts";

/** A token and the one place that may see it. */
export interface Auth {
  /** Without one, requests are anonymous. */
  token?: string;
  /** Any address at the origin that gets the token. */
  origin: string;
  /** Default: `authorization`. */
  header?: string;
  /** The word before the token; empty for none. Default: `Bearer`. */
  scheme?: string;
  /** Further addresses of the same service that get the token, such as its file hosts. */
  alsoTo?: (url: URL) => boolean;
}

/** How patient a client is. Every service client accepts these. */
export interface Limits extends ThrottleLimits {
  /** For one attempt, its redirects and its whole body. Default: 30 seconds. */
  timeoutMs?: number;
  /** For one reply, after decompression. Default: 32 MiB. */
  maxBytes?: number;
  /** For all replies together, since a list can go on page after page. Default: 256 MiB. */
  maxTotalBytes?: number;
}

/** What every service client is handed. */
export interface Transport extends Limits {
  fetch: typeof fetch;
  /** Ends requests in flight and those still waiting; they reject with its reason. */
  signal?: AbortSignal;
  /** By service, filled on first use. Clients that are handed the same map keep one pace. */
  throttles?: Map<string, Throttle>;
}

/** The options of {@link createHttp}. */
export interface HttpOptions extends Transport {
  /** The service's name in messages. */
  service: string;
  auth?: Auth;
  /** Whether to follow a redirect to another origin, which by default fails. It may throw. */
  mayRedirect?: (url: URL) => boolean;
  /** For services that signal throttling in a way of their own. */
  retryRule?: RetryRule;
}

/** As `fetch`. A request's body must be one that can be sent twice, so not a stream. */
export type Http = (url: string | URL, request?: RequestInit) => Promise<Response>;

const BODILESS = new Set([204, 205, 304]);

/**
 * Wraps `fetch` for one service. The last reply is returned whatever its status, already read. No
 * reply at all is a {@link ServiceError}; a missing permission is thrown as it came.
 */
export function createHttp(options: HttpOptions): Http {
  const { service, retries = 2, backoffMs = 250, throttles } = options;
  const { retryRule = retryPassingFailures, maxTotalBytes = 256 * MIB } = options;
  const throttle = throttles?.get(service) ?? new Throttle(service, options);
  throttles?.set(service, throttle);
  let received = 0;

  async function lastReply(
    url: URL,
    request: RequestInit & { signal: AbortSignal },
  ): Promise<Reply> {
    for (let faults = 0;;) {
      const turn = await throttle.turn(request.signal);
      const outcome = await tryOnce(url, request, options);
      if (outcome instanceof ServiceError) {
        if (faults >= retries) throw outcome;
      } else {
        const wait = retryRule(outcome);
        if (wait === undefined) {
          throttle.served();
          return outcome;
        }
        if (wait > 0 || isThrottled(outcome)) {
          if (throttle.pause(wait || retryAfter(outcome.headers), turn)) continue;
          return outcome;
        }
        if (faults >= retries) return outcome;
      }
      await sleep(backoffMs * 2 ** faults++, request.signal);
    }
  }

  return (url, request = {}) =>
    throttle.limit(async () => {
      const signal = AbortSignal.any([options.signal, request.signal].flatMap((s) => s ?? []));
      const reply = await lastReply(new URL(url), { ...request, signal });
      received += reply.body.length;
      if (received <= maxTotalBytes) return toResponse(reply);
      const total = `over the limit of ${maxTotalBytes / MIB} MiB in all`;
      throw new ServiceError("unavailable", `The replies from ${service} are ${total}`);
    });
}

/** A reply's JSON. Its type is the caller's claim, so declare fields as optional. */
export async function readJson<T extends object>(response: Response, service: string): Promise<T> {
  const value: unknown = await response.json().catch(() => undefined);
  if (typeof value === "object" && value !== null) return value as T;
  throw new ServiceError("unavailable", `${service} answered ${response.status} without JSON`);
}

/** Gives a broken connection as a value, since it may pass; any other failure is thrown. */
async function tryOnce(
  url: URL,
  request: RequestInit & { signal: AbortSignal },
  options: HttpOptions,
): Promise<Reply | ServiceError> {
  const { service, timeoutMs = 30_000, maxBytes = 32 * MIB } = options;
  request.signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  try {
    const signal = AbortSignal.any([request.signal, deadline.signal]);
    return await exchange(url, { ...request, signal }, { ...options, maxBytes });
  } catch (error) {
    rethrowIfDenied(error);
    request.signal.throwIfAborted();
    if (error instanceof ServiceError) throw error;
    if (error instanceof InputError) throw new ServiceError("unavailable", error.message);
    if (deadline.signal.aborted) {
      throw new ServiceError("unavailable", `${service} did not answer in ${timeoutMs / 1000} s`);
    }
    const cause = redact(rootCause(error), options.auth?.token);
    return new ServiceError("unavailable", `Cannot reach ${service} at ${url.host}: ${cause}`);
  } finally {
    clearTimeout(timer);
  }
}

/** The runtime's account without the address, whose query may be a signed secret. */
function rootCause(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return messageOf(cause).replace(/^error sending request.*? \(http\S*\)[^:]*: /, "");
}

function toResponse({ status, headers, body, url }: Reply): Response {
  const response = new Response(BODILESS.has(status) ? null : body, { status, headers });
  return Object.defineProperty(response, "url", { value: url });
}
