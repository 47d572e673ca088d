/**
 * GitHub Copilot, in its CLI and in VS Code. Both read the same hooks, and those of Claude Code too.
 * Events are asked for in Claude Code's spelling, since only then do they say which they are.
 */

import { fieldsOf, type Mapping } from "../../../../lib/mapping.ts";
import type { Answer, HookEvent, ToolCall } from "../event.ts";
import { commonFields, editCall, readCall, replacement, shellCall } from "./_fields.ts";
import { patchCall } from "./_patch.ts";
import { claude, claudeReply } from "./claude.ts";
import { entriesFor, type Host, type Subscriptions, TIMEOUT_SECONDS } from "./host.ts";

const WRITERS = ["Edit", "Write", "Bash", "powershell"];

const subscriptions: Subscriptions = {
  SessionStart: ["start"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["before", WRITERS],
  PostToolUse: ["after", ["Read", ...WRITERS]],
  PostToolUseFailure: ["failed", ["Read", "Bash"]],
  Stop: ["stop"],
  SessionEnd: ["end"],
};

export const copilot: Host = {
  name: "copilot",
  title: "GitHub Copilot",
  parse: (event, cwd) => ({ ...commonFields(event, { cwd, subscriptions }), ...toolCall(event) }),
  reply,
  deafAt: ["before"],
  // Claude Code does not date its events, and names a file `file_path`.
  recognises(event) {
    const { read, edits } = toolCall(event);
    return "timestamp" in event || (read ?? edits) !== undefined;
  },

  signs: ["copilot-instructions.md", "instructions", "prompts", "agents", "skills", "hooks"]
    .map((name) => `.github/${name}`),
  skillsFolder: ".agents/skills",
  server: claude.server,
  hooks: {
    // A hook that cannot start denies the tool call, so a committed one would stop whoever lacks
    // lorekit, the cloud agent included.
    path: ".github/hooks/lorekit.local.json",
    isLocal: true,
    required: { version: 1 },
    entries: ({ posix, powershell }) =>
      entriesFor(subscriptions, (matcher) => ({
        type: "command",
        matcher,
        bash: `${posix}; exit 0`,
        powershell: `${powershell}; exit 0`,
        timeoutSec: TIMEOUT_SECONDS,
      })),
  },
  trust: "trust the folder when it next starts",
};

/** The CLI looks for context and a request at the top, and VS Code in `hookSpecificOutput`. */
function reply(answer: Answer, event?: HookEvent): Mapping {
  const { context, request } = answer;
  const hookSpecificOutput = { hookEventName: event?.name, decision: "block", reason: request };
  return {
    ...claudeReply(answer, event),
    ...context && { additionalContext: context },
    ...request && { hookSpecificOutput },
  };
}

function toolCall({ tool_name: tool, tool_input: given }: Mapping): ToolCall {
  const input = fieldsOf(given);
  switch (tool) {
    case "Read": {
      const [first, last] = Array.isArray(input.view_range) ? input.view_range : [];
      return readCall(input.path, { first, last });
    }
    case "Edit":
      if (typeof given === "string") return patchCall(given);
      return editCall(input.path, { replacements: [replacement(input.old_str, input.new_str)] });
    case "Write":
      return editCall(input.path, { content: input.file_text });
    case "Bash":
      return shellCall(input.command);
    case "powershell":
      return shellCall(input.command, { isPowerShell: true });
    default:
      return editorCall(tool, input);
  }
}

/** The tools of VS Code's own agent. */
function editorCall(tool: unknown, input: Mapping): ToolCall {
  const replacing = ({ filePath, oldString, newString }: Mapping): ToolCall =>
    editCall(filePath, { replacements: [replacement(oldString, newString)] });
  switch (tool) {
    case "read_file": {
      const { startLine, endLine, offset, limit } = input;
      return readCall(input.filePath, { first: startLine ?? offset, last: endLine, count: limit });
    }
    case "create_file":
      return editCall(input.filePath, { content: input.content });
    case "replace_string_in_file":
    case "insert_edit_into_file":
      return replacing(input);
    case "multi_replace_string_in_file": {
      const all = [input.replacements].flat().flatMap((it) => replacing(fieldsOf(it)).edits ?? []);
      const edits = Array.from(Map.groupBy(all, ({ file }) => file))
        .flatMap(([file, own]) =>
          editCall(file, { replacements: own.map((it) => it.replacements?.[0]) }).edits!
        );
      return { edits };
    }
    case "apply_patch":
      return patchCall(input.input);
    case "run_in_terminal":
      return shellCall(input.command);
    default:
      return {};
  }
}
