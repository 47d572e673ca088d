/** Reading the fields that hosts' events have in common. Any of them may be missing or odd. */

import { resolve } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import type { Mapping } from "../../../../lib/mapping.ts";
import type { Replacement } from "../../impact/text_edit.ts";
import type { HookEvent, ToolCall } from "../event.ts";
import type { Subscriptions } from "./host.ts";

/** What reading tools show when they are given no limit. */
const DEFAULT_READ_LINES = 2000;
/** Outside Claude Code, the one shell tool runs PowerShell on Windows. */
const IS_WINDOWS = Deno.build.os === "windows";

/** An event without its tool call, from the names that Claude Code gave these fields. */
export function commonFields(
  event: Mapping,
  { cwd, subscriptions }: { cwd: string; subscriptions: Subscriptions },
): HookEvent {
  const [name, session] = ["hook_event_name", "session_id"].map((field) => {
    const value = stringOf(event[field]);
    if (value) return value;
    throw new InputError(`Cannot use the hook's JSON on stdin: it has no "${field}"`);
  });
  return {
    name,
    moment: subscriptions[name]?.[0],
    reader: { session, agent: stringOf(event.agent_id) ?? "" },
    cwd: resolve(cwd, stringOf(event.cwd) ?? "."),
    prompt: stringOf(event.prompt),
    hasForgotten: ["compact", "clear"].includes(String(event.source)),
    isContinuing: event.stop_hook_active === true,
  };
}

/** A read from line `first`, up to the line `last` or for `count` lines. */
export function readCall(
  file: unknown,
  range: { first?: unknown; last?: unknown; count?: unknown; shown?: string },
): ToolCall {
  if (typeof file !== "string" || file === "") return {};
  // A notebook is shown by cells, and a PDF by pages.
  if (/\.(ipynb|pdf)$/i.test(file)) return { read: { file } };
  const first = countOf(range.first) ?? 1;
  const last = countOf(range.last) ?? first + (countOf(range.count) ?? DEFAULT_READ_LINES) - 1;
  return { read: { file, lines: () => [[first, last]], shown: range.shown } };
}

/** An edit of one file. If any of it is not text, only the file is known. */
export function editCall(
  file: unknown,
  edit: { content?: unknown; original?: unknown; replacements?: (Replacement | undefined)[] } = {},
): ToolCall {
  if (typeof file !== "string" || file === "") return {};
  const { replacements: given = [] } = edit;
  const replacements = given.length > 0 && given.every((it) => !!it) ? given : undefined;
  const [content, original] = [textOf(edit.content), textOf(edit.original)];
  return { edits: [{ file, content, original, replacements }] };
}

export function replacement(from: unknown, to: unknown, all?: unknown): Replacement | undefined {
  const [old, made] = [textOf(from), textOf(to)];
  if (old === undefined || made === undefined) return undefined;
  return { from: old, to: made, everywhere: all === true };
}

export function shellCall(
  command: unknown,
  { isPowerShell = IS_WINDOWS, folder }: { isPowerShell?: boolean; folder?: unknown } = {},
): ToolCall {
  return { shell: { command: stringOf(command) ?? "", isPowerShell, folder: stringOf(folder) } };
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A file's text as a snapshot has it. */
export function textOf(value: unknown): string | undefined {
  return stringOf(value)?.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function countOf(value: unknown): number | undefined {
  const count = typeof value === "string" ? Number(value) : value;
  return typeof count === "number" && count >= 1 ? Math.floor(count) : undefined;
}
