/** What the front door does for the commands that use the sentence model. */

import { resolve } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import type { GrantParts } from "../../../lib/sandbox/grant.ts";
import type { Surroundings } from "../../../lib/skill.ts";
import { findProject } from "../project.ts";
import { EMBED_VARIABLES, hubHosts, modelCache } from "./cache.ts";
import { fetchRuntime, isRuntimeInstalled } from "./runtime.ts";

const FRUGAL_V8 = [
  // Optimising the runtime's large functions takes some 100 MB and gains nothing. With this budget
  // V8 picks the small ones that do the arithmetic, and takes them one at a time.
  "--wasm-tiering-budget=2000000000",
  "--wasm-num-compilation-tasks=1",
  // A query's garbage would otherwise grow the young heap by tens of megabytes.
  "--max-semi-space-size=2",
];

/** A server may be started before `embed`, so the cache is granted even while it does not exist. */
export function modelGrant(
  invocation: Invocation,
  { cwd, env, installs }: Surroundings & { installs: boolean },
): GrantParts {
  const cache = modelCache(env);
  if (!installs) return { read: [cache] };
  const [modelDir, runtimeDir] = ["model-dir", "runtime-dir"].map((flag) => invocation.value(flag));
  return {
    read: [cache, ...[modelDir, runtimeDir].map((folder) => folder && resolve(cwd, folder))],
    write: [cache],
    net: modelDir === undefined ? hubHosts(env) : [],
    env: EMBED_VARIABLES,
  };
}

/** Fetches the runtime, which only Deno can do with the user's own registry settings. */
export function prepareEmbed(invocation: Invocation, { cwd, env }: Surroundings): void {
  if (invocation.subcommand !== "embed") return;
  const cache = modelCache(env);
  const isWanted = !invocation.has("off") && !invocation.has("runtime-dir");
  if (isWanted && cache && findProject(cwd)) fetchRuntime(cache);
}

/** Flags that keep the memory of a server with the model down. */
export function serverV8Flags({ subcommand }: Invocation, { env }: Surroundings): string[] {
  const cache = subcommand === "serve" ? modelCache(env) : undefined;
  return cache && isRuntimeInstalled(cache) ? FRUGAL_V8 : [];
}
