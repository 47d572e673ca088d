/** Every benchmark is a ratio to a baseline from the same run: the median of five, interleaved. */

import { fileURLToPath } from "node:url";

const ROUNDS = 5;

/** What one run cost. */
export interface Cost {
  ms: number;
  /** Peak resident memory of the largest process, where it was measured. */
  megabytes?: number;
}

/** Something to measure. It does its own set-up outside the cost that it returns. */
export type Trial = () => Promise<Cost>;

/** How to start a command. */
export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
  /** The exit codes of a run that counts. Default: 0. */
  codes?: number[];
}

/** The absolute path of a file in this repository. */
export function repoPath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Runs a command under GNU time, which reports its peak memory. */
export async function timeCommand(argv: string[], options: CommandOptions = {}): Promise<Cost> {
  const { cwd, env, stdin = "", codes = [0] } = options;
  const start = performance.now();
  const child = new Deno.Command("time", {
    args: ["--format=\n%M", ...argv],
    cwd,
    env,
    stdin: "piped",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  await new Blob([stdin]).stream().pipeTo(child.stdin);
  const { code, stderr } = await child.output();
  const ms = performance.now() - start;
  const remarks = new TextDecoder().decode(stderr).trim();
  if (!codes.includes(code)) throw new Error(`"${argv.join(" ")}" exited ${code}: ${remarks}`);
  return { ms, megabytes: Number(remarks.split("\n").at(-1)) / 1024 };
}

/** Runs a script of this repository with every permission. */
export function timeScript(path: string, args: string[], options?: CommandOptions): Promise<Cost> {
  return timeCommand([Deno.execPath(), "run", "-A", repoPath(path), ...args], options);
}

/** Runs a whole `lorekit` command, front door included. */
export function timeLorekit(args: string[], options?: CommandOptions): Promise<Cost> {
  return timeScript("cli/main.ts", args, options);
}

/** The baseline for start-up costs. */
export function emptyDenoRun(): Promise<Cost> {
  return timeCommand([Deno.execPath(), "run", "--no-config", repoPath("scripts/bench/_empty.ts")]);
}

/** Times work in this process. */
export async function timeCall(work: () => unknown): Promise<Cost> {
  const start = performance.now();
  await work();
  return { ms: performance.now() - start };
}

/** The middle value. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Runs the trials in turn, five times over, and gives each one's median time and peak memory. */
export async function measure<Name extends string>(
  trials: Record<Name, Trial>,
): Promise<Record<Name, Cost>> {
  const runs = Object.entries<Trial>(trials).map(([name, trial]) => ({
    name,
    trial,
    costs: [] as Cost[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { trial, costs } of runs) costs.push(await trial());
  }
  return Object.fromEntries(runs.map(({ name, costs }) => [name, {
    ms: median(costs.map(({ ms }) => ms)),
    megabytes: Math.max(...costs.map(({ megabytes }) => megabytes ?? NaN)),
  }])) as Record<Name, Cost>;
}

/** Prints a time beside its baseline and the largest ratio allowed. A miss sets exit code 1. */
export function reportRatio(
  name: string,
  row: { cost: Cost; baseline: Cost; baselineName: string; target: number },
): void {
  const ratio = row.cost.ms / row.baseline.ms;
  const baseline = `${row.baselineName} (${row.baseline.ms.toFixed(0)} ms)`;
  const figure = `${row.cost.ms.toFixed(1)} ms = ${ratio.toFixed(2)} x ${baseline}`;
  printRow(name, `${figure}, target ${+row.target.toFixed(2)}`, ratio <= row.target);
}

/** Prints peak memory beside its target. A miss sets exit code 1. */
export function reportMemory(name: string, { megabytes = NaN }: Cost, target: number): void {
  printRow(name, `${megabytes.toFixed(0)} MB, target ${target}`, megabytes < target);
}

/** Prints a count beside the most that is allowed. A miss sets exit code 1. */
export function reportLimit(name: string, count: number, target: number): void {
  printRow(name, `${count}, target ${target}`, count <= target);
}

function printRow(name: string, figure: string, met: boolean): void {
  console.log(`${met ? "ok  " : "MISS"}  ${name.padEnd(44)}${figure}`);
  if (!met) Deno.exitCode = 1;
}
