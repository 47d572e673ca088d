/** What `lorekit --help` says. */

import type { CommandSpec } from "../lib/command/spec.ts";
import { BUILTINS } from "./builtins.ts";
import { SKILLS } from "./skills.ts";

/** Every command of the front door, skills first. */
export function allCommands(): Promise<CommandSpec[]> {
  return Promise.all([
    ...[...SKILLS.values()].map(async (load) => (await load()).skill.command),
    ...[...BUILTINS.values()].map(async (load) => (await load()).command),
  ]);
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
  lorekit knowledge-pipeline --fix
  lorekit knowledge-pipeline --ci --drift-check
  lorekit knowl pr --since origin/main --dry-run
`;
}
