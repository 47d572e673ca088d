/** The command lines with which a host starts the hook and the MCP server. */

import { join } from "node:path";
import { Invocation } from "../../lib/command/invocation.ts";
import { findProgram } from "../../lib/files/programs.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { grantFor } from "../../skills/knowl/grant.ts";
import {
  configFlags,
  configHolding,
  fitsInFlags,
  lazyLoadingFlags,
  ownFile,
  permissionFlags,
} from "../deno_command.ts";

const SCRIPTS = {
  hook: [ownFile("skills/knowl/hook.ts")],
  serve: [ownFile("skills/knowl/main.ts"), "serve"],
};

export interface Start {
  argv: string[];
  /** A configuration that the command names, by its path in the project. */
  config?: { path: string; value: unknown };
}

/** Starts a subcommand of knowl on this machine, for the project in `cwd`, with just its grant. */
export async function directStart(
  subcommand: keyof typeof SCRIPTS,
  { cwd, env }: Surroundings,
): Promise<Start> {
  if (Deno.build.standalone) return { argv: [Deno.execPath(), "knowl", subcommand] };
  const grant = grantFor(new Invocation(subcommand, [], new Map()), { cwd, env });
  const argv = (flags: string[]): string[] =>
    [stableDeno(env("PATH")), "run", "--quiet", "--no-prompt"].concat(
      flags,
      lazyLoadingFlags(grant),
      SCRIPTS[subcommand],
    );
  if (fitsInFlags(grant)) return { argv: argv([...configFlags(), ...permissionFlags(grant)]) };
  const path = `.claude/lorekit-${subcommand}.local.json`;
  return {
    argv: argv(["--config", join(cwd, path), "--permission-set"]),
    config: { path, value: await configHolding(grant) },
  };
}

/** Whether a host would find `lorekit` by name. `npx` puts it on PATH for one command only. */
export function isOnPath({ env }: Surroundings): boolean {
  const program = findProgram(["lorekit"], env("PATH"));
  return program !== undefined && !/node_modules[\\/]\.bin/.test(program);
}

/** A package manager's link outlives the versioned folder that it points to. */
function stableDeno(searchPath: string | undefined): string {
  const found = findProgram(["deno"], searchPath);
  const isSame = found && Deno.realPathSync(found) === Deno.realPathSync(Deno.execPath());
  return isSame ? found : Deno.execPath();
}
