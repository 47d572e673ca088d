/** Each host's events in their documented shape. `tests/hosts` runs the hosts themselves. */

import assert from "node:assert/strict";
import { found, watchedProject } from "./impact/sessions.ts";
import type { KnowlProject } from "./project.ts";

const FILE = "src/pay.ts";
const [FROM, TO] = ["  return amount * 0.02;", "  return amount * 0.05;"];
const PATCH =
  `*** Begin Patch\n*** Update File: ${FILE}\n@@ fee\n-${FROM}\n+${TO}\n }\n*** End Patch\n`;
const CLAUDE_EVENTS = ["SessionStart", "PreToolUse", "PostToolUse", "Stop"];

const nested = (reply) => reply.hookSpecificOutput?.additionalContext;
const nestedDenial = ({ hookSpecificOutput: it }) =>
  it?.permissionDecision === "deny" && it.permissionDecisionReason;
const blocked = (reply) => reply.decision === "block" && reply.reason;
const COPILOT = {
  host: "copilot",
  events: CLAUDE_EVENTS,
  common: { session_id: "s", timestamp: "2026-01-01T00:00:00Z" },
  read: ["Read", { path: FILE, view_range: [1, -1] }],
  edit: ["Edit", { path: FILE, old_str: FROM, new_str: TO }],
  context: (reply) => reply.additionalContext,
  denial: nestedDenial,
  request: blocked,
};

const DIALECTS = {
  "Codex": {
    host: "codex",
    events: CLAUDE_EVENTS,
    common: { session_id: "s", turn_id: "t" },
    read: ["Bash", { command: `sed -n 1,200p ${FILE}` }],
    edit: ["apply_patch", { command: PATCH }],
    context: nested,
    denial: nestedDenial,
    request: blocked,
  },
  "Copilot CLI": COPILOT,
  "Copilot CLI with patches": { ...COPILOT, edit: ["Edit", PATCH] },
  "Copilot CLI on the hooks of Claude Code": { ...COPILOT, host: undefined },
  "VS Code": {
    ...COPILOT,
    read: ["read_file", { filePath: FILE, startLine: 1, endLine: 50 }],
    edit: ["multi_replace_string_in_file", {
      replacements: [{ filePath: FILE, oldString: FROM, newString: TO }],
    }],
    context: nested,
    request: (reply) => blocked(reply.hookSpecificOutput ?? {}),
  },
  "Cursor": {
    host: "cursor",
    events: ["sessionStart", "preToolUse", "postToolUse", "stop"],
    common: { conversation_id: "s", cursor_version: "3.0.0", cwd: "", status: "completed" },
    read: ["Read", { file_path: FILE }],
    edit: ["Write", { file_path: FILE }],
    context: (reply) => reply.additional_context,
    denial: (reply) => reply.permission === "deny" && reply.agent_message,
    request: (reply) => reply.followup_message,
  },
  "Gemini CLI": {
    host: "gemini",
    events: ["SessionStart", "BeforeTool", "AfterTool", "AfterAgent"],
    common: { session_id: "s", timestamp: "2026-01-01T00:00:00Z" },
    read: ["read_file", { file_path: FILE }],
    edit: ["replace", { file_path: FILE, old_string: FROM, new_string: TO }],
    context: nested,
    denial: (reply) => reply.decision === "deny" && reply.reason,
    request: blocked,
  },
  "OpenCode": {
    host: "opencode",
    events: ["start", "before", "after"],
    common: { session_id: "s" },
    read: ["read", { filePath: FILE }],
    edit: ["edit", { filePath: FILE, oldString: FROM, newString: TO }],
    context: (reply) => reply.context,
    denial: (reply) => reply.denial,
  },
};

function sender(project: KnowlProject, { host, common }) {
  return async (hook_event_name: string, [tool_name, tool_input] = [], more = {}) => {
    const event = { hook_event_name, tool_name, tool_input, workspace_roots: [project.root] };
    const stdin = JSON.stringify({ cwd: project.root, ...event, ...common, ...more });
    const args = ["hook", ...host ? ["--host", host] : []];
    const { code, stdout } = await project.run(args, { stdin, cwd: project.path("src") });
    assert.equal(code, 0);
    return JSON.parse(stdout || "{}");
  };
}

for (const [title, dialect] of Object.entries(DIALECTS)) {
  Deno.test(`${title} is briefed, denied a stale edit and told what its edit did`, async () => {
    using project = await watchedProject();
    await project.store("--category=constraint", "--content=Amounts are cents.");
    const fee = await project.store("--content=The fee is 0.02.", `--evidence=${FILE}#fee`);
    const { events: [start, before, after, stop], read, edit, context, denial, request } = dialect;
    const send = sender(project, dialect);
    assert.match(context(await send(start)), /Amounts are cents/);
    await send(after, read);
    project.edit(FILE, "LIMIT = 3", "LIMIT = 4");
    assert.match(denial(await send(before, edit)), /Read it again/);
    await send(after, read);
    const allowed = await send(before, edit);
    assert.ok(!denial(allowed));
    project.edit(FILE, FROM, TO);
    const told = `${context(allowed)}\n${context(await send(after, edit))}`;
    assert.match(told, /- return amount \* 0.02/);
    assert.equal(told.match(/The fee is 0.02/g)?.length, 1);
    assert.deepEqual(await found(project), [`certain ${FILE}#LIMIT`]);
    if (!stop) return;
    assert.deepEqual(await send(stop, [], { stop_hook_active: true, loop_count: 1 }), {});
    assert.match(request(await send(stop)), new RegExp(fee));
  });
}

Deno.test("a host that has hooks of its own gets nothing from those of Claude Code", async () => {
  for (
    const [dialect, path] of [
      [DIALECTS["Copilot CLI"], ".github/hooks/lorekit.local.json"],
      [DIALECTS.Cursor, ".cursor/hooks.json"],
    ]
  ) {
    using project = await watchedProject({ [path]: '{"command":"lorekit knowl hook --host x"}' });
    await project.store();
    assert.deepEqual(await sender(project, { ...dialect, host: undefined })(dialect.events[0]), {});
    assert.match(dialect.context(await sender(project, dialect)(dialect.events[0])), /1 atom\b/);
  }
});

Deno.test("every file of a patch is gated and briefed, whether added, moved or deleted", async () => {
  using project = await watchedProject({ "a.ts": "let a;\n" });
  const frozen = await project.store("--path=old");
  const send = sender(project, DIALECTS.Codex);
  const patch = (...lines: string[]) => ["apply_patch", {
    command: ["*** Begin Patch", "*** Add File: b.ts", "+let b;", ...lines, "*** End Patch"].join(
      "\r\n",
    ),
  }];
  await send("PostToolUse", DIALECTS.Codex.read);
  project.edit(FILE, "0.02", "0.03");
  assert.match(nestedDenial(await send("PreToolUse", patch(`*** Delete File: ${FILE}`))), /pay.ts/);
  const moving = patch("*** Update File: a.ts", "*** Move to: old/a.ts");
  assert.match(nested(await send("PreToolUse", moving)), new RegExp(frozen));
});
