import { resolve } from "node:path";
import { type Assessment, NO_GATE, resultOf, scopeOf } from "./assessment.ts";
import { currentBasis, recallByBasis, recallByExtraction } from "./cache/last_assessment.ts";
import { withDriftPassages, withOutdated } from "./detect/outdated/result.ts";
import { hasGraph } from "./graph/file.ts";
import type { PipelineOptions } from "./options.ts";
import { openProject, type Project } from "./project.ts";
import type { PipelineResult } from "./result.ts";

/**
 * Finds the facts in a project, compares them with its graph and with each other, and changes the
 * graph as far as the options ask.
 *
 * @example Record a rule, change it, and see the drift
 * ```ts
 * import assert from "node:assert/strict";
 * import { runKnowledgePipeline } from "@lorekit/lorekit/knowledge-pipeline";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/refunds.py`, "REFUND_WINDOW_DAYS = 14\n");
 * assert.equal((await runKnowledgePipeline(folder, { fix: true })).verdict, "pass");
 *
 * await Deno.writeTextFile(`${folder}/refunds.py`, "REFUND_WINDOW_DAYS = 30\n");
 * const { verdict, findings } = await runKnowledgePipeline(folder);
 * assert.equal(verdict, "fail");
 * assert.equal(findings[0].classification, "drifted");
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @param folder The project's root. No folder above it is tried.
 * @param options What to change, and how.
 * @returns The state at the end of the run.
 * @throws {InputError} For a damaged graph, an invalid configuration, or an unknown id or domain.
 * The graph is then as it was.
 */
export async function runKnowledgePipeline(
  folder: string,
  options: PipelineOptions = {},
): Promise<PipelineResult> {
  const project = await openProject(resolve(folder), options);
  const result = await runChecks(project, options);
  if (!options.checkReferences) return result;

  project.onProgress?.("Checking references");
  const { checkReferences } = await import("./detect/outdated/references/check.ts");
  const { remarks, ...dead } = await checkReferences(project.root, project.config.documents);
  return withOutdated({ ...result, remarks: [...result.remarks, ...remarks] }, dead);
}

async function runChecks(project: Project, options: PipelineOptions): Promise<PipelineResult> {
  const { since, checkReferences, domain } = options;
  const needsGate = (since === undefined && !checkReferences) || domain !== undefined ||
    wantsChanges(options) || hasGraph(project);
  const gate = async (it: Project) => await withDriftPassages(it, await runGate(it, options));
  if (since === undefined) return needsGate ? await gate(project) : NO_GATE;
  const { runSince } = await import("./since.ts");
  return await runSince(project, { revision: since, gate: needsGate ? gate : undefined });
}

function wantsChanges({ fix, accept = [], rulings = [], importHarness }: PipelineOptions): boolean {
  return Boolean(fix || importHarness) || accept.length > 0 || rulings.length > 0;
}

async function runGate(project: Project, options: PipelineOptions): Promise<PipelineResult> {
  if (wantsChanges(options) && project.writable) {
    const { converge } = await import("./remediate/converge.ts");
    return await converge(project, options);
  }
  const assessment = await assessOnly(project);
  return resultOf(assessment, {
    scope: scopeOf(assessment, options.domain),
    iterations: 1,
    remediations: [],
    remarks: [
      ...wantsChanges(options) ? ["The graph was left as it is, since nothing may be written"] : [],
      ...project.writeFailure ? [project.writeFailure] : [],
    ],
  });
}

async function assessOnly(project: Project): Promise<Assessment> {
  const basis = await currentBasis(project);
  const unchanged = await recallByBasis(project, basis);
  if (unchanged) return unchanged;
  // Loaded only now: an unchanged rerun needs no extractor.
  const [{ examine, extractFrom }, { publish }] = await Promise.all([
    import("./examine.ts"),
    import("./report/publish.ts"),
  ]);
  const extracted = await extractFrom(project, basis);
  const same = await recallByExtraction(project, extracted);
  if (same) return same;
  const examination = examine(project, extracted);
  await publish(project, examination);
  return examination.assessment;
}
