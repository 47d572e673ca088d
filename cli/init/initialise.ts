/** The work of `init`. */

import { withProgress } from "../../lib/terminal/progress.ts";
import type { ProjectStatus } from "../../skills/knowl/mod.ts";
import { isTest } from "../../skills/knowledge-pipeline/fact.ts";
import type { PipelineResult } from "../../skills/knowledge-pipeline/mod.ts";
import { setUp, type SetupReport } from "../setup/setup.ts";
import type { SkillRunner } from "../skill_runner.ts";
import type { Choices } from "./choices.ts";
import { addWorkflow, UNKNOWN_OWNER } from "./workflow.ts";

/** What `lorekit init --json` prints. */
export interface Summary {
  root: string;
  /** How many facts the graph holds, tests apart. */
  facts: number;
  atoms: number;
  /** How many drafts were neither stored nor reviewed. */
  drafts: number;
  hosts: string[];
  /** The files that the hosts read. */
  hostFiles: string[];
  workflow?: string;
  /** What a person still has to do. */
  remarks: string[];
}

/** Sets the project up as chosen. */
export async function initialise(skills: SkillRunner, choices: Choices): Promise<Summary> {
  const { root, io } = skills;
  const { drafts, hosts, action } = choices;
  await skills.json("knowl", "init", ".");
  if (drafts.found > 0 && drafts.store === "all") {
    await skills.json("knowl", "propose", "--accept=all");
  }
  if (drafts.found > 0 && drafts.store === "review") {
    await skills.interactive("knowl", "propose", "--accept=all");
  }
  const { atoms, warnings } = await skills.json<ProjectStatus>("knowl", "status");

  const reports: SetupReport[] = [];
  for (const host of hosts) reports.push(await setUp({ ...io, cwd: root }, { host }));
  const workflow = action && addWorkflow(root, action);
  // Last, so that the files which the steps above have added are already in the graph.
  const { facts, findings } = await withProgress(io, (progress) => {
    progress("Recording the project's facts");
    return skills.json<PipelineResult>("knowledge-pipeline", "--fix", "--ci");
  });

  const open = findings.filter(({ gating }) => gating).length;
  const remarks = [
    ...warnings,
    ...reports.flatMap(({ remarks }) => remarks),
    ...action?.startsWith(`${UNKNOWN_OWNER}/`)
      ? [`In ${workflow}, replace ${UNKNOWN_OWNER} with the owner of your copy of lorekit`]
      : [],
    ...open > 0 ? [`Settle what "lorekit knowledge-pipeline" finds in disagreement (${open})`] : [],
  ];
  return {
    root,
    facts: facts.filter((fact) => !isTest(fact)).length,
    atoms,
    drafts: drafts.store === "none" ? drafts.found : 0,
    hosts,
    hostFiles: [...new Set(reports.flatMap(({ files }) => files.map(({ path }) => path)))],
    workflow,
    remarks: [...new Set(remarks)],
  };
}
