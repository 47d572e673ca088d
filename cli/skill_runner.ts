/** Starting skills on behalf of the commands that join their results. */

import { resolve } from "node:path";
import type { OperandSpec } from "../lib/command/spec.ts";
import { InputError } from "../lib/errors.ts";
import { findRoot, lstatIfPresent } from "../lib/files/paths.ts";
import type { Output } from "../lib/skill.ts";
import type { Io } from "../lib/terminal/io.ts";
import { type Launcher, launchSkill } from "./launch.ts";
import { loadSkill } from "./skills.ts";

/** The operand that says where a {@link SkillRunner} works. */
export const PROJECT_OPERAND: OperandSpec = {
  name: "[dir]",
  help: "the project (default: the one round the current folder)",
};

/** As `Promise.all`, but every run ends first, and of several failures the first listed is told. */
export async function allOf<Runs extends unknown[]>(
  ...runs: Runs
): Promise<{ [Index in keyof Runs]: Awaited<Runs[Index]> }> {
  await Promise.allSettled(runs);
  return await Promise.all(runs);
}

/** Runs skills in one project, each in its own sandbox. */
export class SkillRunner {
  /** The project: the folder named, or else the nearest with a graph, atoms or a repository. */
  readonly root: string;

  constructor(readonly io: Io, readonly launcher: Launcher, folder?: string) {
    this.root = folder === undefined
      ? findRoot(io.cwd, [".harness", ".knowl", ".git"]) ?? io.cwd
      : resolve(io.cwd, folder);
    if (!lstatIfPresent(`${this.root}/`)?.isDirectory) {
      throw new InputError(`Cannot use "${folder}" as the project: no such folder`);
    }
  }

  /**
   * What a command line prints with `--json`. Its remarks are dropped: the result holds what counts.
   *
   * @throws {InputError} With the skill's own message, if it could not run.
   */
  async json<Result>(name: string, ...args: string[]): Promise<Result> {
    const output: Output = { out: "", err: "" };
    const capture = (written: Output): unknown => Object.assign(output, written);
    const code = await this.#launch(name, { args: [...args, "--json"], capture });
    if (code <= 1 && output.out !== "") return JSON.parse(output.out);
    const message = output.err.replace(/^lorekit: /m, "").trim();
    throw new InputError(message || `${name} was stopped, with exit code ${code}`);
  }

  /** Runs a command line on the terminal, and gives its exit code. */
  interactive(name: string, ...args: string[]): Promise<number> {
    return this.#launch(name, { args });
  }

  async #launch(
    name: string,
    { args, capture }: { args: string[]; capture?: (output: Output) => void },
  ): Promise<number> {
    const skill = await loadSkill(name);
    if (!skill) throw new TypeError(`No skill is called ${name}`);
    const cwd = this.root;
    const launcher: Launcher = (launch) => this.launcher({ ...launch, cwd, capture });
    return await launchSkill(skill, { args, io: { ...this.io, cwd }, launcher });
  }
}
