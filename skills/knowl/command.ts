import type { Skill } from "../../lib/skill.ts";
import { withJson } from "./commands/subcommand.ts";
import { subcommandOf, SUBCOMMANDS } from "./commands/table.ts";
import { prepareEmbed, serverV8Flags } from "./embedding/launch.ts";
import { grantFor } from "./grant.ts";

export const skill: Skill = {
  command: {
    name: "knowl",
    summary: "Keep knowledge with evidence that goes stale when the code's meaning changes",
    commands: SUBCOMMANDS.map(withJson),
    examples: [
      "lorekit knowl init",
      'lorekit knowl store --category fact --title "Retries" --content "Three tries." \\\n' +
      "    --evidence symbol://src/pay.ts#charge",
      "lorekit knowl query retries",
      "lorekit knowl pr --since origin/main --dry-run --fail-on likely",
    ],
  },
  grant: grantFor,
  v8Flags: serverV8Flags,
  prepare: prepareEmbed,
  // An agent's host takes 2 from a hook for a denial, so a mistyped one would block every edit.
  finalCode: (code, args) =>
    code === 2 && args.find((arg) => !arg.startsWith("-")) === "hook" ? 1 : code,
  async run(invocation, io) {
    const handle = await subcommandOf(invocation).load();
    return await handle(invocation, io);
  },
};
