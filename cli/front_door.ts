/** Sends a command line to a skill's sandbox or to one of the front door's own commands. */

import { reportingErrors } from "../lib/skill.ts";
import { InputError } from "../lib/errors.ts";
import { VERSION } from "../lib/manifest.ts";
import { type Io, processIo } from "../lib/terminal/io.ts";
import { BUILTINS } from "./builtins.ts";
import { type Launcher, launchSkill } from "./launch.ts";
import { loadSkill, SKILLS } from "./skills.ts";

/** Runs one `lorekit` command line and gives its exit code. */
export function frontDoor(
  argv: readonly string[],
  launcher: Launcher,
  io: Io = processIo(),
): Promise<number> {
  const [name = "help", ...args] = argv;
  return reportingErrors(io, async () => {
    const skill = await loadSkill(name);
    if (skill) return await launchSkill(skill, { args, io, launcher });
    const builtin = await BUILTINS.get(name)?.();
    if (builtin) return await builtin.main(args, io, launcher);
    if (name === "help" && args.length > 0) return await frontDoor([...args, "-h"], launcher, io);
    io.out(await about(name));
    return 0;
  });
}

async function about(word: string): Promise<string> {
  const { overview } = await import("./about.ts");
  if (["help", "--help", "-h"].includes(word)) return await overview();
  if (["--version", "-V"].includes(word)) return `${VERSION}\n`;
  const names = [...SKILLS.keys(), ...BUILTINS.keys()].join(", ");
  throw new InputError(`Unknown command "${word}": expected one of ${names}`);
}
