import type { Skill } from "../lib/skill.ts";

/** The skills by name. Each loads only when it is asked for. */
export const SKILLS: ReadonlyMap<string, () => Promise<{ skill: Skill }>> = new Map([
  ["knowledge-pipeline", () => import("../skills/knowledge-pipeline/command.ts")],
  ["knowl", () => import("../skills/knowl/command.ts")],
  ["collect-evidence", () => import("../skills/collect-evidence/command.ts")],
  ["gather", () => import("../skills/gather/command.ts")],
  ["organized-feedback", () => import("../skills/organized-feedback/command.ts")],
]);

/** The skill called `name`, if there is one. */
export async function loadSkill(name: string): Promise<Skill | undefined> {
  return (await SKILLS.get(name)?.())?.skill;
}
