/** Phase 4: change the graph, look again, and go on while that helps. */

import { join } from "node:path";
import { withLock } from "../../../lib/files/write.ts";
import { type DomainFilter, resultOf, scopeOf } from "../assessment.ts";
import { currentBasis } from "../cache/last_assessment.ts";
import { exposureRemarks } from "../detect/findings.ts";
import { type Examination, examine, extractFrom } from "../examine.ts";
import type { Fact } from "../fact.ts";
import { importHarnessGraph } from "../graph/import_harness.ts";
import { GRAPH_FILE, LOCK_FILE } from "../layout.ts";
import type { PipelineOptions, Reviewer } from "../options.ts";
import { hideFromGit, type Project, writeKnowledgeFile } from "../project.ts";
import { publish, stage } from "../report/publish.ts";
import type { Finding, PipelineResult, Remediation } from "../result.ts";
import { acceptChanges, applySafeChanges } from "./remedies.ts";
import { Revision } from "./revision.ts";
import { applyRuling } from "./rulings.ts";

const MAX_ITERATIONS = 5;

/** Runs the loop. A second run waits for this one, so neither loses the other's changes. */
export function converge(project: Project, options: PipelineOptions): Promise<PipelineResult> {
  hideFromGit(project);
  const lock = { path: join(project.root, LOCK_FILE), within: project.root };
  return withLock(lock, () => loop(project, options));
}

async function loop(project: Project, options: PipelineOptions): Promise<PipelineResult> {
  let examination = await examineNow(project);
  const scope = scopeOf(examination.assessment, options.domain);
  const asked = new Set<string>();
  let remediations: Remediation[] = [];
  let added: Fact[] = [];
  // The fix removes these findings, but not what the repository's history holds.
  const exposed = exposureRemarks(examination.assessment.findings);
  let remarks: string[] = [];
  let iterations = 1;
  while (iterations < MAX_ITERATIONS) {
    const revision = new Revision(examination);
    if (iterations === 1) remarks = applyRequests(revision, { project, options, scope });
    // A graph created for one decision gets every fact too, or the gate would watch only two.
    if (options.fix || !examination.assessment.graphPresent) applySafeChanges(revision, scope);
    if (options.fix && options.reviewer) await review(revision, options.reviewer, { scope, asked });
    const content = revision.changedText();
    if (content === undefined) break;
    writeKnowledgeFile(project, { path: GRAPH_FILE, content });
    remediations = remediations.concat(revision.remediations);
    added = added.concat(revision.added);

    const openBefore = openCount(examination, scope);
    examination = await examineNow(project, examination);
    iterations++;
    const open = openCount(examination, scope);
    if (open === 0 || open >= openBefore) break;
  }
  stage(project, added);
  await publish(project, examination);
  return resultOf(examination.assessment, {
    scope,
    iterations,
    remediations,
    remarks: [...exposed, ...remarks],
  });
}

async function examineNow(project: Project, earlier?: Examination): Promise<Examination> {
  return examine(project, await extractFrom(project, await currentBasis(project), earlier));
}

/** What the person asked for by name. Any of it may be refused, so it precedes every question. */
function applyRequests(
  revision: Revision,
  { project, options, scope }: { project: Project; options: PipelineOptions; scope: DomainFilter },
): string[] {
  for (const ruling of options.rulings ?? []) applyRuling(revision, ruling);
  return [
    ...acceptChanges(revision, { ids: options.accept ?? [], scope }),
    ...options.importHarness ? importHarnessGraph(project, revision) : [],
  ];
}

async function review(
  revision: Revision,
  reviewer: Reviewer,
  { scope, asked }: { scope: DomainFilter; asked: Set<string> },
): Promise<void> {
  for (const { id } of revision.remediations) asked.add(id);
  for (const finding of openFindings(revision.examination, scope)) {
    if (asked.has(finding.id)) continue;
    asked.add(finding.id);
    if (finding.classification === "contradicting") {
      const source = await reviewer.chooseAuthority(finding);
      if (source !== undefined) applyRuling(revision, { finding: finding.id, source });
    } else if (finding.classification === "drifted" && await reviewer.confirmDrift(finding)) {
      revision.apply(revision.examination.reconciliation.changes.get(finding.id)!);
    }
  }
}

function openFindings({ assessment }: Examination, scope: DomainFilter): Finding[] {
  return assessment.findings.filter(({ domains }) => scope(...domains));
}

/** Without a graph nothing is a finding yet, and every fact is still to be added. */
function openCount(examination: Examination, scope: DomainFilter): number {
  const { graphPresent, facts } = examination.assessment;
  return openFindings(examination, scope).length + (graphPresent ? 0 : facts.length);
}
