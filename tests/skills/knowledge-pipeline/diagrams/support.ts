import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";

/** The result for a project of these files. */
export async function resultOf(files: Record<string, string>) {
  using project = new TempProject(files);
  return await runKnowledgePipeline(project.root, { write: false });
}

/** Each concept of one readable diagram as `name = content`, sorted. */
export async function conceptsOf(ending: string, text: string) {
  const { facts, unreadable } = await resultOf({ [`design.${ending}`]: text });
  assert.deepEqual(unreadable, []);
  return facts.map(({ name, content }) => `${name} = ${content}`).sort();
}

/** Declares a test for each case: a diagram, then its concepts in any order. */
export function reads(ending: string, cases: Record<string, [string, ...string[]]>) {
  for (const [name, [text, ...expected]] of Object.entries(cases)) {
    Deno.test(`.${ending}: ${name}`, async () => {
      assert.deepEqual(await conceptsOf(ending, text), expected.sort());
    });
  }
}
