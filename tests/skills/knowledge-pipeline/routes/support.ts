import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";

export async function routeFacts(files: Record<string, string>) {
  using project = new TempProject(files);
  const { facts } = await runKnowledgePipeline(project.root, { write: false });
  return facts.filter((fact) => fact.extractor === "api-paths");
}

/** Declares a test that a project has exactly these routes, which are given one a line. */
export function testRoutes(name: string, files: Record<string, string>, expected: string) {
  Deno.test(name, async () => {
    const found = (await routeFacts(files)).map((fact) => fact.name);
    const wanted = expected.split("\n").map((line) => line.trim()).filter(Boolean);
    assert.deepEqual(found.sort(), wanted.sort());
  });
}
