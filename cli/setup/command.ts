import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { oneLine } from "../../lib/terminal/text.ts";
import { HOSTS } from "../../skills/knowl/hook/hosts/table.ts";
import type { SetupReport } from "./setup.ts";

export const command: CommandSpec = {
  name: "setup",
  summary: "Add lorekit's hooks, MCP server and skills to a project's coding agents",
  operands: [
    { name: "[host]", help: "default: those that the project uses", choices: [...HOSTS.keys()] },
  ],
  options: [
    { flags: "--dry-run", help: "report only, and write nothing" },
    { flags: "--force", help: "replace skills whose text differs from this version's" },
    { flags: "--remove", help: "take out what setup added" },
    JSON_OPTION,
  ],
  notes: "It keeps existing settings, hooks and servers, and is safe to repeat. The hooks of\n" +
    "claude and copilot name this machine's paths, so each person runs it, and again after\n" +
    "moving lorekit or the project.",
  examples: [
    "lorekit setup",
    "lorekit setup claude --dry-run --json",
    "lorekit setup codex --remove",
  ],
};

export function main(args: readonly string[], io: Io): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const { setUp } = await import("./setup.ts");
    const [dryRun, force, remove] = ["dry-run", "force", "remove"].map((it) => invocation.has(it));
    const report = await setUp(io, { host: invocation.operands[0], dryRun, force, remove });
    if (invocation.has("json")) printJson(io, report);
    else {
      io.out(`${oneLine(heading(report, remove))}\n`);
      for (const { path, action } of report.files) io.out(`  ${action.padEnd(11)}${path}\n`);
    }
    for (const remark of report.remarks) io.err(`${oneLine(remark)}\n`);
    return 0;
  });
}

function heading({ root, dryRun, hosts, files }: SetupReport, remove: boolean): string {
  const titles = hosts.map((name) => HOSTS.get(name)!.title).join(", ");
  if (!remove) return `${dryRun ? "Would set" : "Set"} up ${titles} in ${root}`;
  if (files.every(({ action }) => action === "unchanged")) return `Nothing to remove in ${root}`;
  return `${dryRun ? "Would take" : "Took"} lorekit out of ${titles} in ${root}`;
}
