/** Which of its jobs a command line gives gather. */

import type { Invocation } from "../../lib/command/invocation.ts";
import { InputError } from "../../lib/errors.ts";

/** `urls` covers links, gathered files and `--refresh`. */
export type Mode = "help" | "urls" | "search" | "local";

/** The flags that choose a mode. */
const SWITCHES: Record<string, Mode> = { search: "search", local: "local", refresh: "urls" };

/** The flags that only some modes take. */
const MODES_OF_FLAG: Record<string, readonly Mode[]> = {
  "output-dir": ["urls", "local"],
  format: ["urls"],
  "allow-private": ["urls"],
  news: ["search"],
  deep: ["search"],
  backend: ["search"],
  topic: ["search"],
  "time-range": ["search"],
  tokens: ["search"],
  "if-no-key": ["search"],
  page: ["local"],
};

/** @throws {InputError} If the flags belong to different modes. */
export function modeOf(invocation: Invocation): Mode {
  const { operands } = invocation;
  const [chosen, other] = Object.keys(SWITCHES).filter((flag) => invocation.has(flag));
  if (other) throw new InputError(`Cannot use --${chosen} with --${other}: choose one`);
  if (!chosen && operands.length === 1 && operands[0] === "help") return "help";
  if (chosen === "refresh" && operands.length > 0) {
    throw new InputError(
      `Cannot use --refresh with "${operands[0]}": give a folder as --output-dir`,
    );
  }
  const mode = SWITCHES[chosen] ?? "urls";
  for (const [flag, modes] of Object.entries(MODES_OF_FLAG)) {
    if (!invocation.has(flag) || modes.includes(mode)) continue;
    const clash = chosen ? `with --${chosen}` : `without --${modes[0]}`;
    throw new InputError(`Cannot use --${flag} ${clash}`);
  }
  return mode;
}
