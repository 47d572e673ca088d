/** The flags as one typed value, shared by the grant and the work. */

import { resolve } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { DecisionNeededError, InputError } from "../../lib/errors.ts";
import { lstatIfPresent } from "../../lib/files/paths.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { isAddress } from "./forge/address.ts";

/** A file or standard input. */
export interface Input {
  /** What to call it in messages. */
  name: string;
  /** Absolute; absent for standard input. */
  path?: string;
}

/** A pull request of the current repository, or of `repo`. */
export interface PullNumber {
  number: number;
  repo?: string;
  /** The file that the operand would name, were it there. */
  path: string;
}

/** What one run is to do. */
export interface Plan {
  source: Input | { url: string } | PullNumber;
  /** `organize` writes the file; the others only print. */
  job: "organize" | "render" | "units";
  /** Absolute; absent until a person has named it. */
  output?: string;
  labels?: Input;
  model?: string;
}

/**
 * Reads the flags.
 *
 * @throws {InputError} If they contradict each other.
 */
export function planOf(invocation: Invocation, cwd: string): Plan {
  const chosen = ["render", "units", "labels", "model"].filter((flag) => invocation.has(flag));
  if (chosen.length > 1) throw new InputError(`Cannot use --${chosen[0]} with --${chosen[1]}`);
  const job = invocation.has("render") ? "render" : invocation.has("units") ? "units" : "organize";
  const [source] = invocation.operands;
  const [output, labels] = [invocation.value("output"), invocation.value("labels")];
  if (source === "-" && labels === "-") {
    throw new InputError("Cannot read both the review and --labels from standard input");
  }
  if (output === "" || output === "-") {
    throw new InputError(`Cannot use --output "${output}": expected the path of a file`);
  }
  const inputAt = (path: string): Input =>
    path === "-" ? { name: "standard input" } : { name: `"${path}"`, path: resolve(cwd, path) };
  const number = Number(/^#?(\d{1,10})$/.exec(source)?.[1]);
  const [path, repo] = [resolve(cwd, source), invocation.value("repo")];
  const isNumber = number > 0 &&
    (repo !== undefined || !lstatIfPresent(path) || Deno.statSync(path).isDirectory);
  if (repo !== undefined && !isNumber) {
    throw new InputError("Cannot use --repo without a pull request's number");
  }
  return {
    source: isNumber
      ? { number, repo, path }
      : isAddress(source)
      ? { url: source }
      : inputAt(source),
    job,
    output: job === "organize" && output !== undefined ? resolve(cwd, output) : undefined,
    labels: labels === undefined ? undefined : inputAt(labels),
    model: invocation.value("model"),
  };
}

/** The files that a plan reads. */
export function inputPathsOf({ source, labels }: Plan): string[] {
  return ["url" in source ? undefined : source.path, labels?.path].flatMap((path) => path ?? []);
}

/**
 * The first gate: nothing is written until a person has said where.
 *
 * @throws {DecisionNeededError} If nobody answers.
 */
export async function askForOutput({ ask }: Pick<Io, "ask">): Promise<string> {
  const answer = await ask?.("Which file should the organized feedback go to?");
  if (answer) return answer;
  throw new DecisionNeededError("Cannot write without an output path: give --output PATH");
}
