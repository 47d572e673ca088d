import { counted, oneLine } from "../../lib/terminal/text.ts";
import { ATOMS_FOLDER } from "../../skills/knowl/project.ts";
import { KNOWLEDGE_FOLDER } from "../../skills/knowledge-pipeline/layout.ts";
import type { Summary } from "./initialise.ts";

/** What each folder is for, what to commit, and what to do next. */
export function summaryText(summary: Summary): string {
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
