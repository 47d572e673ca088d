/** The command that agents' hosts start. */

import type { Subcommand } from "./subcommand.ts";

export const serve: Subcommand = {
  name: "serve",
  summary: "Serve knowl's tools to an agent over MCP, on stdin and stdout",
  operands: [{ name: "[folder]", help: "in the project; default: the working folder" }],
  notes: "It ends when stdin closes. knowl_impact is offered only while impact.enabled is on.",
  examples: ["lorekit knowl serve", "lorekit knowl serve ~/work/shop"],
  needs: () => ({ model: "use" }),
  load: async () => (await import("../mcp/serve.ts")).serve,
};
