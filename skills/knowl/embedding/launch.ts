/** What the front door does for the commands that use the sentence model. */

import { resolve } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import type { GrantParts } from "../../../lib/sandbox/grant.ts";
import type { Surroundings } from "../../../lib/skill.ts";
import { findProject } from "../project.ts";
import { EMBED_VARIABLES, hubHosts, modelCache } from "./cache.ts";
import { fetchRuntime, isRuntimeInstalled } from "./runtime.ts";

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

/**
 * V8 takes some 100 MB to optimise the runtime's large functions, which gains nothing. With this
 * budget it optimises only the few small ones that do the arithmetic.
 */
export function serverV8Flags({ subcommand }: Invocation, { env }: Surroundings): string[] {
  const cache = subcommand === "serve" ? modelCache(env) : undefined;
  return cache && isRuntimeInstalled(cache) ? ["--wasm-tiering-budget=1000000000"] : [];
}
