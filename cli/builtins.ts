import type { CommandSpec } from "../lib/command/spec.ts";
import type { Io } from "../lib/terminal/io.ts";
import type { Launcher } from "./launch.ts";
import { lazily } from "./lazily.ts";

/** A module holding a command that runs in the front door itself, outside any sandbox. */
export interface Builtin {
  command: CommandSpec;
  main(args: readonly string[], io: Io, launcher: Launcher): Promise<number>;
}

/** The front door's own commands by name. Each loads only when it is asked for. */
export const BUILTINS: ReadonlyMap<string, () => Promise<Builtin>> = new Map([
  ["check", lazily<Builtin>("./check/command.ts")],
  ["init", lazily<Builtin>("./init/command.ts")],
  ["status", lazily<Builtin>("./status/command.ts")],
  ["permissions", lazily<Builtin>("./permissions.ts")],
  ["setup", lazily<Builtin>("./setup/command.ts")],
  ["doctor", lazily<Builtin>("./doctor/command.ts")],
  ["completions", lazily<Builtin>("./completions/command.ts")],
]);
