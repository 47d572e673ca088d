/** From a command line to everything a launcher needs. */

import { Invocation } from "../lib/command/invocation.ts";
import { parseCommand } from "../lib/command/parse.ts";
import { InputError } from "../lib/errors.ts";
import type { Grant } from "../lib/sandbox/grant.ts";
import { type Output, type Skill, withInvocation } from "../lib/skill.ts";
import type { Io } from "../lib/terminal/io.ts";

/** One start of one skill. */
export interface Launch {
  skill: string;
  args: readonly string[];
  grant: Grant;
  v8Flags?: string[];
  /** Where it starts, if not where the front door did. */
  cwd?: string;
  /** Takes what it writes, in place of the front door's own streams. It then has no terminal. */
  capture?: (output: Output) => void;
}

/** A launch of any script. */
export type Start = Omit<Launch, "skill">;

/** Starts a skill inside its grant and gives its exit code. */
export type Launcher = (launch: Launch) => Promise<number>;

/** Parses a skill's arguments, starts it inside its grant, and gives its exit code. */
export async function launchSkill(
  skill: Skill,
  { args, io, launcher }: { args: readonly string[]; io: Io; launcher: Launcher },
): Promise<number> {
  const code = await withInvocation(skill.command, { args, io }, async (invocation) => {
    const launch = await planLaunch(skill, { args, invocation }, io);
    skill.prepare?.(launch.invocation, io);
    return await launcher(launch);
  });
  return skill.finalCode?.(code, args) ?? code;
}

/** Settles the open questions of an invocation and computes its grant. It changes nothing. */
export async function planLaunch(
  skill: Skill,
  given: { args: readonly string[]; invocation: Invocation },
  io: Io,
): Promise<Launch & { invocation: Invocation }> {
  const answers = await skill.settle?.(given.invocation, io) ?? [];
  // Anything after `--` is an operand, so the answers go in front of it.
  const end = given.args.includes("--") ? given.args.indexOf("--") : given.args.length;
  const args = given.args.toSpliced(end, 0, ...answers);
  const invocation = answers.length > 0 ? parseCommand(skill.command, args) : given.invocation;
  if (!(invocation instanceof Invocation)) {
    throw new InputError(`Cannot use "${answers.join(" ")}" as an answer`);
  }
  const grant = skill.grant(invocation, io);
  const v8Flags = skill.v8Flags?.(invocation, io);
  return { skill: skill.command.name, args, invocation, grant, v8Flags };
}
