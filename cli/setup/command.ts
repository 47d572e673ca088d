import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { oneLine } from "../../lib/terminal/text.ts";

export const command: CommandSpec = {
  name: "setup",
  summary: "Add lorekit's hooks, MCP server and skills to a project",
  operands: [{ name: "<host>", help: "the coding agent", choices: ["claude"] }],
  options: [
    { flags: "--dry-run", help: "report only, and write nothing" },
    { flags: "--force", help: "replace skills whose text differs from this version's" },
    JSON_OPTION,
  ],
  notes: "It keeps existing settings, hooks and servers, and is safe to repeat. The hooks name\n" +
    "this machine's paths, so each person runs it, and again after moving lorekit or the project.",
  examples: ["lorekit setup claude", "lorekit setup claude --dry-run --json"],
};

export function main(args: readonly string[], io: Io): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const { setUpClaude } = await import("./claude.ts");
    const dryRun = invocation.has("dry-run");
    const report = await setUpClaude(io, { dryRun, force: invocation.has("force") });
    if (invocation.has("json")) printJson(io, report);
    else {
      io.out(`${dryRun ? "Would set" : "Set"} up Claude Code in ${oneLine(report.root)}\n`);
      for (const { path, action } of report.files) io.out(`  ${action.padEnd(11)}${path}\n`);
    }
    for (const remark of report.remarks) io.err(`${oneLine(remark)}\n`);
    return 0;
  });
}
