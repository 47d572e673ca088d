/** Time limits on a browser, which may never answer. */

import { BrowserError } from "./connection.ts";

/** Whether `work` was done within `ms`. It may go on after that. */
export async function isDoneWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const late = Promise.withResolvers<boolean>();
  // A longer delay overflows the timer, which then fires at once.
  const timer = setTimeout(() => late.resolve(false), Math.min(ms, 2 ** 31 - 1));
  try {
    return await Promise.race([work.then(() => true), late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/** @throws {BrowserError} If `work` takes longer than `ms`. `failure` says what then happened. */
export async function within<T>(
  { ms, failure }: { ms: number; failure: string },
  work: Promise<T>,
): Promise<T> {
  if (await isDoneWithin(ms, work)) return await work;
  throw new BrowserError(`${failure} within ${ms / 1000} s`);
}
