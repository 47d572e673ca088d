/** What every handler does round its own work. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { oneLine, type Paint, painter, printable } from "../../../lib/terminal/text.ts";
import type { AtomProblem } from "../atoms/atom.ts";
import type { Handler } from "../commands/subcommand.ts";
import { Store, type StoreOptions } from "../store.ts";

/** One operation and its text form. With `--json` the result is printed as it is. */
export interface Reporter<Result> {
  run(store: Store, invocation: Invocation): Result | Promise<Result>;
  /** Lines for stdout. They may hold outside text only through `oneLine` or `printable`. */
  text(result: Result, paint: Paint): string[];
  /** Lines for stderr, with `--json` too. */
  remarks?(result: Result): string[];
  /** Set where the command reads no atom, or names the malformed ones in its result. */
  quiet?: boolean;
}

export function reporting<Result>(reporter: Reporter<Result>): Handler {
  return async (invocation, io) => {
    const { quiet } = reporter;
    const result = await withStore(io, (store) => reporter.run(store, invocation), { quiet });
    for (const line of reporter.remarks?.(result) ?? []) remark(io, line);
    if (invocation.has("json")) printJson(io, result);
    else printLines(io, reporter.text(result, painter(io.colour)));
    return 0;
  };
}

/** Opens the project for `work`, shows progress, and names malformed atom files afterwards. */
export async function withStore<T>(
  io: Io,
  work: (store: Store) => T | Promise<T>,
  { quiet, ...options }: { quiet?: boolean } & Pick<StoreOptions, "readOnly" | "root"> = {},
): Promise<T> {
  const { result, problems } = await withProgress(io, async (report) => {
    const onProgress = (done: number, total: number): void => report(`Parsing ${done}/${total}`);
    using store = new Store(io.cwd, { ...options, now: io.now, onProgress });
    return await store.operate(async () => (
      { result: await work(store), problems: quiet ? [] : store.atoms.problems() }
    ));
  });
  for (const problem of problems) remark(io, problemLine(problem));
  return result;
}

export function problemLine({ file, line, message }: AtomProblem): string {
  return oneLine(`${file}:${line}: ${message}`);
}

export function printLines(io: Io, lines: readonly string[]): void {
  io.out(lines.map((line) => `${line}\n`).join(""));
}

export function remark(io: Io, text: string): void {
  io.err(`${printable(text)}\n`);
}

export function required(invocation: Invocation, flag: string): string {
  const value = invocation.value(flag);
  if (value !== undefined) return value;
  const command = `lorekit knowl ${invocation.subcommand}`;
  throw new InputError(`Cannot run without --${flag}\nSee "${command} --help"`);
}
