import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type LauncherName, lorekitArgs } from "../../../support/run.ts";

/** The SDK's client, talking to a real `lorekit knowl serve` in its sandbox. */
export class Host {
  readonly client = new Client({ name: "test", version: "1" });
  /** Whatever on stdout was not a message of the protocol. */
  readonly noise: Error[] = [];

  static async start(cwd: string, options: { launcher?: LauncherName; args?: string[] } = {}) {
    const host = new Host();
    const env = Object.entries(Deno.env.toObject()).filter(([name]) =>
      /^(DENO|npm|XDG|LOREKIT)_/i.test(name)
    );
    host.client.onerror = (error) => host.noise.push(error);
    await host.client.connect(
      new StdioClientTransport({
        command: Deno.execPath(),
        args: lorekitArgs(["knowl", "serve", ...options.args ?? []], options.launcher),
        cwd,
        env: Object.fromEntries(env),
      }),
    );
    return host;
  }

  async toolNames() {
    return (await this.client.listTools()).tools.map(({ name }) => name);
  }

  async text(tool: string, args = {}, { fails = false } = {}): Promise<string> {
    const result = await this.client.callTool({ name: `knowl_${tool}`, arguments: args });
    const [{ text }] = result.content as { text: string }[];
    assert.equal(result.isError ?? false, fails, text);
    return text;
  }

  async call(tool: string, args = {}) {
    return JSON.parse(await this.text(tool, args));
  }

  /** The text of a tool error. */
  refusal(tool: string, args = {}) {
    return this.text(tool, args, { fails: true });
  }

  async titles(query: string): Promise<string[]> {
    return (await this.call("query", { query })).atoms.map(({ title }) => title).sort();
  }

  async [Symbol.asyncDispose]() {
    await this.client.close();
    assert.deepEqual(this.noise, []);
  }
}

/** An atom as a person writes it. */
export function byHand(title: string, content = "About zebras.") {
  return `---\ncategory: fact\ntitle: ${title}\n---\n\n${content}\n`;
}
