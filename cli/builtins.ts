import type { CommandSpec } from "../lib/command/spec.ts";
import type { Io } from "../lib/terminal/io.ts";

/** A module holding a command that runs in the front door itself, outside any sandbox. */
export interface Builtin {
  command: CommandSpec;
  main(args: readonly string[], io: Io): Promise<number>;
}

/** The front door's own commands by name. Each loads only when it is asked for. */
export const BUILTINS: ReadonlyMap<string, () => Promise<Builtin>> = new Map([
  ["permissions", (): Promise<Builtin> => import("./permissions.ts")],
  ["setup", () => import("./setup/command.ts")],
  ["doctor", () => import("./doctor/command.ts")],
  ["completions", () => import("./completions/command.ts")],
]);
