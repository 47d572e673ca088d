/** Linear's errors, which come under any HTTP status: a rate limit is a 400. */

import { kindOfStatus, redact, ServiceError } from "../../http/errors.ts";
import { retryAfter, retryPassingFailures, type RetryRule } from "../../http/retry.ts";
import { oneLine } from "../../terminal/text.ts";

export interface LinearError {
  message?: string;
  extensions?: { type?: string; code?: string; userPresentableMessage?: string };
}

export const retryRule: RetryRule = (reply) => {
  const start = new TextDecoder().decode(reply.body.subarray(0, 2048));
  const isLimited = /"(?:code|type)":\s*"ratelimited"/i.test(start);
  if (!isLimited) return retryPassingFailures(reply);
  return retryAfter(reply.headers) ?? timeToReset(reply.headers);
};

/** Linear's budgets are by the hour, so a guessed pause would seldom be long enough. */
function timeToReset(headers: Headers): number {
  const spent = ["requests", "complexity"]
    .find((budget) => headers.get(`x-ratelimit-${budget}-remaining`) === "0");
  return Math.max(Number(headers.get(`x-ratelimit-${spent}-reset`)) - Date.now(), 0) || 0;
}

export function failureOf(
  error: LinearError | undefined,
  { id, status, token }: { id: string; status: number; token: string },
): ServiceError {
  const { type = "", code = "", userPresentableMessage } = error?.extensions ?? {};
  if (status === 429 || /ratelimited/i.test(type + code)) {
    return new ServiceError("rate_limit", "Linear's rate limit is reached; try again later");
  }
  if (status === 401 || /authentication/i.test(type + code)) {
    return new ServiceError("auth", "Linear refused the key: set LINEAR_API_KEY to a valid one");
  }
  if (error ? /not found|could not find/i.test(error.message ?? "") : status === 200) {
    return new ServiceError("not_found", `Linear has no issue "${id}" that this key can see`);
  }
  const said = oneLine(
    redact(userPresentableMessage ?? error?.message ?? "no details", token),
    200,
  );
  return new ServiceError(kindOfStatus(status), `Linear answered ${status}: ${said}`, status);
}
