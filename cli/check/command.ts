import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import type { Io } from "../../lib/terminal/io.ts";
import type { Launcher } from "../launch.ts";
import { lazily } from "../lazily.ts";
import { PROJECT_OPERAND } from "../skill_runner.ts";

export const command: CommandSpec = {
  name: "check",
  summary: "Say which rules a change alters, and which documents and atoms that makes false",
  operands: [PROJECT_OPERAND],
  options: [
    { flags: "--since <ref>", help: "compare with this revision (default: the default branch)" },
    {
      flags: "--fail-on <what>",
      help: "exit 1 if there is any of this",
      choices: ["breaking", "rule", "outdated", "likely", "possible", "drift", "new"],
      repeatable: true,
    },
    {
      flags: "--format <format>",
      help: "how to print the report",
      choices: ["text", "json", "markdown", "github", "sarif"],
    },
    { flags: "--html <file>", help: "also write the report as one web page" },
    { flags: "--markdown <file>", help: "also write the report as Markdown" },
    JSON_OPTION,
  ],
  notes: `The change is everything since HEAD left that revision, uncommitted edits included.
It needs no set-up and writes nothing but the reports that you name.

--fail-on takes several, with commas:
  breaking   a change that can refuse an existing caller, or alters a route's guards
  rule       any rule change
  outdated   a document that still states what has changed
  likely     an atom that speaks of what has changed
  possible   any atom whose evidence has changed
  drift      a recorded fact that has changed, gone or is contradicted
  new        a fact that is not recorded yet

Exit codes: 0 done, 1 --fail-on failed, 2 could not run.`,
  examples: [
    "lorekit check",
    "lorekit check --since HEAD --html report.html",
    "lorekit check --fail-on breaking,outdated,likely --format github",
  ],
};

export function main(args: readonly string[], io: Io, launcher: Launcher): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const { check } = await lazily<typeof import("./check.ts")>("./check/check.ts")();
    return await check(invocation, { io, launcher });
  });
}
