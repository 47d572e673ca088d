/** The copies of lorekit's skills in a project. */

import { InputError } from "../../lib/errors.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { ownFile } from "../deno_command.ts";
import { SKILLS } from "../skills.ts";
import type { Plan } from "./plan.ts";

/** One whose text differs from this version's may hold the team's edits, so only `force` touches it. */
export async function planSkills(
  plan: Plan,
  folder: string,
  { io, force, remove }: { io: Io; force: boolean; remove: boolean },
): Promise<void> {
  for (const name of SKILLS.keys()) {
    const text = await ownText(`skills/${name}/SKILL.md`, io);
    const path = `${folder}/${name}/SKILL.md`;
    if (!force && (plan.read(path) ?? text) !== text) plan.keep(path);
    else plan.change(path, () => remove ? undefined : text);
  }
}

/** One of lorekit's own files, whether it is on disk, in the binary or on a registry. */
async function ownText(pathInPackage: string, io: Io): Promise<string> {
  const source = ownFile(pathInPackage);
  if (!/^https?:/.test(source)) return (await Deno.readTextFile(source)).replaceAll("\r\n", "\n");
  const response = await io.fetch(source);
  const text = await response.text();
  if (response.ok) return text;
  throw new InputError(`Cannot fetch "${source}": HTTP ${response.status}`);
}
