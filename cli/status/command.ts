import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { withProgress } from "../../lib/terminal/progress.ts";
import { painter } from "../../lib/terminal/text.ts";
import type { Launcher } from "../launch.ts";
import { PROJECT_OPERAND, SkillRunner } from "../skill_runner.ts";
import { healthOf } from "./health.ts";
import { healthText } from "./text.ts";

export const command: CommandSpec = {
  name: "status",
  summary: "Show the health of a project's knowledge on one screen",
  operands: [PROJECT_OPERAND],
  options: [JSON_OPTION],
  notes: 'It judges the project as it stands; "lorekit check" judges a change.',
  examples: ["lorekit status", "lorekit status --json"],
};

export function main(args: readonly string[], io: Io, launcher: Launcher): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const skills = new SkillRunner(io, launcher, invocation.operands[0]);
    const health = await withProgress(io, (progress) => {
      progress("Reading the project");
      return healthOf(skills);
    });
    if (invocation.has("json")) printJson(io, health);
    else io.out(healthText(health, painter(io.colour)));
    return 0;
  });
}
