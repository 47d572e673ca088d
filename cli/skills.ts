import type { Skill } from "../lib/skill.ts";
import { lazily } from "./lazily.ts";

const NAMES = ["knowledge-pipeline", "knowl", "collect-evidence", "gather", "organized-feedback"];

/** The skills by name. Each loads only when it is asked for. */
export const SKILLS: ReadonlyMap<string, () => Promise<{ skill: Skill }>> = new Map(
  NAMES.map((name) => [name, lazily(`../skills/${name}/command.ts`)]),
);

/** The skill called `name`, if there is one. */
export async function loadSkill(name: string): Promise<Skill | undefined> {
  return (await SKILLS.get(name)?.())?.skill;
}
