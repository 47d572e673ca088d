import assert from "node:assert/strict";
import { KnowlProject, PAY } from "../project.ts";

export { PAY };

export async function watchedProject(files: Record<string, string | Uint8Array> = {}) {
  const project = await KnowlProject.create({ "src/pay.ts": PAY, ...files });
  await project.json("config", "set", "impact.enabled", "true");
  return project;
}

/** The open findings of every session as `tier path#symbols`. */
export async function found(project: KnowlProject, ...flags: string[]): Promise<string[]> {
  const { findings } = await project.json("impact", ...flags);
  return findings.map(({ tier, path, symbols }) => `${tier} ${path}#${symbols}`);
}

/** Plays a coding agent: it really reads and writes, and sends the events that Claude Code would. */
export class Agent {
  cwd: string;
  now?: Date;

  constructor(readonly project: KnowlProject, readonly session: string, readonly agent?: string) {
    this.cwd = project.root;
  }

  json(name: string, fields = {}) {
    const { session: session_id, agent: agent_id, cwd } = this;
    return JSON.stringify({ hook_event_name: name, session_id, agent_id, cwd, ...fields });
  }

  toolJson(name: string, tool_name: string, file: string, input = {}) {
    const tool_input = { file_path: this.project.path(file), ...input };
    return this.json(name, { tool_name, tool_input });
  }

  /** What the model is told, which is empty if nothing. A denial starts with `DENY`. */
  async send(stdin: string): Promise<string> {
    const result = await this.project.run(["hook"], { cwd: this.cwd, stdin, now: this.now });
    assert.equal(result.code, 0);
    if (result.stdout === "") return "";
    const { hookSpecificOutput: reply, systemMessage } = result.json;
    assert.equal(systemMessage, undefined);
    assert.equal(reply.hookEventName, JSON.parse(stdin).hook_event_name);
    if (reply.permissionDecision === undefined) return reply.additionalContext;
    assert.equal(reply.permissionDecision, "deny");
    return `DENY ${reply.permissionDecisionReason}`;
  }

  event(name: string, fields = {}) {
    return this.send(this.json(name, fields));
  }

  prompt() {
    return this.event("UserPromptSubmit");
  }

  read(file: string, range: { offset?: number; limit?: number } = {}) {
    return this.send(this.toolJson("PostToolUse", "Read", file, range));
  }

  async isDenied(file: string, tool = "Edit") {
    return (await this.send(this.toolJson("PreToolUse", tool, file))).startsWith("DENY");
  }

  /** `work` stands for the tool, and for whatever else happens before its second hook. */
  async tool(tool: string, file: string, input: object, work: () => unknown) {
    const denial = await this.send(this.toolJson("PreToolUse", tool, file, input));
    if (denial.startsWith("DENY")) return denial;
    await work();
    return await this.send(this.toolJson("PostToolUse", tool, file, input));
  }

  edit(file: string, old_string: string, new_string: string, meanwhile = (): unknown => {}) {
    return this.tool("Edit", file, { old_string, new_string }, () => {
      this.project.edit(file, old_string, new_string);
      return meanwhile();
    });
  }

  write(file: string, content: string) {
    return this.tool("Write", file, { content }, () => this.project.write({ [file]: content }));
  }

  /** Runs `command` in a real shell. */
  async shell(command: string, meanwhile = (): unknown => {}) {
    const fields = { tool_name: "Bash", tool_input: { command } };
    const denial = await this.event("PreToolUse", fields);
    if (denial.startsWith("DENY")) return denial;
    const { success } = await new Deno.Command("sh", { args: ["-c", command], cwd: this.cwd })
      .output();
    await meanwhile();
    return await this.event(success ? "PostToolUse" : "PostToolUseFailure", fields);
  }
}

/** A watched project with two sessions, of which the first has read `src/pay.ts`. */
export async function twoSessions(files = {}, range = {}) {
  const project = await watchedProject(files);
  const [a, b] = [new Agent(project, "a"), new Agent(project, "b")];
  assert.equal(await a.read("src/pay.ts", range), "");
  return { project, a, b, [Symbol.dispose]: () => project[Symbol.dispose]() };
}
