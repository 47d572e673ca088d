/**
 * All that is particular to one coding agent. A new one is one file, a line in `table.ts` and,
 * if it can run offline, a driver in `tests/hosts`.
 */

import type { Mapping } from "../../../../lib/mapping.ts";
import type { Answer, HookEvent, Moment } from "../event.ts";

export interface Host {
  /** As `setup` and `hook --host` take it. */
  name: string;
  title: string;
  /** `cwd` stands in for an event that names no folder. */
  parse(event: Mapping, cwd: string): HookEvent;
  /** The JSON to print. There is no event if it could not be read. */
  reply(answer: Answer, event?: HookEvent): Mapping;
  /** Whether an empty reply is printed too, as the host may take silence for broken JSON. */
  alwaysReplies?: boolean;
  /** The moments at which it drops context. What is due before a write is then told after it. */
  deafAt?: readonly Moment[];
  /** For a host that also runs the hooks of Claude Code: whether the event is its own. */
  recognises?(event: Mapping): boolean;
  /** Whether it may run those hooks without their `args`, so that they need a whole command line. */
  needsLines?: boolean;

  /** Files and folders that show that a project uses it. */
  signs: readonly string[];
  skillsFolder: string;
  server: ServerList;
  hooks: HookList | HookModule;
  /** What the person must approve before the host runs any of it. */
  trust?: string;
}

/** A file of settings, in JSON or TOML. */
export interface SettingsFile {
  path: string;
  /** Another name that it may have already. */
  otherPath?: string;
  /** Whether the host takes JSON with comments there. */
  hasComments?: boolean;
}

export interface ServerList extends SettingsFile {
  /** The key that the servers are under. */
  key: string;
  entry(argv: readonly string[]): Mapping;
}

/** The command that starts the hook, in each form that a host may want. */
export interface HookCommand {
  argv: readonly string[];
  /** Whether another of the project's hosts would run `argv` wrongly. */
  needsLine?: boolean;
  posix: string;
  powershell: string;
  /** For the shell of this machine. */
  line: string;
}

/** Settings that list, under `hooks`, the entries for each event. */
export interface HookList extends SettingsFile {
  /** Whether the file is this person's alone, so that it may name their machine's paths. */
  isLocal?: boolean;
  /** What else the file must hold. */
  required?: Mapping;
  entries(command: HookCommand): Record<string, Mapping>;
}

/** A module of lorekit's own, for a host whose hooks are code. */
export interface HookModule {
  path: string;
  source(command: HookCommand): string;
}

/** The first event in a new clone reads every atom, which can take seconds. */
export const TIMEOUT_SECONDS = 30;

/** Each event that the hook wants, with the tools that it matters for where it is about a tool. */
export type Subscriptions = Record<string, readonly [Moment, tools?: readonly string[]]>;

/** One entry for each event. `matcher` is the pattern of its tools. */
export function entriesFor(
  subscriptions: Subscriptions,
  entry: (matcher: string | undefined) => Mapping,
): Record<string, Mapping> {
  return Object.fromEntries(
    Object.entries(subscriptions).map(([name, [, tools]]) => [name, entry(tools?.join("|"))]),
  );
}

export function commandAndArgs([command, ...args]: readonly string[]): Mapping {
  return { command, args };
}
