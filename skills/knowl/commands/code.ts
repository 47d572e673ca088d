/** Commands that start from the code. */

import type { Subcommand } from "./subcommand.ts";

export const indexCode: Subcommand = {
  name: "index-code",
  summary: "Bring the symbol index up to date",
  notes: "Other commands index what they need, so this is never required.",
  examples: ["lorekit knowl index-code"],
  load: async () => (await import("../handlers/code.ts")).index,
};

export const symbols: Subcommand = {
  name: "symbols",
  summary: "List a file's declarations and imports, with their locators",
  operands: [{ name: "<file>", help: "source code in a language that lorekit reads" }],
  examples: ["lorekit knowl symbols src/pay.ts"],
  load: async () => (await import("../handlers/code.ts")).symbols,
};

export const pr: Subcommand = {
  name: "pr",
  summary: "Flag the atoms that a branch may have made untrue",
  options: [
    { flags: "--since <ref>", help: "compare its merge base with the working tree (required)" },
    { flags: "--dry-run", help: "report only, and write nothing at all" },
    { flags: "--check", help: "the same as --fail-on possible" },
    {
      flags: "--fail-on <likelihood>",
      help: "exit 1 on an atom this likely to be untrue, or one that cannot be read",
      choices: ["likely", "possible"],
      repeatable: true,
    },
    { flags: "--format <format>", help: "default: text", choices: ["text", "markdown", "github"] },
  ],
  examples: [
    "lorekit knowl pr --since origin/main",
    "lorekit knowl pr --since origin/main --dry-run --fail-on likely --format github",
  ],
  needs: (invocation) => ({ git: true, readOnly: invocation.has("dry-run") }),
  load: async () => (await import("../handlers/pr.ts")).pr,
};
