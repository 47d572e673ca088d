/** Commands for change impact. */

import { RESOLUTIONS, SCOPES, TIERS } from "../impact/finding.ts";
import type { Subcommand } from "./subcommand.ts";

export const impact: Subcommand = {
  name: "impact",
  summary: "List or resolve changes to what agents' sessions read",
  operands: [
    {
      name: "[action]",
      help: "for hosts without the hook: record a read, ask before an edit, record one, or end",
      choices: ["read", "check", "wrote", "end"],
    },
    { name: "[file]", help: "the file that was read, or is edited" },
  ],
  options: [
    { flags: "--session <id>", help: "the session; every action needs one" },
    {
      flags: "--scope <scope>",
      help: "default: mine; all takes in ended sessions",
      choices: SCOPES,
    },
    { flags: "--tier <tier>", help: "default: certain and likely", choices: TIERS },
    { flags: "--resolve <id>", help: "close a finding" },
    { flags: "--as <resolution>", help: "with --resolve: how it ended", choices: RESOLUTIONS },
    { flags: "--offset <line>", help: "with read: the first line read; default: 1" },
    { flags: "--limit <lines>", help: "with read: how many lines; default: all" },
  ],
  notes: 'Off until "lorekit knowl config set impact.enabled true". Without --session, mine is\n' +
    "every session still open. check exits 1 while the file must be read again.",
  examples: [
    "lorekit knowl impact --scope all",
    "lorekit knowl impact --resolve 3f9a1c --as repaired",
    "lorekit knowl impact read src/pay.ts --session s1 --offset 10 --limit 40",
    "lorekit knowl impact check src/pay.ts --session s1",
  ],
  load: async () => (await import("../handlers/impact.ts")).impact,
};

export const hook: Subcommand = {
  name: "hook",
  summary: "Answer one of a coding agent's hook events, given as JSON on stdin",
  // So that a stray argument is reported, and the hook still does its work.
  freeText: true,
  operands: [{ name: "[ignored...]", help: "reported, and otherwise ignored" }],
  options: [{ flags: "--host <name>", help: 'as "lorekit setup" names it; default: claude' }],
  notes: 'Never exits 2. "lorekit setup" installs it.',
  examples: ["lorekit knowl hook < event.json", "lorekit knowl hook --host codex < event.json"],
  async load() {
    const { runHook } = await import("../hook/run.ts");
    return (invocation, io) => {
      const host = invocation.value("host");
      return runHook(io, [...host === undefined ? [] : ["--host", host], ...invocation.operands]);
    };
  },
};
