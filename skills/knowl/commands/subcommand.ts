/** What a subcommand of knowl is. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { type CommandSpec, JSON_OPTION, type OperandSpec } from "../../../lib/command/spec.ts";
import type { ExitCode } from "../../../lib/errors.ts";
import type { Io } from "../../../lib/terminal/io.ts";

export type Handler = (invocation: Invocation, io: Io) => Promise<ExitCode>;

/** What an invocation needs besides reading the project and writing `.knowl`. */
export interface Needs {
  /** Writes nothing at all. */
  readOnly?: boolean;
  git?: boolean;
  /** Reads the sentence model from the user's cache, or puts it there. */
  model?: "use" | "install";
  /** Files named on the command line, as typed. */
  reads?: readonly string[];
  /** Likewise. */
  writes?: string;
}

export interface Subcommand extends CommandSpec {
  needs?(invocation: Invocation): Needs;
  /** Loads the work. A group's one handler serves all its commands. */
  load(): Promise<Handler>;
}

export const ID_OPERAND: OperandSpec = { name: "<id>", help: "an atom's id, or its first digits" };

/** The variables that git needs in order to start and to find the user's own configuration. */
export const GIT_VARIABLES = [
  "PATH",
  "HOME",
  "XDG_CONFIG_HOME",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_NOSYSTEM",
  ...Deno.build.os === "windows" ? ["USERPROFILE", "SYSTEMROOT"] : [],
];

/** `spec` with `--json` on each command that runs. */
export function withJson(spec: CommandSpec): CommandSpec {
  return spec.commands
    ? { ...spec, commands: spec.commands.map(withJson) }
    : { ...spec, options: [...spec.options ?? [], JSON_OPTION] };
}
