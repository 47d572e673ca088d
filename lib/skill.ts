/** What a skill is, and the one place where its errors become exit codes. */

// First, so that no library loaded below can trip over a variable outside the grant.
import "./sandbox/env_shield.ts";
// Loaded at the start, since a module loaded later is read under a grant that lacks deno.json.
import "./manifest.ts";
import type { Invocation } from "./command/invocation.ts";
import { parseCommand } from "./command/parse.ts";
import type { CommandSpec } from "./command/spec.ts";
import { type ExitCode, explain } from "./errors.ts";
import type { Grant } from "./sandbox/grant.ts";
import { type Io, processIo } from "./terminal/io.ts";
import { printable } from "./terminal/text.ts";

/** Where a command was started. */
export type Surroundings = Pick<Io, "cwd" | "env">;

/** A command line program. */
export interface Program {
  command: CommandSpec;
  /** Does the work. It returns its exit code, since `Deno.exit` in a Worker loses it. */
  run(invocation: Invocation, io: Io): Promise<ExitCode>;
  /** Has the last word on the exit code, even for arguments that could not be parsed. */
  finalCode?(code: number, args: readonly string[]): number;
}

/** A program that runs in a sandbox. */
export interface Skill extends Program {
  /**
   * Runs in the front door, outside the sandbox, to settle what the grant depends on by reading
   * stdin or asking. It returns further arguments, flags first, that carry the answers. A
   * standalone script skips this step, so `run` must cope without it.
   */
  settle?(invocation: Invocation, io: Io): Promise<readonly string[]>;
  /** The permissions that this invocation needs. It may look at the disk but changes nothing. */
  grant(invocation: Invocation, surroundings: Surroundings): Grant;
  /** Flags for V8 that this invocation runs better with. A Worker cannot take them. */
  v8Flags?(invocation: Invocation, surroundings: Surroundings): string[];
  /** Runs in the front door just before the start, to create folders that the skill may not. */
  prepare?(invocation: Invocation, surroundings: Surroundings): void;
}

/** What a program wrote to its two streams. */
export interface Output {
  out: string;
  err: string;
}

/** What the binary asks of a skill's Worker. */
export interface WorkerTask {
  args: readonly string[];
  cwd?: string;
  /** Whether its output is posted back rather than written. */
  isCaptured: boolean;
}

/** What that Worker posts when it is done. */
export type WorkerResult = Output & { code: number };

/** Runs `work`, turning whatever it throws into a message and an exit code. */
export async function reportingErrors(io: Io, work: () => Promise<number>): Promise<number> {
  try {
    return await work();
  } catch (error) {
    const { message, code } = explain(error);
    io.err(`lorekit: ${printable(message)}\n`);
    return code;
  }
}

/** Parses `args` and hands them to `work`, unless they only ask for help. */
export function withInvocation(
  command: CommandSpec,
  { args, io }: { args: readonly string[]; io: Io },
  work: (invocation: Invocation) => Promise<number>,
): Promise<number> {
  return reportingErrors(io, async () => {
    const parsed = parseCommand(command, args);
    if (typeof parsed !== "string") return await work(parsed);
    io.out(parsed);
    return 0;
  });
}

/** Runs a program in this process, with whatever permissions the process has. */
export async function runProgram(
  program: Program,
  args: readonly string[],
  io: Io,
): Promise<number> {
  const code = await withInvocation(program.command, { args, io }, (it) => program.run(it, io));
  return program.finalCode?.(code, args) ?? code;
}

/** The whole body of a skill's `main.ts`, in a process of its own or in the binary's Worker. */
export async function runStandalone(skill: Skill): Promise<void> {
  if (!("postMessage" in self)) Deno.exit(await runProgram(skill, Deno.args, processIo()));
  const worker = self as unknown as { name: string; postMessage(result: WorkerResult): void };
  const { args, cwd = Deno.cwd(), isCaptured }: WorkerTask = JSON.parse(worker.name);
  const output: Output = { out: "", err: "" };
  const { env, fetch, now, ...terminal } = processIo();
  const captured = {
    out: (text: string) => output.out += text,
    err: (text: string) => output.err += text,
    colour: false,
  };
  const io: Io = { ...isCaptured ? captured : terminal, cwd, env, fetch, now };
  const code = await runProgram(skill, args, io);
  worker.postMessage({ code, ...output });
}
