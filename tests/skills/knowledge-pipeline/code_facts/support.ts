import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";

type Files = Record<string, string>;
/** A file, the text to replace in it, and what to put there. */
type Edit = [string, string, string];

/** The content of each fact of one extractor, by name. */
export async function contents(files: Files, extractor: string) {
  using project = new TempProject(files);
  const { facts } = await runKnowledgePipeline(project.root, { write: false });
  const own = facts.filter((fact) => fact.extractor === extractor);
  return Object.fromEntries(own.map(({ name, content }) => [name, content]));
}

/** Holds each edit, made by itself, to drifting the named fact or to giving no finding. */
export async function assertDrift(
  files: Files,
  { drifts = [], same = [] }: { drifts?: [...Edit, string][]; same?: Edit[] },
) {
  using project = new TempProject(files);
  await runKnowledgePipeline(project.root, { fix: true });
  async function findingsAfter([path, from, to]: string[]) {
    project.edit(path, from, to);
    const { findings } = await runKnowledgePipeline(project.root, { write: false });
    project.write({ [path]: files[path] });
    return findings.map(({ classification, name }) => `${classification} ${name}`);
  }
  for (const edit of drifts) {
    const findings = await findingsAfter(edit);
    assert.ok(findings.includes(`drifted ${edit[3]}`), `${edit[2]} gave [${findings}]`);
  }
  for (const edit of same) assert.deepEqual(await findingsAfter(edit), [], edit[2]);
}
