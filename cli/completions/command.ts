import type { CommandSpec } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { allCommands } from "../about.ts";
import { contextsOf } from "./contexts.ts";
import { SCRIPTS } from "./scripts.ts";

export const command: CommandSpec = {
  name: "completions",
  summary: "Print a completion script for a shell",
  operands: [{ name: "<shell>", help: "the shell", choices: Object.keys(SCRIPTS) }],
  examples: [
    "source <(lorekit completions bash)",
    'lorekit completions zsh > "${fpath[1]}/_lorekit"',
    "lorekit completions fish > ~/.config/fish/completions/lorekit.fish",
  ],
};

export function main(args: readonly string[], io: Io): Promise<number> {
  return withInvocation(command, { args, io }, async ({ operands: [shell] }) => {
    const commands = await allCommands();
    io.out(SCRIPTS[shell](contextsOf({ name: "lorekit", summary: "", commands })));
    return 0;
  });
}
