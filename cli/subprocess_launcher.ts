/** Runs a script in a `deno run` of its own, passing on streams, signals and the exit code. */

import { join } from "node:path";
import {
  configFlags,
  configHolding,
  engineFlags,
  fitsInFlags,
  lazyLoadingFlags,
  permissionFlags,
} from "./deno_command.ts";
import type { Start } from "./launch.ts";

const SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs `script` with exactly `grant`. */
export async function runInSubprocess(script: string, launch: Start): Promise<number> {
  const { args, grant, v8Flags } = launch;
  const start = [...engineFlags(v8Flags), ...lazyLoadingFlags(grant), script, ...args];
  if (fitsInFlags(grant)) {
    return await runDeno([...configFlags(), ...permissionFlags(grant), ...start], launch);
  }
  const folder = Deno.makeTempDirSync({ prefix: "lorekit-" });
  try {
    const config = join(folder, "deno.json");
    Deno.writeTextFileSync(config, JSON.stringify(await configHolding(grant)));
    return await runDeno(["--config", config, "--permission-set", ...start], launch);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

async function runDeno(args: string[], { cwd, capture }: Start): Promise<number> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-prompt", ...args],
    // That check is Deno's own, so no grant would stop it from going online.
    env: { DENO_NO_UPDATE_CHECK: "1" },
    cwd,
    ...capture && { stdin: "null", stdout: "piped", stderr: "piped" },
  }).spawn();
  const relays = SIGNALS.map((signal) => [signal, () => child.kill(signal)] as const);
  for (const [signal, relay] of relays) Deno.addSignalListener(signal, relay);
  if (capture) {
    const [out, err] = await Promise.all([child.stdout.text(), child.stderr.text()]);
    capture({ out, err });
  }
  const { code } = await child.status;
  for (const [signal, relay] of relays) Deno.removeSignalListener(signal, relay);
  return code;
}
