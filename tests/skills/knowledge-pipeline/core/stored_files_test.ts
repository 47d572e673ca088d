import assert from "node:assert/strict";
import * as fc from "fast-check";
import { TempProject } from "../../../support/project.ts";
import { GRAPH, Project, recorded, SHOP } from "./support.ts";

const DAMAGES = {
  "merge markers": [(lines) => lines.toSpliced(2, 0, "<<<<<<< HEAD"), /:3: .*unfinished merge/],
  "a cut line": [(lines) => lines.with(1, lines[1].slice(0, 30)), /:2: it is not valid JSON/],
  "a line that is no fact": [(lines) => lines.with(3, '{"id": "x"}'), /:4: .*"type"/],
  "one id twice": [
    (lines) => lines.toSpliced(2, 0, lines[1].replace('"content":"', '"content":"other ')),
    /:3: an earlier line/,
  ],
  "a later version": [
    (lines) => lines.with(0, lines[0].replace("1", "2")),
    /:1: .*Upgrade lorekit/,
  ],
  "no content": [() => [], /:1: .*version is missing/],
};

Deno.test("a damaged graph exits 2 with file and line, and nothing is overwritten", async () => {
  using project = await recorded();
  const lines = project.read(GRAPH).split("\n");
  for (const [name, [damage, message]] of Object.entries(DAMAGES)) {
    project.write({ [GRAPH]: damage(lines).join("\n") });
    const before = project.snapshot();
    for (const args of [[], ["--fix", "--ci"]]) {
      const { code, stderr, stdout } = await project.run(args);
      assert.deepEqual([code, stdout], [2, ""], name);
      assert.match(stderr, /\.harness\/knowledge\/graph\.jsonl:/);
      assert.match(stderr, message);
    }
    assert.deepEqual(project.snapshot(), before);
  }
});

Deno.test("any edit of a graph gives a result or names a line", async () => {
  using project = await recorded({ "limits.py": "MAX_ROWS = 5\n" });
  const graph = project.read(GRAPH);
  const insert = fc.constantFrom("", '"', "\n", "null", "[]", "{", ',"via":7', ',"decision":1');
  await fc.assert(
    fc.asyncProperty(fc.nat(graph.length), fc.nat(12), insert, async (start, length, text) => {
      project.write({ [GRAPH]: graph.slice(0, start) + text + graph.slice(start + length) });
      const { code, stderr } = await project.run(["--no-write"]);
      assert.ok(code === 0 || /^lorekit: Cannot read \S+graph.jsonl:\d+: /.test(stderr), stderr);
    }),
    { seed: 3, numRuns: 60 },
  );
});

Deno.test("a graph is read with a BOM, CRLF, and lines repeated or out of order", async () => {
  using project = await recorded();
  const lines = project.read(GRAPH).trimEnd().split("\n");
  project.write({ [GRAPH]: `\uFEFF${[...lines.reverse(), lines[0], ""].join(" \r\n")}` });
  assert.equal((await project.result()).verdict, "pass");
});

Deno.test("an invalid configuration exits 2 with file and line", async () => {
  using project = new Project(SHOP);
  const cases = [
    ['{\n  "version": 1,\n}', /:3: it is not valid JSON/],
    ['{\n  "version": 2\n}', /:2: "version" must be 1/],
    ['{"knowledge": {\n"domainPatterns": [\n"a/b/<dir>"]}}', /:3: "knowledge.domainPatterns.0"/],
    ['{"knowledge": {\n"extractionExclude": "legacy"}}', /:2: .*must be a list/],
    ['{\n\n"docsDir": "../docs"}', /:3: "docsDir" .*inside the project/],
    ["[]", /:1: the whole file must be an object/],
    ["[".repeat(100_000), /:1: it is not valid JSON/],
  ];
  for (const [text, message] of cases) {
    project.write({ "harness.config.json": text });
    const { code, stderr } = await project.run(["--fix"]);
    assert.equal(code, 2);
    assert.match(stderr, /Cannot use harness.config.json:/);
    assert.match(stderr, message);
  }
  assert.equal(project.exists(".harness"), false);
});

Deno.test("--config names another file, and what is ignored in it is remarked on", async () => {
  const settings = {
    knowledge: { extractionExclude: ["**/routes.ts"], gateOnTest: true },
    graph: { connectors: { figma: { apiKeyEnv: "HOME" } } },
  };
  using project = new Project({ ...SHOP, "ci.json": JSON.stringify(settings) });
  const { json, stderr } = await project.run(["--config", "ci.json", "--json"]);
  assert.deepEqual(json.facts.filter(({ extractor }) => extractor === "api-paths"), []);
  assert.match(stderr, /"knowledge.gateOnTest"[^]*"graph.connectors.figma.apiKeyEnv"/);
  assert.equal((await project.run(["--config", "missing.json"])).code, 2);
});

Deno.test("a planted link moves no write out of the project", async () => {
  for (const link of [".harness", ".harness/knowledge", ".harness/knowledge/extracted"]) {
    using outside = new TempProject();
    using project = new Project({ ...SHOP, [`${link}/x`]: "" });
    project.remove(link);
    Deno.symlinkSync(outside.root, project.path(link));
    const { code, stderr } = await project.run(["--fix"]);
    assert.deepEqual([code, outside.snapshot()], [2, {}]);
    assert.match(stderr, /symbolic link/);
  }
});

Deno.test("--import-harness keeps what only Harness knew, and nothing private or stale", async () => {
  const node = (type, name, metadata, content = name) =>
    JSON.stringify({ kind: "node", id: name, type, name, content, metadata });
  using project = new Project({
    ...SHOP,
    ".harness/graph/metadata.json": '{"schemaVersion": 2}',
    ".harness/graph/graph.json": [
      node("business_rule", "Gift cards", { domain: "payments" }, "They never expire"),
      node("business_rule", "Old rule", { stale: true }),
      node("business_term", "REFUND_WINDOW_DAYS", { source: "code-extractor" }),
      node("business_process", "GET /:id", { source: "code-extractor" }),
      node("business_fact", "SLA from PAY-1", { source: "knowledge-linker" }, "a private thread"),
      node("file", "app.ts", {}),
      '{"kind": "edge", "from": "a", "to": "b", "type": "governs"}',
    ].join("\n"),
  });
  assert.equal((await project.result()).graphPresent, false);
  const { verdict, facts, remarks } = await project.result("--import-harness");
  assert.equal(verdict, "pass");
  assert.deepEqual(facts.filter(({ source }) => source === "harness-import").map(({ id }) => id), [
    "business_fact:general:sla-from-pay-1",
    "business_rule:payments:gift-cards",
  ]);
  assert.match(remarks.join("\n"), /Left out 1 node .*"GET \/:id"/);
  const graph = project.read(GRAPH);
  assert.doesNotMatch(graph, /private/);
  await project.result("--fix", "--import-harness");
  assert.equal(project.read(GRAPH), graph);

  project.edit(".harness/graph/graph.json", '"edge",', '"edge"');
  assert.match((await project.run(["--import-harness"])).stderr, /graph.json:7: /);
});
