/** When a reply is worth asking for again, and how long to wait first. */

/** A reply, read to its end. */
export interface Reply {
  status: number;
  headers: Headers;
  body: Uint8Array<ArrayBuffer>;
  /** The address that answered, after any redirects. */
  url: string;
}

/**
 * The milliseconds that a reply asks its client to wait: 0 if it names no time, and `undefined` if
 * asking again cannot help.
 */
export type RetryRule = (reply: Reply) => number | undefined;

const PASSING_FAILURES = new Set([408, 429, 500, 502, 503, 504, 529]);

/** The usual {@link RetryRule}: throttling and server faults pass. */
export function retryPassingFailures({ status, headers }: Reply): number | undefined {
  return PASSING_FAILURES.has(status) ? retryAfter(headers) ?? 0 : undefined;
}

/** Whether a reply that is worth a retry is throttling, which some services send as 400 or 403. */
export function isThrottled({ status }: Reply): boolean {
  return status < 500 ? status !== 408 : status === 529;
}

/** The wait that `Retry-After` asks for, in milliseconds. It holds either seconds or a date. */
export function retryAfter(headers: Headers): number | undefined {
  const value = headers.get("retry-after")?.trim();
  if (!value) return undefined;
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
