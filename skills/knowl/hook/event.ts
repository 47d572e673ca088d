/** Claude Code's hook JSON. Only the fields that every version sends are required. */

import { InputError, messageOf } from "../../../lib/errors.ts";
import { resolve } from "node:path";
import { fieldsOf } from "../../../lib/mapping.ts";
import type { ReaderId } from "../impact/readers.ts";
import type { Reading } from "../impact/reading.ts";
import type { Replacement, TextEdit } from "../impact/text_edit.ts";

/** What the Read tool shows when it is given no limit. */
const DEFAULT_READ_LINES = 2000;
/** The Read tool cuts longer lines, and mends bytes that are not UTF-8. */
const NOT_VERBATIM = /^.{2000}|\ufffd/m;

type Fields = Record<string, unknown>;

export interface HookEvent {
  name: string;
  reader: ReaderId;
  cwd: string;
  tool: string;
  /** The absolute path of the file that the tool works on. */
  location?: string;
  input: Fields;
  response: Fields;
}

/** `cwd` stands in for an event that names no folder. */
export function parseEvent(json: string, cwd: string): HookEvent {
  let event: Fields;
  try {
    event = fieldsOf(JSON.parse(json));
  } catch (error) {
    throw new InputError(`Cannot read the hook's JSON on stdin: ${messageOf(error)}`);
  }
  const [name, session] = ["hook_event_name", "session_id"].map((field) => {
    const value = stringOf(event[field]);
    if (value) return value;
    throw new InputError(`Cannot use the hook's JSON on stdin: it has no "${field}"`);
  });
  const folder = resolve(cwd, stringOf(event.cwd) ?? ".");
  const input = fieldsOf(event.tool_input);
  const file = stringOf(input.file_path) ?? stringOf(input.notebook_path);
  return {
    name,
    reader: { session, agent: stringOf(event.agent_id) ?? "" },
    cwd: folder,
    tool: stringOf(event.tool_name) ?? "",
    location: file ? resolve(folder, file) : undefined,
    input,
    response: fieldsOf(event.tool_response),
  };
}

/** What a Read showed: as its response says, or else as it was asked. */
export function readingOf({ input, response, location }: HookEvent, path: string): Reading {
  // A notebook is shown by cells, and a PDF by pages.
  if (/\.(ipynb|pdf)$/i.test(location!)) return { path };
  const file = fieldsOf(response.file);
  const content = textOf(file.content);
  const isDescribed = content?.split("\n").length === file.numLines && content !== undefined;
  const first = countOf(isDescribed ? file.startLine : undefined) ?? countOf(input.offset) ?? 1;
  const length = countOf(isDescribed ? file.numLines : input.limit) ?? DEFAULT_READ_LINES;
  const isWhole = isDescribed && first === 1 && file.numLines === file.totalLines;
  const shown = isWhole && !NOT_VERBATIM.test(content) ? content : undefined;
  return { path, lines: () => [[first, first + length - 1]], shown };
}

/** What an Edit, a MultiEdit or a Write does. Of any other edit, only the file is known. */
export function editOf({ tool, input, response }: HookEvent): TextEdit {
  const original = textOf(response.originalFile ?? response.originalFileContents);
  if (response.userModified === true) return { original };
  if (tool === "Write") return { original, content: textOf(input.content) };
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const replacements = edits.flatMap((edit): Replacement | [] => {
    const [from, to] = [textOf(edit.old_string), textOf(edit.new_string)];
    const everywhere = edit.replace_all === true;
    return from === undefined || to === undefined ? [] : { from, to, everywhere };
  });
  const isKnown = edits.length > 0 && replacements.length === edits.length;
  return { original, replacements: isKnown ? replacements : undefined };
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A file's text as a snapshot has it. */
function textOf(value: unknown): string | undefined {
  return stringOf(value)?.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function countOf(value: unknown): number | undefined {
  const count = typeof value === "string" ? Number(value) : value;
  return typeof count === "number" && count >= 1 ? Math.floor(count) : undefined;
}
