/** What each release stored must open whole. A sample is never edited; a new format adds one. */

import assert from "node:assert/strict";
import { initKnowl, openKnowl, runKnowledgePipeline } from "../../mod.ts";
import { skill as gather } from "../../skills/gather/command.ts";
import { skill as knowl } from "../../skills/knowl/command.ts";
import { TempProject } from "../support/project.ts";
import { exec, repoPath, runInProcess } from "../support/run.ts";

const SAMPLES = repoPath("tests/fixtures/formats");
/** A graph each, of code that uses every extractor, framework and validation library. */
const WIDE_SAMPLES = repoPath("tests/fixtures/graphs");
const GRAPH = ".harness/knowledge/graph.jsonl";
const STATES = [...Array(6).fill("current"), "untracked", "untracked"];

async function copyOf(release: string, samples = SAMPLES) {
  const project = new TempProject();
  await exec("cp", ["-R", `${samples}/${release}/.`, "."], { cwd: project.root });
  return project;
}

for (const { name: release } of Deno.readDirSync(SAMPLES)) {
  Deno.test(`a graph of ${release} still matches its code, and keeps its decision`, async () => {
    using project = await copyOf(release);
    const { findings, facts, disagreements } = await runKnowledgePipeline(project.root);
    assert.deepEqual(findings.filter(({ classification }) => classification !== "new"), []);
    assert.deepEqual(disagreements.map(({ status }) => status), ["preferred"]);
    const stored = project.read(GRAPH).trim().split("\n").map((line) => JSON.parse(line))
      .filter(({ type }) => type);
    assert.equal(stored.length, 15);
    assert.deepEqual(stored.filter(({ id }) => !facts.some((fact) => fact.id === id)), []);
  });

  Deno.test(`an atom of ${release} keeps its fields, and its fingerprints still hold`, async () => {
    using project = await copyOf(release);
    // With other text, the stored fingerprints are compared instead of being taken on trust.
    for (const file of ["refunds.ts", "cards.py", "payout.go", "Invoice.java", "retry.rs"]) {
      project.write({ [`src/pay/${file}`]: `\n${project.read(`src/pay/${file}`)}` });
    }
    using store = openKnowl(project.root);
    const [atom] = await store.list();
    assert.deepEqual(
      [atom.title, atom.content, atom.reasoning, atom.tags, atom.affectedPaths],
      ["Refund window", "The bank allows no longer.", "Set by contract.", ["money"], ["src/pay"]],
    );
    assert.deepEqual(atom.evidence.map(({ state }) => state).sort(), STATES);
    project.edit("src/pay/refunds.ts", "age <=", "age <");
    assert.equal((await store.show(atom.id)).stale, true);
  });

  Deno.test(`an export of ${release} gives the same atom`, async () => {
    using project = await copyOf(release);
    using original = openKnowl(project.root, { readOnly: true });
    const expected = await original.list();
    project.remove(".knowl");
    using fresh = initKnowl(project.root);
    await fresh.import(project.read("export.jsonl"));
    assert.deepEqual(await fresh.list(), expected);
  });

  Deno.test(`the settings and vault of ${release} keep the log and the findings`, async () => {
    using project = await copyOf(release);
    Deno.renameSync(project.path("vault.db"), project.path(".knowl/vault.db"));
    const run = async (line: string) =>
      (await runInProcess(knowl, [...line.split(" "), "--json"], { cwd: project.root })).json;
    assert.equal((await run("config get query.limit")).value, 5);
    const [{ retrievals, useful }] = (await run("access")).frequentlyUsed;
    assert.deepEqual([retrievals, useful], [1, 1]);
    const { findings } = await run("impact --scope all");
    assert.deepEqual(findings.map(({ summary }) => summary), ["src/app.ts: line 4 changed"]);
  });

  Deno.test(`a page gathered by ${release} is refreshed in place`, async () => {
    using project = await copyOf(release);
    const html = "<title>Retries</title><main><h1>Retries</h1><p>Five tries.</p></main>";
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response(html, { headers: { "content-type": "text/html" } }),
    );
    const url = `http://127.0.0.1:${server.addr.port}/retries`;
    for (const file of ["gathered/retries.md", "gathered/retries.meta.yaml"]) {
      project.write({ [file]: project.read(file).replace(/http:\S+/, url) });
    }
    const args = ["--refresh", "--output-dir", "gathered", "--allow-private", url, "--json"];
    const { json } = await runInProcess(gather, args, { cwd: project.root });
    assert.deepEqual(json.results.map(({ change }) => change), ["changed"]);
    assert.match(project.read("gathered/retries.md"), /Five tries/);
  });
}

for (const { name: release } of Deno.readDirSync(WIDE_SAMPLES)) {
  Deno.test(`every extractor, framework and library words its facts as in ${release}`, async () => {
    using project = await copyOf(release, WIDE_SAMPLES);
    const entries = () =>
      project.read(GRAPH).trim().split("\n").slice(1).map((line) => JSON.parse(line))
        .map(({ id, type, name, content, path, via }) => ({ id, type, name, content, path, via }));
    const stored = entries();
    const { findings } = await runKnowledgePipeline(project.root);
    assert.deepEqual(findings.filter(({ classification }) => classification !== "new"), []);
    project.remove(GRAPH);
    await runKnowledgePipeline(project.root, { fix: true });
    assert.deepEqual(entries().filter(({ id }) => stored.some((it) => it.id === id)), stored);
  });
}
