/** What `lorekit --help` says. */

import type { CommandSpec } from "../lib/command/spec.ts";
import { BUILTINS } from "./builtins.ts";
import { SKILLS } from "./skills.ts";

const FIRST = ["check", "init", "status"];

/** Every command of the front door: those that people start with, the skills, then the rest. */
export async function allCommands(): Promise<CommandSpec[]> {
  const commands = await Promise.all([
    ...[...SKILLS.values()].map(async (load) => (await load()).skill.command),
    ...[...BUILTINS.values()].map(async (load) => (await load()).command),
  ]);
  return commands.sort((a, b) => Number(FIRST.includes(b.name)) - Number(FIRST.includes(a.name)));
}

/** The front door's help. */
export async function overview(): Promise<string> {
  const rows = (await allCommands()).map(({ name, summary }) => `  ${name.padEnd(20)}${summary}`);
  return `Usage: lorekit <command> [arguments]

Collects what a team knows about its code, and says when it has stopped being true.

Commands:
${rows.join("\n")}

Options:
  -h, --help          show this help; every command has its own
  -V, --version       show the version

Exit codes: 0 done, 1 a negative result, 2 could not run, 3 a person must decide.

Examples:
  lorekit check
  lorekit check --since HEAD~5 --fail-on breaking
  lorekit init
`;
}
