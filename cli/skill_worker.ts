/** The Worker in which the compiled binary runs a skill. */

import { runProgram } from "../lib/skill.ts";
import { processIo } from "../lib/terminal/io.ts";
import type { Launch } from "./launch.ts";
import { loadSkill } from "./skills.ts";

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

scope.onmessage = async ({ data }: MessageEvent<Omit<Launch, "grant">>) => {
  const skill = await loadSkill(data.skill);
  if (!skill) throw new Error(`Unknown skill "${data.skill}"`);
  scope.postMessage(await runProgram(skill, data.args, processIo()));
};
