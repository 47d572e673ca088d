/** How a call to an outside service fails. */

/**
 * `auth`: no token, a bad one, or one that may not do this. `not_found`: absent or not visible.
 * `unavailable`: no usable reply, even after retries. `invalid`: the request or link is at fault.
 */
export type FailureKind = "auth" | "rate_limit" | "not_found" | "unavailable" | "invalid";

/** A failed call to a service. Its message is fit to show and never holds a token. */
export class ServiceError extends Error {
  /** The class name, for callers that cannot use `instanceof`. */
  override name = "ServiceError";
  /** What went wrong, in the terms that callers act on. */
  readonly kind: FailureKind;
  /** The HTTP status, where a reply had a failing one. */
  readonly status?: number;

  /** Describes one failure. */
  constructor(kind: FailureKind, message: string, status?: number) {
    super(message);
    this.kind = kind;
    this.status = status;
  }
}

/** The usual meaning of a failing HTTP status. */
export function kindOfStatus(status: number): FailureKind {
  if (status === 401 || status === 403) return "auth";
  if (status === 404 || status === 410) return "not_found";
  if (status === 429) return "rate_limit";
  return status >= 400 && status < 500 && status !== 408 ? "invalid" : "unavailable";
}

/** Whether `error` is a {@link ServiceError}, of one of `kinds` if any are named. */
export function isServiceError(error: unknown, ...kinds: FailureKind[]): error is ServiceError {
  return error instanceof ServiceError && (kinds.length === 0 || kinds.includes(error.kind));
}

/** The result of `work`, or the {@link ServiceError} it failed with. Other errors pass through. */
export async function orFailure<T>(work: Promise<T>): Promise<T | ServiceError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ServiceError) return error;
    throw error;
  }
}

/** `text` without `token`, for anything that a service or the runtime said, which may echo it. */
export function redact(text: string, token: string | undefined): string {
  if (!token) return text;
  // A very short token would otherwise be found inside ordinary words.
  if (token.length < 8) return text.replace(/[\w-]+/g, (word) => word === token ? "***" : word);
  return text.replaceAll(token, "***");
}
