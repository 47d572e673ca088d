/** Holding back Ctrl-C until the browser is closed and its profile removed. */

import type { ExitCode } from "../../../lib/errors.ts";

/** The exit code with which a shell reports each. */
const SIGNALS: [Deno.Signal, number][] = Deno.build.os === "windows"
  ? [["SIGINT", 130]]
  : [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]];

/** Gives what `work` gives, or an exit code if a signal came while it ran. */
export async function interruptible<T>(
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | ExitCode> {
  const controller = new AbortController();
  let received: number | undefined;
  const listeners = SIGNALS.map(([name, code]) =>
    [name, () => {
      received = code;
      controller.abort(new Error(`Interrupted by ${name}`));
    }] as const
  );
  for (const [name, listener] of listeners) Deno.addSignalListener(name, listener);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (received === undefined) throw error;
    // It stands for death by the signal, which is none of the program's own codes.
    return received as ExitCode;
  } finally {
    for (const [name, listener] of listeners) Deno.removeSignalListener(name, listener);
  }
}
