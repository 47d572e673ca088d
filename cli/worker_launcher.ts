/** Runs a script in a Worker, for the compiled binary, which cannot start `deno run`. */

import { ALLOW_KINDS, type Grant } from "../lib/sandbox/grant.ts";

/**
 * Runs the worker `script` with the allow lists of `grant`. It is sent `message`, and answers with
 * its exit code.
 */
export async function runInWorker(
  script: URL,
  { message, grant }: { message: unknown; grant: Grant },
): Promise<number> {
  const permissions: Deno.PermissionOptionsObject = { ffi: false, import: false };
  for (const kind of ALLOW_KINDS) {
    const allowed = grant[kind];
    permissions[kind] = allowed === "any" || (allowed.length > 0 && allowed);
  }
  const worker = new Worker(script, { type: "module", deno: { permissions } });
  try {
    return await new Promise<number>((resolve, reject) => {
      worker.onmessage = (event: MessageEvent<number>) => resolve(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      worker.postMessage(message);
    });
  } finally {
    worker.terminate();
  }
}
