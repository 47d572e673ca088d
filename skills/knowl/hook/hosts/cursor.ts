/** Cursor. With its third-party settings on, it runs the hooks of Claude Code too. */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { Answer, ToolCall } from "../event.ts";
import { commonFields, editCall, readCall, replacement, shellCall, stringOf } from "./_fields.ts";
import {
  commandAndArgs,
  entriesFor,
  type Host,
  type Subscriptions,
  TIMEOUT_SECONDS,
} from "./host.ts";

const WRITERS = ["Write", "Delete", "Shell"];

const subscriptions: Subscriptions = {
  sessionStart: ["start"],
  preToolUse: ["before", WRITERS],
  postToolUse: ["after", ["Read", ...WRITERS]],
  postToolUseFailure: ["failed", ["Read", "Shell"]],
  stop: ["stop"],
  sessionEnd: ["end"],
};

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  parse(event, cwd) {
    const session_id = event.conversation_id ?? event.session_id;
    const folder = stringOf(event.cwd) || [event.workspace_roots].flat()[0];
    return {
      ...commonFields({ ...event, session_id, cwd: folder }, { cwd, subscriptions }),
      // An agent that the person has stopped, or that has failed, is not sent on either.
      isContinuing: Number(event.loop_count) > 0 || (event.status ?? "completed") !== "completed",
      ...toolCall(event),
    };
  },
  reply,
  alwaysReplies: true,
  deafAt: ["before"],
  recognises: (event) => "cursor_version" in event,
  // Its documentation does not know `args`, and the output of a bare `deno` would deny every edit.
  needsLines: true,

  signs: [".cursor", ".cursorrules"],
  skillsFolder: ".agents/skills",
  server: {
    path: ".cursor/mcp.json",
    key: "mcpServers",
    // It does not say in which folder it starts a server.
    entry: (argv) => ({ type: "stdio", ...commandAndArgs([...argv, "${workspaceFolder}"]) }),
  },
  hooks: {
    path: ".cursor/hooks.json",
    required: { version: 1 },
    entries: ({ line }) =>
      entriesFor(
        subscriptions,
        (matcher) => ({ command: line, matcher, timeout: TIMEOUT_SECONDS }),
      ),
  },
  trust: 'trust the workspace, and switch the MCP server "lorekit" on in its settings',
};

function reply({ denial, context, request }: Answer): Mapping {
  return {
    ...denial && { permission: "deny", agent_message: denial, user_message: denial },
    ...context && { additional_context: context },
    ...request && { followup_message: request },
  };
}

/** Its documentation does not give the input of Read and Write, so both usual names are taken. */
function toolCall(event: Mapping): ToolCall {
  const input = fieldsOf(event.tool_input);
  const file = input.file_path ?? input.path;
  switch (event.tool_name) {
    case "Read":
      return readCall(file, { first: input.offset, count: input.limit });
    case "Write":
    case "Delete":
      return editCall(file, {
        content: input.content ?? input.contents,
        replacements: [replacement(input.old_string, input.new_string, input.replace_all)],
      });
    case "Shell":
      return shellCall(input.command, { folder: input.working_directory });
    default:
      return {};
  }
}
