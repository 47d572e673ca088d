import type { Invocation } from "../command/invocation.ts";
import { InputError } from "../errors.ts";

/** What a command can print on stdout. */
export type PrintedFormat = "text" | "json" | "markdown" | "github" | "sarif";

/** The format that `--format` and `--json` ask for. The parser has checked it against its choices. */
export function reportFormatOf(invocation: Invocation): PrintedFormat {
  const named = invocation.value("format") as PrintedFormat | undefined;
  if (!invocation.has("json")) return named ?? "text";
  if (named === undefined || named === "json") return "json";
  throw new InputError(`Cannot use --json with --format ${named}: choose one`);
}
