import assert from "node:assert/strict";
import { languageOf } from "../../../../lib/languages/table.ts";
import { Trees } from "../../../../skills/knowledge-pipeline/detect/changes/routes/trees.ts";
import { endpointsOf } from "../../../../skills/knowledge-pipeline/extract/code/routes/endpoints.ts";
import { Program } from "../../../../skills/knowledge-pipeline/extract/code/routes/program.ts";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { changeOf } from "../../../support/memory_tree.ts";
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
    for (const isFiltered of [true, false]) {
      assert.deepEqual(await tracedInTree(files, isFiltered), wanted);
    }
  });
}

/** The routes as `--since` finds them, behind its filter on text or with every file an entry. */
async function tracedInTree(files: Record<string, string>, isFiltered: boolean) {
  const change = changeOf({}, files);
  const names = [];
  for (const language of new Set(Object.keys(files).flatMap((path) => languageOf(path) ?? []))) {
    const trees = await Trees.open(language, { ...change, files: [] }, { unreadable() {} });
    const sources = trees.sourcesOf(change.after);
    const all = isFiltered ? sources : { ...sources, entries: sources.paths };
    names.push(
      ...endpointsOf(Program.trace(language, all)).map((it) => `${it.method} ${it.path.text}`),
    );
  }
  return names.sort();
}

/** Declares a test of every route with its guards, given one a line as `GET /a: requires b`. */
export function testGuards(name: string, files: Record<string, string>, expected: string) {
  Deno.test(name, async () => {
    using project = new TempProject(files);
    const { facts } = await runKnowledgePipeline(project.root, { write: false });
    const found = facts.filter(({ extractor }) => extractor === "api-paths").map(({ name }) => {
      const guards = facts.find((fact) => fact.name === `Guards of ${name}`);
      return guards ? `${name}: ${guards.content}` : name;
    });
    assert.deepEqual(found.sort(), expected.split("\n").map((line) => line.trim()).sort());
  });
}
