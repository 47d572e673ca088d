/** `lorekit permissions`: the command that the front door would start, to paste into a CI job. */

import { resolve } from "node:path";
import { helpText } from "../lib/command/parse.ts";
import type { CommandSpec } from "../lib/command/spec.ts";
import { InputError } from "../lib/errors.ts";
import { findRoot, isLink, isWithin, projectPath } from "../lib/files/paths.ts";
import { type Surroundings, withInvocation } from "../lib/skill.ts";
import { type Io, printJson } from "../lib/terminal/io.ts";
import { configFlags, engineFlags, permissionFlags, scriptOf, shellWord } from "./deno_command.ts";
import { type Launch, planLaunch } from "./launch.ts";
import { loadSkill, SKILLS } from "./skills.ts";

/** Marks where `$DENO_DIR` belongs in a word. No path or argument can hold this character. */
const DENO_DIR_MARK = "\0";

export const command: CommandSpec = {
  name: "permissions",
  summary: "Print the exact `deno run` command and permissions of a skill",
  operands: [
    { name: "<skill>", help: "the skill", choices: [...SKILLS.keys()] },
    { name: "[arguments...]", help: "its arguments, which decide what it may do" },
  ],
  options: [{ flags: "--json", help: "print the grant as JSON instead" }],
  notes: "Arguments after -- go to the skill as they are, so that it can be given --json too.",
  examples: [
    "lorekit permissions knowledge-pipeline --ci --drift-check --no-write",
    "lorekit permissions collect-evidence 42 --json",
    "lorekit permissions knowl -- pr --since origin/main --dry-run --json",
  ],
};

export async function main(argv: readonly string[], io: Io): Promise<number> {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const ours = argv.slice(0, end);
  const [name, ...args] = [...ours.filter((arg) => arg !== "--json"), ...argv.slice(end + 1)];
  if (name === "--help" || name === "-h") {
    io.out(helpText(command));
    return 0;
  }
  const skill = await loadSkill(name);
  if (!skill) {
    const found = name === undefined ? "No skill given" : `Unknown skill "${name}"`;
    throw new InputError(`${found}: expected one of ${[...SKILLS.keys()].join(", ")}`);
  }
  return await withInvocation(skill.command, { args, io }, async (invocation) => {
    const launch = await planLaunch(skill, { args, invocation }, io);
    if (ours.includes("--json")) printJson(io, launch.grant);
    else io.out(`${shellCommand(launch, io)}\n`);
    return 0;
  });
}

function shellCommand({ skill, args, grant, v8Flags }: Launch, surroundings: Surroundings): string {
  const spell = portableSpelling(surroundings);
  const spellInList = (path: string): string => {
    const spelling = spell(path);
    if (!spelling.includes(",")) return spelling;
    throw new InputError(
      `Cannot put "${path}" in a permission flag: Deno splits those at commas. ` +
        `Run "lorekit ${skill}", which gets round this, or start from inside that folder`,
    );
  };
  const script = scriptOf(skill);
  return [
    "deno",
    "run",
    "--no-prompt",
    ...configFlags(spell),
    ...engineFlags(v8Flags),
    ...permissionFlags(grant, spellInList),
    isLink(script) ? script : spell(script),
    ...args,
  ].map(quoted).join(" ");
}

/** Spells paths so that the command works on another machine: from the project or `$DENO_DIR`. */
function portableSpelling({ cwd, env }: Surroundings): (path: string) => string {
  const project = findRoot(cwd) ?? cwd;
  const denoDir = env("DENO_DIR") && resolve(cwd, env("DENO_DIR")!);
  return (path) => {
    if (denoDir && isWithin(denoDir, path)) return `${DENO_DIR_MARK}/${projectPath(denoDir, path)}`;
    if (isWithin(project, path) || isWithin(path, cwd)) return projectPath(cwd, path) || ".";
    return path;
  };
}

function quoted(word: string): string {
  if (word === "") return "''";
  return word.split(DENO_DIR_MARK).map(shellWord).join('"$DENO_DIR"');
}
