/** OpenCode. Its hooks are code, so a small plugin passes its events on and acts on the answers. */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { ToolCall } from "../event.ts";
import { commonFields, editCall, readCall, replacement, shellCall } from "./_fields.ts";
import { patchCall } from "./_patch.ts";
import { type HookCommand, type Host, type Subscriptions, TIMEOUT_SECONDS } from "./host.ts";

const WRITERS = ["edit", "write", "apply_patch", "bash"];

/** The plugin names each event for its moment. */
const subscriptions: Subscriptions = {
  start: ["start"],
  prompt: ["prompt"],
  before: ["before"],
  after: ["after"],
};

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  parse: (event, cwd) => ({ ...commonFields(event, { cwd, subscriptions }), ...toolCall(event) }),
  reply: ({ denial, context }) => ({ ...denial && { denial }, ...context && { context } }),
  deafAt: ["before"],

  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  skillsFolder: ".agents/skills",
  server: {
    path: "opencode.json",
    otherPath: "opencode.jsonc",
    hasComments: true,
    key: "mcp",
    entry: (command) => ({ type: "local", command }),
  },
  hooks: { path: ".opencode/plugins/lorekit.js", source: pluginSource },
};

function toolCall(event: Mapping): ToolCall {
  const input = fieldsOf(event.tool_input);
  switch (event.tool_name) {
    case "read":
      return readCall(input.filePath, { first: input.offset, count: input.limit });
    case "edit":
      return editCall(input.filePath, {
        replacements: [replacement(input.oldString, input.newString, input.replaceAll)],
      });
    case "write":
      return editCall(input.filePath, { content: input.content });
    case "apply_patch":
      return patchCall(input.patchText);
    case "bash":
      return shellCall(input.command, { folder: input.workdir });
    default:
      return {};
  }
}

/** What is told at the start and with prompts goes into the system prompt, which no compaction drops. */
function pluginSource({ argv }: HookCommand): string {
  return `// Written by "lorekit setup opencode", which replaces it when it is run again.
import { execFile } from "node:child_process";

const [program, ...args] = ${JSON.stringify(argv)};
const WRITERS = ${JSON.stringify(WRITERS)};

export const lorekit = async ({ directory: cwd }) => {
  // Where lorekit is missing or fails, the agent goes on without it.
  const ask = (hook_event_name, session_id, fields) =>
    new Promise((resolve) => {
      // On Windows, a command that npm has installed is a batch file.
      const shell = process.platform === "win32" && program === "lorekit";
      const options = { cwd, shell, timeout: ${TIMEOUT_SECONDS * 1000} };
      const child = execFile(program, args, options, (error, output) => {
        resolve(error || !output ? {} : JSON.parse(output));
      });
      child.stdin?.on("error", () => {});
      child.stdin?.end(JSON.stringify({ hook_event_name, session_id, cwd, ...fields }));
    }).catch(() => ({}));
  const told = new Map();
  return {
    async "chat.message"({ sessionID }, { parts }) {
      if (!told.has(sessionID)) {
        told.set(sessionID, [(await ask("start", sessionID, { source: "clear" })).context]);
      }
      const prompt = parts.filter((part) => !part.synthetic).map((part) => part.text).join("\\n");
      told.get(sessionID).push((await ask("prompt", sessionID, { prompt })).context);
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      system.push(...(told.get(sessionID) ?? []).filter(Boolean));
    },
    async "tool.execute.before"({ tool, sessionID }, { args }) {
      if (!WRITERS.includes(tool)) return;
      const { denial } = await ask("before", sessionID, { tool_name: tool, tool_input: args });
      if (denial) throw new Error(denial);
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      if (tool !== "read" && !WRITERS.includes(tool)) return;
      const { context } = await ask("after", sessionID, { tool_name: tool, tool_input: args });
      if (context) result.output += "\\n\\n" + context;
    },
  };
};
`;
}
