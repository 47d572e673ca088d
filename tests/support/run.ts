/** Running commands: in this process for speed, or through a real launcher. */

import { fileURLToPath } from "node:url";
import { type Program, runProgram } from "../../lib/skill.ts";
import type { Io } from "../../lib/terminal/io.ts";

export interface RunOptions {
  cwd: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

export interface InProcessOptions extends RunOptions {
  /** What the person types at each prompt. Without it there is no terminal. */
  answers?: string[];
  now?: Date;
  fetch?: typeof fetch;
}

export class Result {
  constructor(readonly code: number, readonly stdout: string, readonly stderr: string) {}

  get json() {
    if (this.stdout === "") throw new Error(`No output; exit ${this.code}: ${this.stderr}`);
    return JSON.parse(this.stdout);
  }
}

export function repoPath(path: string) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** The entry of each launcher. */
const LAUNCHERS = { subprocess: "cli/main.ts", worker: "cli/binary.ts" };
export type LauncherName = keyof typeof LAUNCHERS;
export const LAUNCHER_NAMES = Object.keys(LAUNCHERS) as LauncherName[];

/** Runs `work` with fake streams. Prompts appear in stderr. */
export async function capture(options: InProcessOptions, work: (io: Io) => Promise<number>) {
  let stdout = "";
  let stderr = "";
  const answers = options.answers && [...options.answers];
  const code = await work({
    cwd: options.cwd,
    env: (name) => options.env?.[name] || undefined,
    stdin: answers ? undefined : () => new Blob([(options.stdin ?? "") as BlobPart]).stream(),
    out: (text) => stdout += text,
    err: (text) => stderr += text,
    ask: answers && ((question) => {
      stderr += `${question}\n`;
      return Promise.resolve(answers.shift());
    }),
    colour: false,
    fetch: options.fetch ?? fetch,
    now: () => options.now ?? new Date(),
  });
  return new Result(code, stdout, stderr);
}

/** Runs a skill in this process, with no sandbox. */
export function runInProcess(program: Program, args: string[], options: InProcessOptions) {
  return capture(options, (io) => runProgram(program, args, io));
}

/** Where programs and caches are, and how this machine reaches its package registry. */
const INHERITED = /^(PATH|HOME|TMPDIR|XDG_\w+|DENO_\w+|npm_config_\w+|NODE_EXTRA_CA_CERTS)$/i;

/** Starts a program with none of the developer's tokens or service addresses. */
export function spawn(program: string, args: string[], { cwd, env }: RunOptions) {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name));
  return new Deno.Command(program, {
    args,
    cwd,
    clearEnv: true,
    env: { ...Object.fromEntries(inherited), NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Runs a program to its end. */
export async function exec(program: string, args: string[], options: RunOptions) {
  const child = spawn(program, args, options);
  // A program may exit without reading its input.
  const fed = new Blob([(options.stdin ?? "") as BlobPart]).stream().pipeTo(child.stdin)
    .catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  const decoder = new TextDecoder();
  return new Result(code, decoder.decode(stdout), decoder.decode(stderr));
}

/** The arguments of `deno` that start `lorekit`. */
export function lorekitArgs(args: string[], launcher: LauncherName = "subprocess") {
  return ["run", "--quiet", "-A", repoPath(LAUNCHERS[launcher]), ...args];
}

/** Runs `lorekit` as a user does, sandbox and all. */
export function lorekit(args: string[], options: RunOptions & { launcher?: LauncherName }) {
  return exec(Deno.execPath(), lorekitArgs(args, options.launcher), options);
}
