/** Runs a script in a `deno run` of its own, passing on streams, signals and the exit code. */

import { join } from "node:path";
import { ALLOW_KINDS, DENY_KINDS, type Grant } from "../lib/sandbox/grant.ts";
import { configFlags, ownFile, permissionFlags } from "./deno_command.ts";

const SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs `script` with exactly `grant`. */
export async function runInSubprocess(
  script: string,
  { args, grant }: { args: readonly string[]; grant: Grant },
): Promise<number> {
  const entries = [grant.read, grant.write, grant.run, grant.deny.read, grant.deny.write].flat();
  if (!entries.some((entry) => entry.includes(","))) {
    return await runDeno([...configFlags(), ...permissionFlags(grant), script, ...args]);
  }
  // A comma splits a flag's list and cannot be escaped, so such a grant travels in a file.
  const folder = Deno.makeTempDirSync({ prefix: "lorekit-" });
  try {
    const config = join(folder, "deno.json");
    Deno.writeTextFileSync(config, JSON.stringify(await configHolding(grant)));
    return await runDeno(["--config", config, "--permission-set", script, ...args]);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

async function runDeno(args: string[]): Promise<number> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-prompt", ...args],
  }).spawn();
  const relays = SIGNALS.map((signal) => [signal, () => child.kill(signal)] as const);
  for (const [signal, relay] of relays) Deno.addSignalListener(signal, relay);
  const { code } = await child.status;
  for (const [signal, relay] of relays) Deno.removeSignalListener(signal, relay);
  return code;
}

async function configHolding(grant: Grant): Promise<Record<string, unknown>> {
  const { default: own } = await import("../deno.json", { with: { type: "json" } });
  const set: Record<string, Record<string, string[] | boolean>> = { env: { ignore: true } };
  for (const kind of ALLOW_KINDS.filter((kind) => grant[kind].length > 0)) {
    const allowed = grant[kind];
    set[kind] = { ...set[kind], allow: allowed === "any" || allowed };
  }
  for (const kind of DENY_KINDS.filter((kind) => grant.deny[kind].length > 0)) {
    set[kind] = { ...set[kind], deny: grant.deny[kind] };
  }
  return {
    imports: own.imports,
    nodeModulesDir: own.nodeModulesDir,
    lock: import.meta.url.startsWith("file:") && ownFile("deno.lock"),
    permissions: { default: set },
  };
}
