/**
 * Running git so that it writes nothing and starts nothing. A subprocess is outside the sandbox and
 * the repository's configuration can name programs, so each way of doing that is turned off.
 */

import { InputError, rethrowIfDenied } from "../../../lib/errors.ts";

const SETTINGS = ["core.fsmonitor=", "core.untrackedCache=false", "protocol.allow=never"];
const BLANK = "LOREKIT_BLANK";
const VARIABLES = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would otherwise fetch a missing object, and write it.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  LC_ALL: "C",
  [BLANK]: "",
};

/** How a git command ended. */
export interface GitResult {
  success: boolean;
  stdout: Uint8Array;
  /** The output, decoded. */
  text(): string;
  stderr: string;
}

export class Git {
  readonly #folder: string;
  readonly #env: Record<string, string> | undefined;

  /** With `env`, git sees no other variable of this process. */
  constructor(folder: string, env?: Record<string, string>) {
    this.#folder = folder;
    this.#env = env;
  }

  async run(args: readonly string[], input?: string): Promise<GitResult> {
    const child = this.#spawn(args, input !== undefined);
    // If git stops reading, its exit code says why.
    const fed = input === undefined
      ? undefined
      : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ success, stdout, stderr }] = await Promise.all([child.output(), fed]);
    const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
    return { success, stdout, text: () => decode(stdout), stderr: decode(stderr).trim() };
  }

  /** The branch that is checked out. Empty if there is none. */
  async branch(): Promise<string> {
    return (await this.run(["symbolic-ref", "--quiet", "HEAD"])).text().trim();
  }

  /** The NUL-separated fields that a command prints. It must succeed. */
  async fields(args: readonly string[]): Promise<string[]> {
    const result = await this.run(args);
    if (!result.success) throw new InputError(`Cannot read the repository: ${result.stderr}`);
    return result.text().split("\0").slice(0, -1);
  }

  /**
   * Options that turn off every configured filter. Even plumbing runs a file's clean filter when
   * its times cannot show whether it changed.
   */
  async withoutFilters(): Promise<string[]> {
    const keys = await this.run(["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
    // Unlike -c, this option takes a filter whose name holds an equals sign.
    return keys.text().split("\0").filter(Boolean).map((key) => `--config-env=${key}=${BLANK}`);
  }

  #spawn(args: readonly string[], hasInput: boolean): Deno.ChildProcess {
    try {
      return new Deno.Command("git", {
        args: [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args],
        cwd: this.#folder,
        clearEnv: this.#env !== undefined,
        env: { ...this.#env, ...VARIABLES },
        stdin: hasInput ? "piped" : "null",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
    } catch (error) {
      rethrowIfDenied(error);
      throw new InputError("Cannot start git: install it, or add it to PATH", { cause: error });
    }
  }
}
