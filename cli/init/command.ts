import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { counted, oneLine } from "../../lib/terminal/text.ts";
import { ATOMS_FOLDER } from "../../skills/knowl/project.ts";
import { KNOWLEDGE_FOLDER } from "../../skills/knowledge-pipeline/layout.ts";
import type { Launcher } from "../launch.ts";
import { PROJECT_OPERAND, SkillRunner } from "../skill_runner.ts";
import { choicesOf } from "./choices.ts";
import { initialise, type Summary } from "./initialise.ts";

export const command: CommandSpec = {
  name: "init",
  summary: "Record a project's facts, set up knowl, and offer atoms, agent hooks and a workflow",
  operands: [PROJECT_OPERAND],
  options: [
    { flags: "-y, --yes", help: "take the default for each question that no flag answers" },
    {
      flags: "--drafts <what>",
      help:
        "which atoms drafted from your documents to store (default: review, or with --yes none)",
      choices: ["review", "all", "none"],
    },
    {
      flags: "--hosts <list|none>",
      help: "the coding agents to set up (default: those that the project uses)",
    },
    {
      flags: "--workflow <answer>",
      help: "add a GitHub workflow (default: yes if the project is on GitHub)",
      choices: ["yes", "no"],
    },
    { flags: "--action <owner/name@ref>", help: "where that workflow finds lorekit" },
    JSON_OPTION,
  ],
  notes: `"lorekit check" works without it. It is safe to repeat, and keeps what is there.

Exit codes: 0 done, 2 could not run, 3 a question has no answer and there is no terminal.`,
  examples: ["lorekit init --yes", "lorekit init --drafts all --hosts none --workflow no"],
};

export function main(args: readonly string[], io: Io, launcher: Launcher): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const skills = new SkillRunner(io, launcher, invocation.operands[0]);
    const summary = await initialise(skills, await choicesOf(invocation, skills));
    if (invocation.has("json")) printJson(io, summary);
    else io.out(summaryText(summary));
    return 0;
  });
}

/** What each folder is for, what to commit, and what to do next. */
function summaryText(summary: Summary): string {
  const { root, facts, atoms, drafts, hosts, hostFiles, workflow, remarks } = summary;
  const hostPlaces = new Set(hostFiles.map((path) => path.replace(/(?<=\/).*/, "")));
  const places = [
    [`${KNOWLEDGE_FOLDER}/`, `${counted(facts, "fact")} as they stand today, to tell drift by`],
    [`${ATOMS_FOLDER}/`, `${counted(atoms, "atom")}: what your team knows, tied to its code`],
    ...hosts.length > 0
      ? [[[...hostPlaces].join(" "), `hooks, MCP server and skills for ${hosts.join(", ")}`]]
      : [],
    ...workflow ? [[workflow, "checks every pull request"]] : [],
  ];
  const next = [
    ...remarks,
    ...drafts > 0
      ? [`"lorekit knowl propose" shows ${counted(drafts, "atom")} drafted from your documents`]
      : [],
    '"lorekit check" says what a branch changes',
  ];
  return [
    `Set up lorekit in ${oneLine(root)}`,
    "",
    ...places.flatMap(([path, purpose]) => [`  ${path}`, `    ${purpose}`]),
    "",
    "Commit these. Git already ignores the caches and whatever names this machine's paths.",
    "",
    "Next:",
    ...next.map((line) => `  - ${oneLine(line)}`),
    "",
  ].join("\n");
}
