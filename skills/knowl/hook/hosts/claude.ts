/** Claude Code, whose format most other hosts vary. */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { Answer, HookEvent, ToolCall } from "../event.ts";
import { commonFields, editCall, readCall, replacement, shellCall, textOf } from "./_fields.ts";
import {
  commandAndArgs,
  entriesFor,
  type HookCommand,
  type Host,
  type Subscriptions,
  TIMEOUT_SECONDS,
} from "./host.ts";

const READS = ["Read", "NotebookRead"];
const EDITS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const SHELLS = ["Bash", "PowerShell"];
/** The Read tool cuts longer lines, and mends bytes that are not UTF-8. */
const NOT_VERBATIM = /^.{2000}|\ufffd/m;

const subscriptions: Subscriptions = {
  SessionStart: ["start"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["before", [...EDITS, ...SHELLS]],
  PostToolUse: ["after", [...READS, ...EDITS, ...SHELLS]],
  PostToolUseFailure: ["failed", [...READS, ...SHELLS]],
  Stop: ["stop"],
  SubagentStop: ["subagent end"],
  SessionEnd: ["end"],
};

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  parse: (event, cwd) => ({ ...commonFields(event, { cwd, subscriptions }), ...toolCall(event) }),
  reply: claudeReply,

  signs: [".claude", "CLAUDE.md"],
  skillsFolder: ".claude/skills",
  server: { path: ".mcp.json", key: "mcpServers", entry: commandAndArgs },
  hooks: {
    path: ".claude/settings.local.json",
    isLocal: true,
    entries: (command) =>
      entriesFor(subscriptions, (matcher) => ({
        matcher,
        hooks: [{ type: "command", ...startOf(command), timeout: TIMEOUT_SECONDS }],
      })),
  },
  trust: 'trust the folder and approve the MCP server "lorekit" when it next starts',
};

/** It holds no key beyond those that are needed: Codex drops a reply with one that it does not know. */
export function claudeReply(answer: Answer, event?: HookEvent): Mapping {
  const { denial, context, request, fault } = answer;
  const specific = denial
    ? { permissionDecision: "deny", permissionDecisionReason: denial }
    : context && { additionalContext: context };
  return {
    ...specific && { hookSpecificOutput: { hookEventName: event?.name, ...specific } },
    ...request && { decision: "block", reason: request },
    ...fault && { systemMessage: fault },
  };
}

/**
 * With `args` it starts the program itself, and needs no shell. Copilot runs these hooks too: it
 * drops `args`, and takes `bash` or `powershell` in place of `command`.
 */
function startOf({ argv, needsLine, line, posix, powershell }: HookCommand): Mapping {
  if (needsLine) return { command: line, shell: line === posix ? undefined : "powershell" };
  return { ...commandAndArgs(argv), bash: posix, powershell };
}

function toolCall(event: Mapping): ToolCall {
  const tool = String(event.tool_name);
  const [input, response] = [fieldsOf(event.tool_input), fieldsOf(event.tool_response)];
  const file = input.file_path ?? input.notebook_path;
  if (SHELLS.includes(tool)) return shellCall(input.command, { isPowerShell: tool !== "Bash" });
  if (READS.includes(tool)) return readCall(file, rangeRead(input, fieldsOf(response.file)));
  if (!EDITS.includes(tool)) return {};
  const original = response.originalFile ?? response.originalFileContents;
  if (response.userModified === true) return editCall(file, { original });
  if (tool === "Write") return editCall(file, { original, content: input.content });
  const replacements = (Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input])
    .map((edit) => replacement(edit.old_string, edit.new_string, edit.replace_all));
  return editCall(file, { original, replacements });
}

/** What a Read showed: as its response says, or else as it was asked. */
function rangeRead(input: Mapping, file: Mapping): Parameters<typeof readCall>[1] {
  const content = textOf(file.content);
  if (content === undefined || content.split("\n").length !== file.numLines) {
    return { first: input.offset, count: input.limit };
  }
  const first = file.startLine ?? input.offset ?? 1;
  const isWhole = first === 1 && file.numLines === file.totalLines && !NOT_VERBATIM.test(content);
  return { first, count: file.numLines, shown: isWhole ? content : undefined };
}
