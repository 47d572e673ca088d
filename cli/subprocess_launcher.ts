/** Runs a script in a `deno run` of its own, passing on streams, signals and the exit code. */

import { join } from "node:path";
import type { Grant } from "../lib/sandbox/grant.ts";
import {
  configFlags,
  configHolding,
  fitsInFlags,
  lazyLoadingFlags,
  permissionFlags,
} from "./deno_command.ts";

const SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs `script` with exactly `grant`. */
export async function runInSubprocess(
  script: string,
  { args, grant }: { args: readonly string[]; grant: Grant },
): Promise<number> {
  const start = [...lazyLoadingFlags(grant), script, ...args];
  if (fitsInFlags(grant)) {
    return await runDeno([...configFlags(), ...permissionFlags(grant), ...start]);
  }
  const folder = Deno.makeTempDirSync({ prefix: "lorekit-" });
  try {
    const config = join(folder, "deno.json");
    Deno.writeTextFileSync(config, JSON.stringify(await configHolding(grant)));
    return await runDeno(["--config", config, "--permission-set", ...start]);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

async function runDeno(args: string[]): Promise<number> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-prompt", ...args],
    // That check is Deno's own, so no grant would stop it from going online.
    env: { DENO_NO_UPDATE_CHECK: "1" },
  }).spawn();
  const relays = SIGNALS.map((signal) => [signal, () => child.kill(signal)] as const);
  for (const [signal, relay] of relays) Deno.addSignalListener(signal, relay);
  const { code } = await child.status;
  for (const [signal, relay] of relays) Deno.removeSignalListener(signal, relay);
  return code;
}
