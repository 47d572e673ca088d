import assert from "node:assert/strict";
import { GRAPH, Project, recorded, SHOP, WINDOW } from "./support.ts";

Deno.test("with no graph it lists the facts, warns, and fails the gate with advice", async () => {
  using project = new Project(SHOP);
  const { verdict, facts, findings } = await project.result();
  assert.deepEqual([verdict, findings], ["warn", []]);
  const { content, ...fact } = facts.find(({ id }) => id === WINDOW);
  assert.match(content, /30/);
  assert.deepEqual(fact, {
    id: WINDOW,
    type: "business_term",
    extractor: "enum-constants",
    name: "REFUND_WINDOW_DAYS",
    domain: "payments",
    source: "code-extractor",
    path: "src/payments/refunds.ts",
    line: 1,
  });
  const gate = await project.run(["--ci", "--drift-check"]);
  assert.equal(gate.code, 1);
  assert.match(gate.stdout, /GET \/api\/orders\/:id {2}src\/orders\/routes.ts:3/);
  assert.match(gate.stderr, /no graph.*--fix/);
  assert.equal(project.exists(GRAPH), false);
});

Deno.test("--fix creates a graph that passes, and a second changes no byte", async () => {
  using project = new Project(SHOP);
  const first = await project.run(["--fix", "--ci", "--drift-check", "--json"]);
  assert.deepEqual([first.code, first.json.verdict, first.json.iterations], [0, "pass", 2]);
  const graph = project.read(GRAPH);
  const [header, ...lines] = graph.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(header, { format: "lorekit-knowledge-graph", version: 1 });
  assert.deepEqual(lines.map(({ id }) => id), first.json.facts.map(({ id }) => id).sort());
  assert.doesNotMatch(graph, /"line"/);
  const staged = project.read(".harness/knowledge/staged/pipeline-staged.jsonl");
  assert.equal(staged.trimEnd().split("\n").length, lines.length);

  const second = await project.result("--fix", "--ci");
  assert.deepEqual([second.iterations, second.remediations], [1, []]);
  assert.equal(project.read(GRAPH), graph);
});

Deno.test("git sees nothing but the graph", async () => {
  using project = new Project(SHOP);
  project.commit();
  await project.result();
  assert.equal(project.git("status", "--porcelain"), "");
  await project.result("--fix");
  assert.equal(project.git("status", "--porcelain", "-uall"), `?? ${GRAPH}`);
  const [route] = project.read(".harness/knowledge/extracted/api-paths.jsonl").split("\n");
  const { filePath, language } = JSON.parse(route);
  assert.deepEqual([filePath, language], ["src/orders/routes.ts", "typescript"]);
});

Deno.test("a changed value fails the gate, and says what and where", async () => {
  using project = await recorded();
  project.edit(
    "src/payments/refunds.ts",
    "export const REFUND_WINDOW_DAYS = 30",
    "\nexport const REFUND_WINDOW_DAYS = 45",
  );
  const { verdict, findings: [finding, ...rest], driftScore, facts } = await project.result();
  assert.deepEqual([verdict, rest, driftScore], ["fail", [], 1 / facts.length]);
  const { id, classification, severity, line } = finding;
  assert.deepEqual([id, classification, severity, line], [WINDOW, "drifted", "medium", 2]);
  const gate = await project.run(["--ci", "--drift-check"]);
  assert.equal(gate.code, 1);
  assert.match(gate.stdout, /refunds.ts:2 {2}content changed\n {4}- .*30\n {4}\+ .*45\n/);
});

Deno.test("drift outlasts --fix until it is accepted", async () => {
  using project = await recorded();
  project.edit("src/payments/refunds.ts", "30", "45");
  project.edit("src/accounts/schema.ts", "12", "8");
  const graph = project.read(GRAPH);
  assert.equal(await project.gate("--fix"), 1);
  assert.equal((await project.run(["--fix"])).code, 0);
  assert.equal((await project.run(["--fix", "--ci"], ["y", "y"])).code, 0);
  assert.equal(project.read(GRAPH), graph);

  assert.deepEqual(await project.findings("--accept", WINDOW), [
    "drifted signUp.password src/accounts/schema.ts",
  ]);
  assert.equal(await project.gate("--fix", "--accept", "all"), 0);
  assert.equal(await project.gate(), 0);
});

Deno.test("the prompt shows both values, asks once, and takes only what is confirmed", async () => {
  using project = await recorded();
  project.edit("src/payments/refunds.ts", "30", "45");
  project.edit("src/accounts/schema.ts", "12", "8");
  const { stderr, json } = await project.run(["--fix", "--json"], ["n", "y", "y"]);
  assert.equal(stderr.match(/Is this change meant/g).length, 2);
  assert.match(stderr, /- .*30\n.*\+ .*45/);
  assert.deepEqual(json.findings.map(({ name }) => name), ["signUp.password"]);
});

Deno.test("an unknown id is refused before anything changes", async () => {
  using project = await recorded();
  project.remove("src/accounts");
  const graph = project.read(GRAPH);
  const { code, stderr } = await project.run(["--fix", "--accept", "nonsense"]);
  assert.deepEqual([code, project.read(GRAPH)], [2, graph]);
  assert.match(stderr, /Cannot accept "nonsense"/);
});

Deno.test("a deleted file is stale where it was, until --fix removes and logs it", async () => {
  using project = await recorded();
  project.remove("src/accounts");
  const { findings: [{ classification, severity, path, after, reason }] } = await project.result();
  assert.deepEqual(
    [classification, severity, path, after, reason],
    ["stale", "high", "src/accounts/schema.ts", null, "source file deleted"],
  );
  assert.equal(await project.gate(), 1);
  assert.equal(await project.gate("--accept", "all"), 1);
  const fixed = await project.run(["--fix", "--ci", "--drift-check"]);
  assert.equal(fixed.code, 0);
  assert.match(fixed.stdout, /removed business_rule:accounts:sign-up-password/);
});

Deno.test("a new fact only warns", async () => {
  using project = await recorded();
  project.write({ "src/payments/fees.ts": "export const LATE_FEE_CENTS = 250;\n" });
  assert.deepEqual(await project.findings(), ["new LATE_FEE_CENTS src/payments/fees.ts"]);
  assert.deepEqual([(await project.result()).verdict, await project.gate()], ["warn", 0]);
});

Deno.test("a deleted test only warns, unless the configuration gates on tests", async () => {
  using project = await recorded();
  project.remove("src/payments/refunds.test.ts");
  const { code, stdout } = await project.run(["--drift-check"]);
  assert.equal(code, 0);
  assert.match(stdout, /TESTS \(1\)[^]*Verdict: WARN/);
  project.write({ "harness.config.json": '{"version": 1, "knowledge": {"gateOnTests": true}}' });
  assert.equal(await project.gate(), 1);
});

Deno.test("--domain limits what is reported and what is changed", async () => {
  using project = await recorded();
  project.edit("src/payments/refunds.ts", "30", "45");
  project.remove("src/accounts");
  assert.equal(await project.gate("--domain", "orders"), 0);
  assert.equal(await project.gate("--domain", "Accounts"), 1);
  const { facts } = await project.result("--domain", "payments", "--fix", "--accept", "all");
  assert.deepEqual([...new Set(facts.map(({ domain }) => domain))], ["payments"]);
  assert.deepEqual(await project.findings(), ["stale signUp.password src/accounts/schema.ts"]);
  const typo = await project.run(["--domain", "paymnts", "--drift-check"]);
  assert.equal(typo.code, 2);
  assert.match(typo.stderr, /accounts, orders, payments/);
});

Deno.test("--no-write writes nothing, and its --fix cannot talk the gate round", async () => {
  using project = await recorded();
  project.remove("src/accounts");
  const before = project.snapshot();
  assert.equal(await project.gate("--no-write", "--fix"), 1);
  assert.deepEqual(project.snapshot(), before);
});

Deno.test("the operand is the project's root, and no folder above it is tried", async () => {
  using project = await recorded({ ...SHOP, "tools/a, b/limits.py": "MAX_ROWS = 5\n" });
  const { facts, graphPresent } = await project.result("tools/a, b");
  assert.deepEqual([facts.map(({ path }) => path), graphPresent], [["limits.py"], false]);
  assert.equal(await project.gate(), 0);
  const missing = await project.run(["nowhere"]);
  assert.deepEqual([missing.code, project.exists("nowhere")], [2, false]);
});

Deno.test("two runs of --fix at once keep each other's changes", async () => {
  using project = await recorded();
  project.write({ "src/orders/a.py": "MAX_LINES = 5\n", "src/payments/b.py": "MAX_FEE = 6\n" });
  await Promise.all(
    ["orders", "payments"].map((name) => project.result("--fix", "--domain", name)),
  );
  assert.deepEqual(await project.findings(), []);
});
