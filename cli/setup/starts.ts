/** The command lines with which a host starts the hook and the MCP server. */

import { join, posix } from "node:path";
import { Invocation } from "../../lib/command/invocation.ts";
import { findProgram } from "../../lib/files/programs.ts";
import type { Grant } from "../../lib/sandbox/grant.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { grantFor } from "../../skills/knowl/grant.ts";
import { claude } from "../../skills/knowl/hook/hosts/claude.ts";
import type { HookCommand, Host } from "../../skills/knowl/hook/hosts/host.ts";
import { KNOWL_FOLDER } from "../../skills/knowl/project.ts";
import {
  configFlags,
  configHolding,
  fitsInFlags,
  lazyLoadingFlags,
  ownFile,
  permissionFlags,
  shellWord,
} from "../deno_command.ts";

const SCRIPTS = {
  hook: [ownFile("skills/knowl/hook.ts")],
  serve: [ownFile("skills/knowl/main.ts"), "serve"],
};

type Script = keyof typeof SCRIPTS;

/** How many folders below a worktree's top an agent may work. */
const MAX_DEPTH = 6;

export interface Start {
  argv: string[];
  /** A configuration that the command names, by its path in the project. */
  config?: { path: string; value: unknown };
}

export interface StartOptions extends Surroundings {
  host: Host;
  /** Whether to go through the `lorekit` on PATH, which is slower, but the same on every machine. */
  byName: boolean;
}

/** Starts a subcommand of knowl for the project in `cwd`, with just its grant. */
export async function startOf(script: Script, options: StartOptions): Promise<Start> {
  const { host, byName, cwd, env } = options;
  // Other hosts run Claude Code's hooks too, so those name no host, and each event says whose it is.
  const args = script === "hook" && host !== claude ? ["--host", host.name] : [];
  if (byName) return { argv: ["lorekit", "knowl", script, ...args] };
  if (Deno.build.standalone) return { argv: [Deno.execPath(), "knowl", script, ...args] };
  const grant = grantFor(new Invocation(script, [], new Map()), { cwd, env });
  const argv = (flags: string[]): string[] =>
    [stableDeno(env("PATH")), "run", "--quiet", "--no-prompt"]
      .concat(flags, lazyLoadingFlags(grant), SCRIPTS[script], args);
  if (fitsInFlags(grant)) {
    const flags = permissionFlags(script === "hook" ? withWorktrees(grant) : grant);
    return { argv: argv([...configFlags(), ...flags]) };
  }
  const path = configPath(host, script);
  return {
    argv: argv(["--config", join(cwd, path), "--permission-set"]),
    config: { path, value: await configHolding(grant) },
  };
}

/** Where the grant goes if no flag can hold it. */
export function configPath({ skillsFolder }: Host, script: Script): string {
  return `${posix.dirname(skillsFolder)}/lorekit-${script}.local.json`;
}

export function hookCommandOf({ argv }: Start): HookCommand {
  const posix = argv.map(shellWord).join(" ");
  const isPlain = argv.every((word) => /^[\w-]+$/.test(word));
  const quoted = argv.map((word) => `'${word.replaceAll("'", "''")}'`);
  const powershell = isPlain ? posix : `& ${quoted.join(" ")}`;
  return { argv, posix, powershell, line: Deno.build.os === "windows" ? powershell : posix };
}

/**
 * A host starts the hook where the agent works, which may be in a worktree that is yet to be made.
 * A grant has no wildcards, so that worktree's `.knowl` is named from there.
 */
function withWorktrees(grant: Grant): Grant {
  const above = Array.from({ length: MAX_DEPTH + 1 }, (_, up) => "../".repeat(up) + KNOWL_FOLDER);
  return { ...grant, read: [...grant.read, "."], write: [...grant.write, ...above] };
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
