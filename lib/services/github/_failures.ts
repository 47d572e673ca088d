/**
 * Telling GitHub's refusals apart: it says 403 both for a rate limit and for a missing permission.
 */

import { kindOfStatus, ServiceError } from "../../http/errors.ts";
import { retryAfter, retryPassingFailures, type RetryRule } from "../../http/retry.ts";

/** What GitHub's documentation asks for after a secondary limit that names no time. */
const SECONDARY_LIMIT_MS = 60_000;

interface Refusal {
  status: number;
  headers: Headers;
  message: string;
}

export const retryRule: RetryRule = (reply) => {
  if (reply.status < 400) return undefined;
  const message = new TextDecoder().decode(reply.body.subarray(0, 2048));
  return rateLimitWait({ ...reply, message }) ?? retryPassingFailures(reply);
};

/** The error for a refused request for `path`. */
export function failureOf(refusal: Refusal, path: string): ServiceError {
  const { status, headers, message } = refusal;
  const said = `GitHub answered ${status} for ${path}${message && `: ${message}`}`;
  const wait = rateLimitWait(refusal);
  if (wait !== undefined) {
    const when = wait > 0 ? `; try again in ${Math.ceil(wait / 1000)} s` : "";
    return new ServiceError("rate_limit", `${said} (rate limit${when})`, status);
  }
  const hint = hintFor(status, headers);
  return new ServiceError(kindOfStatus(status), hint ? `${said} (${hint})` : said, status);
}

function rateLimitWait({ status, headers, message }: Refusal): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const asked = retryAfter(headers);
  if (asked !== undefined) return asked;
  if (headers.get("x-ratelimit-remaining") === "0") {
    return Math.max(Number(headers.get("x-ratelimit-reset")) * 1000 - Date.now(), 0) || 0;
  }
  if (/secondary rate|abuse detection/i.test(message)) return SECONDARY_LIMIT_MS;
  return status === 429 || /rate limit/i.test(message) ? 0 : undefined;
}

function hintFor(status: number, headers: Headers): string | undefined {
  if (status === 404) return "it does not exist, or is private and GITHUB_TOKEN cannot see it";
  if (status === 401) return "set GITHUB_TOKEN to a valid token";
  if (status !== 403) return undefined;
  const signOn = /url=(\S+)/.exec(headers.get("x-github-sso") ?? "")?.[1];
  if (signOn) return `authorise the token for single sign-on at ${signOn}`;
  const needed = headers.get("x-accepted-github-permissions");
  return needed ? `the token needs ${needed}` : undefined;
}
