/** The events that the hook wants, for `setup` and the plugin. */

export const READ_TOOLS = ["Read", "NotebookRead"];
export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
export const SHELL_TOOL = "Bash";

/** Each event with the tools that it matters for, where it is about a tool. */
export const SUBSCRIPTIONS: ReadonlyMap<string, readonly string[] | undefined> = new Map([
  ["SessionStart", undefined],
  ["UserPromptSubmit", undefined],
  ["PreToolUse", [...EDIT_TOOLS, SHELL_TOOL]],
  ["PostToolUse", [...READ_TOOLS, ...EDIT_TOOLS, SHELL_TOOL]],
  ["PostToolUseFailure", [...READ_TOOLS, SHELL_TOOL]],
  ["SubagentStop", undefined],
  ["SessionEnd", undefined],
]);
