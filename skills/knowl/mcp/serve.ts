/** Running the server on a command's streams. */

import { resolve } from "node:path";
import { PassThrough, Writable } from "node:stream";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { InputError } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { Handler } from "../commands/subcommand.ts";
import { remark } from "../handlers/session.ts";
import { ServedProject } from "./served_project.ts";
import { createServer } from "./server.ts";

/** Serves until stdin closes, and answers what was asked before that. */
export const serve: Handler = async ({ operands: [folder = "."] }, io) => {
  if (!io.stdin) {
    throw new InputError("Cannot serve on a terminal: this command is for an MCP host to start");
  }
  using project = new ServedProject(resolve(io.cwd, folder), io.now);
  const mcp = createServer(project);
  mcp.server.onerror = (error) => remark(io, `Ignored a message: ${oneLine(error.message, 200)}`);
  const input = new PassThrough();
  const output = new Writable({
    decodeStrings: false,
    write(message: string, _encoding, done): void {
      io.out(message);
      done();
    },
  });
  await mcp.connect(new StdioServerTransport(input, output));
  for await (const chunk of io.stdin()) {
    input.write(chunk);
    // The transport closes itself on a message past its limit.
    if (!mcp.isConnected()) throw new InputError("Cannot go on after a message of over 10 MiB");
  }
  await project.idle();
  await mcp.close();
  return 0;
};
