/** Commands about the project as a whole. */

import type { Subcommand } from "./subcommand.ts";

const handlers = () => import("../handlers/project.ts");
const KEY = { name: "<key>", help: "impact.enabled, briefing.enabled, query.limit or gc.*" };

export const serve: Subcommand = {
  name: "serve",
  summary: "Serve knowl's tools to an agent over MCP, on stdin and stdout",
  operands: [{ name: "[folder]", help: "in the project; default: the working folder" }],
  notes: "It ends when stdin closes. knowl_impact is offered only while impact.enabled is on.",
  examples: ["lorekit knowl serve", "lorekit knowl serve ~/work/shop"],
  needs: () => ({ model: "use" }),
  load: async () => (await import("../mcp/serve.ts")).serve,
};

export const init: Subcommand = {
  name: "init",
  summary: "Set up .knowl/ in a project",
  operands: [{ name: "[folder]", help: "default: the nearest package, or the repository's top" }],
  examples: ["lorekit knowl init", "lorekit knowl init services/billing"],
  load: async () => (await handlers()).init,
};

export const propose: Subcommand = {
  name: "propose",
  summary: "Draft atoms from instructions, decision records and merged pull requests",
  operands: [{
    name: "[file...]",
    help: "documents, evidence bundles or reworded drafts, or - for stdin; default: the project's",
  }],
  options: [
    { flags: "--accept <id>", help: "store this draft, or all", repeatable: true },
    { flags: "--skip <id>", help: "never propose this draft again, or all", repeatable: true },
  ],
  notes: `Without --accept or --skip nothing is written, and knowl need not be set up.
On a terminal and without --json, --accept all asks about each draft.`,
  examples: [
    "lorekit knowl propose",
    "lorekit knowl propose CLAUDE.md --accept all",
    "lorekit collect-evidence --merged-since 2025-01-01 --discover | lorekit knowl propose -",
  ],
  needs: (invocation) => ({
    readOnly: !invocation.has("accept") && !invocation.has("skip"),
    reads: invocation.operands,
  }),
  load: async () => (await import("../handlers/propose.ts")).propose,
};

export const status: Subcommand = {
  name: "status",
  summary: "Count atoms and evidence, and name malformed atom files",
  examples: ["lorekit knowl status --json"],
  load: async () => (await handlers()).status,
};

export const config: Subcommand = {
  name: "config",
  summary: "Read and change .knowl/config.json",
  commands: [
    { name: "get", summary: "Print a setting, or all", operands: [{ ...KEY, name: "[key]" }] },
    {
      name: "set",
      summary: "Change a setting",
      operands: [KEY, { name: "<value>", help: "true, false or a whole number" }],
    },
    { name: "unset", summary: "Go back to a setting's default", operands: [KEY] },
  ],
  examples: ["lorekit knowl config set query.limit 5", "lorekit knowl config get query.limit"],
  load: async () => (await handlers()).config,
};

export const exportAtoms: Subcommand = {
  name: "export",
  summary: "Write every atom as JSON lines",
  operands: [{ name: "[file]", help: "default: stdout" }],
  examples: ["lorekit knowl export > knowledge.jsonl"],
  needs: ({ operands: [file] }) => ({ writes: file === "-" ? undefined : file }),
  load: async () => (await import("../handlers/transfer.ts")).exportAtoms,
};

export const importAtoms: Subcommand = {
  name: "import",
  summary: "Import an export, an evidence bundle or the pipeline's facts",
  operands: [{ name: "<file>", help: "a file, or - for stdin" }],
  options: [
    { flags: "--domain <name>", help: "only the facts of this domain", repeatable: true },
    { flags: "--extractor <name>", help: "only the facts of this extractor", repeatable: true },
  ],
  notes: `The input is known by its shape. A bad one imports nothing, and a repeat changes nothing.
  An export  keeps its ids; where one exists already, the newer atom stays
  A bundle   logs its notes' signals as feedback; outdated and conflicted flag the atom
  Facts      become atoms anchored to their code; tests only with --extractor test-descriptions`,
  examples: [
    "lorekit knowl import knowledge.jsonl",
    "lorekit collect-evidence 42 | lorekit knowl import -",
    "lorekit knowledge-pipeline --json | lorekit knowl import - --domain payments",
  ],
  needs: ({ operands }) => ({ reads: operands }),
  load: async () => (await import("../handlers/transfer.ts")).importAtoms,
};
