/** Runs a script in a Worker, for the compiled binary, which cannot start `deno run`. */

import { ALLOW_KINDS } from "../lib/sandbox/grant.ts";
import type { WorkerResult, WorkerTask } from "../lib/skill.ts";
import type { Start } from "./launch.ts";

/**
 * Runs `script` with the allow lists of `grant`. A Worker has no arguments and no exit code of its
 * own, so it finds its task as JSON in its name, and posts the code.
 */
export async function runInWorker(
  script: URL,
  { args, grant, cwd, capture }: Start,
): Promise<number> {
  const permissions: Deno.PermissionOptionsObject = { ffi: false, import: false };
  for (const kind of ALLOW_KINDS) {
    const allowed = grant[kind];
    permissions[kind] = allowed === "any" || (allowed.length > 0 && allowed);
  }
  const name = JSON.stringify({ args, cwd, isCaptured: Boolean(capture) } satisfies WorkerTask);
  const worker = new Worker(script, { type: "module", name, deno: { permissions } });
  try {
    return await new Promise<number>((resolve, reject) => {
      worker.onmessage = ({ data: { code, ...output } }: MessageEvent<WorkerResult>) => {
        capture?.(output);
        resolve(code);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
    });
  } finally {
    worker.terminate();
  }
}
