/** What happens in an agent's session, and what it is told, in terms that every host shares. */

import type { ReaderId } from "../impact/readers.ts";
import type { Reading } from "../impact/reading.ts";
import type { TextEdit } from "../impact/text_edit.ts";

/** `before`, `after` and `failed` come round a tool call, and `stop` when the agent has answered. */
export type Moment =
  | "start"
  | "prompt"
  | "before"
  | "after"
  | "failed"
  | "stop"
  | "subagent end"
  | "end";

/** A file's name is absolute, or relative to the event's folder. */
export interface ToolCall {
  read?: Omit<Reading, "path"> & { file: string };
  edits?: ToolEdit[];
  shell?: ShellCommand;
}

export interface ToolEdit extends TextEdit {
  file: string;
}

export interface ShellCommand {
  command: string;
  isPowerShell: boolean;
  /** Where it starts, if not in the event's folder. */
  folder?: string;
}

export interface HookEvent extends ToolCall {
  /** As the host spells it. */
  name: string;
  /** Absent for an event that is of no interest. */
  moment?: Moment;
  reader: ReaderId;
  /** Absolute. */
  cwd: string;
  prompt?: string;
  /** At a start: the agent has lost what it was told before, as after a compaction. */
  hasForgotten?: boolean;
  /** At a stop: the agent is only still at work because a hook sent it on. */
  isContinuing?: boolean;
}

/** Of the first three, at most one is set. */
export interface Answer {
  /** Why the tool call must not run. */
  denial?: string;
  /** For the model to know. */
  context?: string;
  /** What the agent should do before it stops. */
  request?: string;
  /** For the person: what went wrong in the hook. */
  fault?: string;
}
