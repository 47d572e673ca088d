import assert from "node:assert/strict";
import { skill } from "../../../skills/knowl/command.ts";
import { TempProject } from "../../support/project.ts";
import { type InProcessOptions, runInProcess } from "../../support/run.ts";

export const PAY = `const LIMIT = 3;

export function mayRetry(tries: number) {
  return tries < LIMIT;
}

export function fee(amount: number) {
  return amount * 0.02;
}
`;

/** A temporary project in which knowl runs in this process. */
export class KnowlProject extends TempProject {
  #stored = 0;

  static async create(files: Record<string, string | Uint8Array> = { "src/pay.ts": PAY }) {
    const project = new KnowlProject(files);
    await project.json("init", ".");
    return project;
  }

  run(args: string[], options: Partial<InProcessOptions> = {}) {
    const env = { PATH: Deno.env.get("PATH")! };
    return runInProcess(skill, args, { cwd: this.root, env, ...options });
  }

  /** The JSON result of a command that must succeed. */
  async json(...args: string[]) {
    const result = await this.run([...args, "--json"]);
    assert.equal(result.code, 0, result.stderr);
    return result.json;
  }

  /** The message of a command that must be refused. */
  async refusal(...args: string[]) {
    const result = await this.run(args);
    assert.deepEqual([result.code, result.stdout], [2, ""]);
    return result.stderr;
  }

  /** Stores a fact, under a new title unless `flags` give one, and gives its id. */
  async store(...flags: string[]): Promise<string> {
    return (await this.json(...storeArgs(`Atom ${++this.#stored}`), ...flags)).id;
  }

  async states(id: string): Promise<string[]> {
    const evidence = await this.json("evidence", id);
    return evidence.map(({ state, newLocator }) => newLocator ? `${state} ${newLocator}` : state);
  }

  /** The ids that a dry run flags. */
  async flagged(since = "main"): Promise<string[]> {
    return ids((await this.json("pr", "--since", since, "--dry-run")).candidates).sort();
  }

  /** Commits everything to main and starts a branch. */
  branch() {
    this.commit();
    this.git("checkout", "--quiet", "-b", "feature");
  }

  move(from: string, to: string) {
    this.write({ [to]: Deno.readFileSync(this.path(from)) });
    this.remove(from);
  }

  /** A fresh clone of the current branch. */
  clone(...flags: string[]) {
    const clone = new KnowlProject();
    clone.git("clone", "--quiet", ...flags, `file://${this.root}`, ".");
    return clone;
  }
}

export function storeArgs(title: string, content = "It holds.") {
  return ["store", "--category", "fact", "--title", title, "--content", content];
}

export function ids(atoms: { id: string }[]) {
  return atoms.map(({ id }) => id);
}

export function atomPath(id: string) {
  return `.knowl/atoms/${id}.md`;
}
