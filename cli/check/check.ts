/** `lorekit check`: the pipeline and knowl on one change, side by side. */

import { resolve } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { InputError } from "../../lib/errors.ts";
import { writeAtomic } from "../../lib/files/write.ts";
import { type GitLocation, locateGit } from "../../lib/git/location.ts";
import { defaultBranch } from "../../lib/git/refs.ts";
import { reportFormatOf } from "../../lib/report/format_flag.ts";
import { type Env, type Io, printJson } from "../../lib/terminal/io.ts";
import { withProgress } from "../../lib/terminal/progress.ts";
import { oneLine } from "../../lib/terminal/text.ts";
import { inert } from "../../lib/terminal/workflow_command.ts";
import { failsReview } from "../../skills/knowl/drift/gates.ts";
import type { DriftReport } from "../../skills/knowl/mod.ts";
import { findProject } from "../../skills/knowl/project.ts";
import { fails, lacksGraph, NO_GRAPH } from "../../skills/knowledge-pipeline/gates.ts";
import type { PipelineResult } from "../../skills/knowledge-pipeline/mod.ts";
import type { Launcher } from "../launch.ts";
import { lazily } from "../lazily.ts";
import { allOf, SkillRunner } from "../skill_runner.ts";
import type { Checked } from "./report.ts";

/** Runs the command and gives its exit code. */
export async function check(
  invocation: Invocation,
  { io, launcher }: { io: Io; launcher: Launcher },
): Promise<number> {
  const format = reportFormatOf(invocation);
  const skills = new SkillRunner(io, launcher, invocation.operands[0]);
  const git = locateGit(skills.root);
  if (!git) throw new InputError(`Cannot check "${skills.root}": it is in no git repository`);
  const since = invocation.value("since") ?? defaultRevision(git, io.env);
  const [checked, { jsonOf, reportOf }] = await Promise.all([
    withProgress(io, (progress) => {
      progress(`Comparing with ${since}`);
      return runSkills(skills, since);
    }),
    // Loaded while the skills work.
    lazily<typeof import("./report.ts")>("./check/report.ts")(),
  ]);

  const place = { root: skills.root, git };
  if (format === "json") printJson(io, jsonOf(checked));
  else io.out(reportOf(checked, { ...place, format, colour: io.colour }));
  for (const format of ["html", "markdown"] as const) {
    const name = invocation.value(format);
    const page = name && resolve(io.cwd, name);
    if (page) writeAtomic(page, reportOf(checked, { ...place, format, page }));
  }

  const { pipeline, knowl } = checked;
  const gates = invocation.values("fail-on");
  for (const remark of pipeline.remarks) io.err(inert(`${oneLine(remark)}\n`));
  if (lacksGraph(pipeline, gates)) io.err(NO_GRAPH);
  return fails(pipeline, gates) || (knowl && failsReview(knowl, gates)) ? 1 : 0;
}

async function runSkills(skills: SkillRunner, since: string): Promise<Checked> {
  const hasAtoms = findProject(skills.root) !== undefined;
  const [pipeline, knowl] = await allOf(
    skills.json<PipelineResult>("knowledge-pipeline", `--since=${since}`, "--no-write"),
    hasAtoms ? skills.json<DriftReport>("knowl", "pr", `--since=${since}`, "--dry-run") : undefined,
  );
  return { pipeline, knowl };
}

/** What a change is to be merged into: what the CI job says, or else the default branch. */
function defaultRevision(git: GitLocation, env: Env): string {
  const githubBase = env("GITHUB_BASE_REF");
  const revision = env("CI_MERGE_REQUEST_DIFF_BASE_SHA") ??
    (githubBase ? `origin/${githubBase}` : defaultBranch(git));
  if (revision) return revision;
  throw new InputError("Cannot tell which branch is the default one: name it with --since");
}
