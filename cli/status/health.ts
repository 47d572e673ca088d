/** The state of a project's knowledge, counted from what the skills say. */

import type { ProjectStatus } from "../../skills/knowl/mod.ts";
import { findProject } from "../../skills/knowl/project.ts";
import { isTest } from "../../skills/knowledge-pipeline/fact.ts";
import { hasGraph } from "../../skills/knowledge-pipeline/graph/file.ts";
import type {
  Classification,
  Coverage,
  PipelineResult,
} from "../../skills/knowledge-pipeline/mod.ts";
import { allOf, type SkillRunner } from "../skill_runner.ts";

/** What `lorekit status --json` prints. */
export interface Health {
  root: string;
  graphPresent: boolean;
  /** By extractor, tests apart. */
  facts: Record<string, number>;
  findings: Record<Classification, number>;
  coverage: Coverage;
  /** References in documents to what the project no longer has. */
  deadReferences: number;
  unreadable: number;
  unread: PipelineResult["unread"];
  /** Absent where knowl is not set up. */
  atoms?: { active: number; toReview: number; malformed: number };
}

/** Runs the skills side by side. */
export async function healthOf(skills: SkillRunner): Promise<Health> {
  const { root } = skills;
  const pipeline = (...flags: string[]): Promise<PipelineResult> =>
    skills.json("knowledge-pipeline", "--no-write", ...flags);
  // Without a graph, a check of references lists no facts.
  const [references, gate = references, knowl] = await allOf(
    pipeline("--check-references"),
    hasGraph({ root }) ? undefined : pipeline(),
    findProject(root) ? skills.json<ProjectStatus>("knowl", "status") : undefined,
  );
  const facts = Map.groupBy(gate.facts.filter((it) => !isTest(it)), ({ extractor }) => extractor);
  const count = (wanted: Classification): number =>
    gate.findings.filter((it) => it.classification === wanted && !isTest(it)).length;
  return {
    root,
    graphPresent: gate.graphPresent,
    facts: Object.fromEntries([...facts].map(([extractor, { length }]) => [extractor, length])),
    findings: {
      contradicting: count("contradicting"),
      drifted: count("drifted"),
      stale: count("stale"),
      new: count("new"),
    },
    coverage: gate.coverage,
    deadReferences: references.outdated?.filter(({ change }) => change === null).length ?? 0,
    unreadable: gate.unreadable.length,
    unread: gate.unread,
    atoms: knowl && {
      active: knowl.byStatus.active,
      toReview: knowl.byStatus.active - knowl.byFreshness.fresh,
      malformed: knowl.problems.length,
    },
  };
}
