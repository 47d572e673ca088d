import assert from "node:assert/strict";
import { GRAPH, policy, Project, recorded, SHOP, WINDOW } from "./support.ts";

const DOCUMENT = "docs/knowledge/payments/refunds.md";
const CODE = "src/payments/refunds.ts";
const FILES = { ...SHOP, ...policy("The refund window is 14 days.") };

async function contradictions(project, ...args) {
  const { findings } = await project.result(...args);
  return findings.filter(({ classification }) => classification === "contradicting");
}

Deno.test("a contradiction fails even with no graph, and shows both sides", async () => {
  using project = new Project(FILES);
  const { verdict, findings: [finding, ...rest] } = await project.result();
  assert.deepEqual([verdict, finding.severity, rest], ["fail", "critical", []]);
  assert.deepEqual(finding.sources.map(({ path, line }) => `${path}:${line}`), [
    `${DOCUMENT}:8`,
    `${CODE}:1`,
  ]);
  assert.match((await project.run()).stdout, /1\. 14 days {2}docs.*:8.*\n.*2\. 30.* {2}src.*:1/);
});

Deno.test("neither --fix nor --accept settles it", async () => {
  using project = await recorded(FILES);
  const [{ id }] = await contradictions(project, "--fix", "--accept", "all");
  const { code, stderr } = await project.run(["--accept", id]);
  assert.equal(code, 2);
  assert.match(stderr, /--prefer/);
  assert.equal(await project.gate("--fix"), 1);
});

Deno.test("--prefer stores a decision, which outlasts --fix and a move", async () => {
  using project = await recorded(FILES);
  const [{ id }] = await contradictions(project);
  const { verdict, disagreements } = await project.result("--prefer", `${id}=code`);
  assert.deepEqual([verdict, disagreements[0].authority], ["pass", WINDOW]);
  assert.match(project.read(GRAPH), /"decision":"preferred"/);
  project.move(CODE, "src/payments/policy.ts");
  project.remove(".harness/knowledge/cache");
  assert.equal(await project.gate("--fix"), 0);
  const { stdout } = await project.run(["--check-contradictions"]);
  assert.match(stdout, /decided: docs\/knowledge\/payments\/refunds.md:8 is the one to correct/);
});

Deno.test("a decision reopens when either value changes, and is forgotten once they agree", async () => {
  using project = await recorded(FILES);
  for (const [path, from, to] of [[CODE, "30", "45"], [DOCUMENT, "14", "21"]]) {
    const [{ id }] = await contradictions(project);
    assert.deepEqual(await contradictions(project, "--unrelated", id), []);
    project.edit(path, from, to);
    assert.match((await contradictions(project, "--accept", "all"))[0].reason, /^reopened/);
  }
  project.edit(DOCUMENT, "21", "45");
  assert.equal(await project.gate("--fix", "--accept", "all"), 0);
  assert.doesNotMatch(project.read(GRAPH), /"decision"/);
});

Deno.test("a side is named by kind, path or number, and anything else is refused", async () => {
  using project = await recorded(FILES);
  const [{ id, sources }] = await contradictions(project);
  for (const [word, side] of [["document", 0], [CODE, 1], [`${DOCUMENT}:8`, 0], ["2", 1]]) {
    const { disagreements } = await project.result("--prefer", `${id}=${word}`);
    assert.equal(disagreements[0].authority, sources[side].id);
  }
  for (const value of [`${id}=jira`, id, "contradiction:other=code"]) {
    assert.equal((await project.run(["--prefer", value])).code, 2);
  }
});

Deno.test("the prompt leaves it open by default, and asks again after a slip", async () => {
  using project = await recorded(FILES);
  assert.equal((await project.run(["--fix", "--drift-check"], [""])).code, 1);
  const { code, json } = await project.run(["--fix", "--drift-check", "--json"], ["y", "2"]);
  assert.deepEqual([code, json.disagreements[0].authority], [0, WINDOW]);
});

Deno.test("a README can contradict and be overruled, but is not kept in the graph", async () => {
  using project = await recorded({ ...SHOP, "README.md": "The refund window is 14 days.\n" });
  assert.doesNotMatch(project.read(GRAPH), /README/);
  const [{ id }] = await contradictions(project);
  await project.result("--prefer", `${id}=code`);
  project.write({ "README.md": "# Shop\n\nWelcome. The refund window is 14 days.\n" });
  assert.equal(await project.gate("--fix"), 0);
});

Deno.test("gaps name what no document speaks of, by domain", async () => {
  using project = new Project({ ...SHOP, ...policy("The refund window is 30 days.") });
  const { gaps, findings } = await project.result();
  const { extracted, documented, undocumented } = gaps.find(({ domain }) => domain === "payments");
  assert.deepEqual(
    [findings, extracted, documented, undocumented],
    [[], 2, 1, ["business_term:payments:max-refund-cents"]],
  );
  const text = project.read(".harness/knowledge/gaps.md");
  assert.match(text, /## payments\n\n- `MAX_REFUND_CENTS` in `src\/payments\/refunds.ts:2`\n/);
  assert.doesNotMatch(text, /REFUND_WINDOW_DAYS/);
  const { stdout } = await project.run(["--coverage"]);
  assert.match(stdout, /payments {2}51 \(C\), 1 of 2 documented\n {4}MAX_REFUND_CENTS/);
});
