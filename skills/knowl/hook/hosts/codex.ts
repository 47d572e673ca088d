/** Codex CLI. It reads files through the shell, and edits them with patches. */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { ToolCall } from "../event.ts";
import { commonFields, shellCall } from "./_fields.ts";
import { patchCall } from "./_patch.ts";
import { claudeReply } from "./claude.ts";
import {
  commandAndArgs,
  entriesFor,
  type Host,
  type Subscriptions,
  TIMEOUT_SECONDS,
} from "./host.ts";

const TOOLS = ["Bash", "apply_patch"];

const subscriptions: Subscriptions = {
  SessionStart: ["start"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["before", TOOLS],
  PostToolUse: ["after", TOOLS],
  Stop: ["stop"],
  SubagentStop: ["subagent end"],
  SessionEnd: ["end"],
};

export const codex: Host = {
  name: "codex",
  title: "Codex",
  parse: (event, cwd) => ({ ...commonFields(event, { cwd, subscriptions }), ...toolCall(event) }),
  reply: claudeReply,

  signs: [".codex"],
  skillsFolder: ".agents/skills",
  server: { path: ".codex/config.toml", key: "mcp_servers", entry: commandAndArgs },
  hooks: {
    path: ".codex/hooks.json",
    entries: ({ line }) =>
      entriesFor(subscriptions, (matcher) => ({
        matcher,
        hooks: [{ type: "command", command: line, timeout: TIMEOUT_SECONDS }],
      })),
  },
  trust: "trust the project, then approve each of lorekit's hooks in /hooks, " +
    "and again whenever setup changes them",
};

function toolCall({ tool_name: tool, tool_input: input }: Mapping): ToolCall {
  const { command } = fieldsOf(input);
  return tool === "apply_patch" ? patchCall(command) : tool === "Bash" ? shellCall(command) : {};
}
