import { dirname } from "node:path";
import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { InputError, messageOf } from "../../lib/errors.ts";
import type { Skill } from "../../lib/skill.ts";
import { grant } from "./grant.ts";
import { askForOutput, planOf } from "./plan.ts";

const command: CommandSpec = {
  name: "organized-feedback",
  summary: "Turn a pull request's review into a classified to-do list that loses no comment",
  operands: [{
    name: "<review>",
    help:
      "a review document, - for stdin, or a GitHub, Gitea or Forgejo pull request's number or address",
  }],
  options: [
    { flags: "-o, --output <path>", help: "the file to write, keeping its ticks and notes" },
    { flags: "--repo <owner/repo>", help: "for a number; default: GITHUB_REPOSITORY, then origin" },
    { flags: "--allow-unknown", help: "write the file even if more than 3 items are unknown" },
    JSON_OPTION,
    { flags: "--render", help: "print the numbered review document and write nothing" },
    { flags: "--units", help: "print the units as JSON for an agent to judge, and write nothing" },
    { flags: "--labels <file>", help: "take the items from an agent's JSON file, or - for stdin" },
    { flags: "--model <name>", help: "have a model at an OpenAI-compatible endpoint judge" },
  ],
  notes: `Exit codes: 0 done; 2 could not run; 3 no output path, or more than 3 unknown items.
GitHub: GITHUB_TOKEN or GH_TOKEN, GITHUB_API_URL. Model: OPENAI_API_KEY, OPENAI_BASE_URL.
Gitea and Forgejo: GITEA_TOKEN, which is sent only to GITEA_URL.`,
  examples: [
    "lorekit organized-feedback 42 --output feedback.md",
    "lorekit organized-feedback review.md --output feedback.md",
    "lorekit organized-feedback https://github.com/acme/shop/pull/42 --output feedback.md --json",
    "lorekit organized-feedback https://git.example.com/acme/shop/pulls/42 --render > review.md",
    "lorekit organized-feedback review.md --units > units.json",
    "lorekit organized-feedback review.md --labels items.json --output feedback.md",
  ],
};

/** The `organized-feedback` command. */
export const skill: Skill = {
  command,
  grant,
  async settle(invocation, io) {
    const { job, output } = planOf(invocation, io.cwd);
    if (job !== "organize" || output) return [];
    // No shell has seen the answer, so its tilde is still there.
    return [
      `--output=${(await askForOutput(io)).replace(/^~(?=\/)/, () => io.env("HOME") ?? "~")}`,
    ];
  },
  prepare(invocation, { cwd }) {
    const { output } = planOf(invocation, cwd);
    try {
      if (output) Deno.mkdirSync(dirname(output), { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot write "${output}": ${messageOf(error)}`, { cause: error });
    }
  },
  run: async (invocation, io) => await (await import("./run.ts")).run(invocation, io),
};
