/** The few errors that lorekit throws on purpose, and how each ends a command. */

/** 0 done, 1 a negative result, 2 could not run, 3 a person must decide. */
export type ExitCode = 0 | 1 | 2 | 3;

/** The work could not run: wrong usage, bad input or damaged data. Commands exit 2. */
export class InputError extends Error {
  /** The class name, for callers that cannot use `instanceof`. */
  override name = "InputError";
}

/** A person must decide and there is nobody to ask. The message names the flag that answers. */
export class DecisionNeededError extends Error {
  /** The class name, for callers that cannot use `instanceof`. */
  override name = "DecisionNeededError";
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const DENIAL = /Requires (read|write|net|env|run|sys|import) access(?: to "?([^"\n]*?)"?)?, /;
const NO_PACKAGE = /Failed (?:caching npm|loading \S+ for) package ['"]([^'"]+)['"]/;

/**
 * The flag whose absence caused `error`, if the sandbox refused something. It goes by the text,
 * since libraries and workers wrap the runtime's own error.
 */
export function missingFlag(error: unknown): string | undefined {
  for (let link = error; link instanceof Error; link = link.cause) {
    const [, kind, target] = DENIAL.exec(link.message) ?? [];
    if (!kind) continue;
    if (!target) return `--allow-${kind}`;
    return `--allow-${kind}=${target === "<CWD>" ? "." : target}`;
  }
  return undefined;
}

/**
 * Call this first in any `catch` that carries on. A missing permission or package must stop the
 * command: treated as one more skipped file or source, it would pass for a clean result.
 */
export function rethrowIfDenied(error: unknown): void {
  if (missingFlag(error) || missingPackage(error)) throw error;
}

/** The npm package that is neither in Deno's cache nor to be had, if that caused `error`. */
function missingPackage(error: unknown): string | undefined {
  for (let link = error; link instanceof Error; link = link.cause) {
    const name = NO_PACKAGE.exec(link.message)?.[1];
    if (name) return name;
  }
  return undefined;
}

/** What to tell the user about `error`, and the exit code that goes with it. */
export function explain(error: unknown): { message: string; code: ExitCode } {
  if (error instanceof DecisionNeededError) return { message: error.message, code: 3 };
  const flag = missingFlag(error);
  if (flag) {
    const advice = '"lorekit permissions" prints the whole command';
    return { message: `Missing permission: run again with ${flag} (${advice})`, code: 2 };
  }
  const missing = missingPackage(error);
  if (missing) {
    const advice = "Run it once with the npm registry in reach, or copy in a filled DENO_DIR";
    return {
      message: `Cannot download "${missing}", which this command needs. ${advice}`,
      code: 2,
    };
  }
  const isDefect = error instanceof TypeError || error instanceof RangeError ||
    error instanceof ReferenceError;
  return { message: isDefect ? `Internal error: ${error.stack}` : messageOf(error), code: 2 };
}
