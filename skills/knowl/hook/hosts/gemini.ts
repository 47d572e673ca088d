/** Gemini CLI. */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { ToolCall } from "../event.ts";
import { commonFields, editCall, readCall, replacement, shellCall } from "./_fields.ts";
import { claudeReply } from "./claude.ts";
import {
  commandAndArgs,
  entriesFor,
  type Host,
  type Subscriptions,
  TIMEOUT_SECONDS,
} from "./host.ts";

const SETTINGS = { path: ".gemini/settings.json", hasComments: true };
const WRITERS = ["replace", "write_file", "run_shell_command"];

const subscriptions: Subscriptions = {
  SessionStart: ["start"],
  BeforeAgent: ["prompt"],
  BeforeTool: ["before", WRITERS],
  AfterTool: ["after", ["read_file", ...WRITERS]],
  AfterAgent: ["stop"],
  SessionEnd: ["end"],
};

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  parse(event, cwd) {
    const common = commonFields(event, { cwd, subscriptions });
    const moment = fieldsOf(event.tool_response).error ? "failed" : common.moment;
    // What hooks said at the start comes back as a part of the first prompt.
    const prompt = common.prompt?.split("</hook_context>").at(-1)?.trimStart();
    return { ...common, moment, prompt, ...toolCall(event) };
  },
  reply: ({ denial, ...rest }, event) => ({
    ...claudeReply(rest, event),
    ...denial && { decision: "deny", reason: denial },
  }),
  deafAt: ["before"],

  signs: [".gemini", "GEMINI.md"],
  skillsFolder: ".agents/skills",
  server: { ...SETTINGS, key: "mcpServers", entry: commandAndArgs },
  hooks: {
    ...SETTINGS,
    // It takes "command not found" for a denial, which would stop a colleague who lacks lorekit.
    entries: ({ line }) =>
      entriesFor(subscriptions, (matcher) => ({
        matcher: matcher && `^(${matcher})$`,
        hooks: [{ type: "command", command: `${line}; exit 0`, timeout: TIMEOUT_SECONDS * 1000 }],
      })),
  },
  trust: "trust the folder when it next starts; it warns once of the new hooks",
};

function toolCall(event: Mapping): ToolCall {
  const input = fieldsOf(event.tool_input);
  switch (event.tool_name) {
    case "read_file":
      return readCall(input.file_path, { first: input.start_line, last: input.end_line });
    case "replace":
      return editCall(input.file_path, {
        replacements: [replacement(input.old_string, input.new_string, input.allow_multiple)],
      });
    case "write_file":
      return editCall(input.file_path, { content: input.content });
    case "run_shell_command":
      return shellCall(input.command, { folder: input.dir_path });
    default:
      return {};
  }
}
