import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { policy, Project, SHOP } from "./support.ts";

function shop() {
  const project = new Project(SHOP);
  project.commit();
  project.git("checkout", "--quiet", "-b", "feature");
  return project;
}

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`--since needs no graph, no git and no write, under the ${launcher} launcher`, async () => {
    using project = shop();
    project.git("worktree", "add", "--quiet", "--detach", "linked");
    project.edit("linked/src/payments/refunds.ts", "30", "14");
    const before = project.snapshot();
    const args = ["knowledge-pipeline", "src", "--since", "main", "--no-write", "--json"];
    const { code, json } = await lorekit(args, { cwd: project.path("linked"), launcher });
    assert.equal(code, 0);
    assert.deepEqual(
      json.changes.map(({ level, kind, name, path, line }) => [level, kind, name, path, line]),
      [["rule", "constant", "REFUND_WINDOW_DAYS", "payments/refunds.ts", 1]],
    );
    assert.deepEqual(project.snapshot(), before);
  });
}

Deno.test("the exit code is 0 unless a gate is named, and 2 for an unknown ref", async () => {
  using project = shop();
  const codes = async () => {
    const runs = [[], ["--fail-on=rule"], ["--fail-on=breaking"]];
    const results = [];
    for (const gate of runs) results.push((await project.run(["--since=main", ...gate])).code);
    return results;
  };
  assert.deepEqual(await codes(), [0, 0, 0]);
  project.edit("src/accounts/schema.ts", "min(12)", "min(8)");
  assert.deepEqual(await codes(), [0, 1, 0]);
  project.edit("src/accounts/schema.ts", "min(8)", "min(16)");
  assert.deepEqual(await codes(), [0, 1, 1]);
  assert.equal((await project.run(["--since=nowhere"])).code, 2);
});

Deno.test("the gate reports only the new facts that the change adds", async () => {
  using project = new Project(SHOP);
  await project.run(["--fix"]);
  project.write({ "src/plans.ts": "export const MAX_SEATS = 5;\n", "a.mmd": "graph TD\nA --> B" });
  project.commit();
  assert.equal((await project.run(["--since=HEAD", "--fail-on=new"])).code, 0);

  project.edit("src/plans.ts", "\n", "\nexport const MAX_GUESTS = 2;\n");
  for (const write of [false, true, true]) {
    const { findings } = await runKnowledgePipeline(project.root, { since: "HEAD", write });
    assert.deepEqual(findings.map(({ name }) => name), ["MAX_GUESTS"]);
  }
  assert.equal((await project.run(["--since=HEAD", "--fail-on=new"])).code, 1);
  assert.ok((await project.findings()).includes("new MAX_SEATS src/plans.ts"));
});

Deno.test("a changed file that cannot be read, or is in another language, is never silence", async () => {
  using project = shop();
  project.write({
    "src/payments/refunds.ts": "export const REFUND_WINDOW_DAYS = (((;\n",
    "app/Plans.kt": "const val MAX_SEATS = 5\n",
  });
  const { verdict, changes, unreadable, unread } = await project.result("--since=main");
  assert.deepEqual([verdict, changes, unread], ["warn", [], [{ language: "Kotlin", files: 1 }]]);
  assert.deepEqual(unreadable.map(({ path }) => path), ["src/payments/refunds.ts"]);
  assert.match((await project.run(["--since=main"])).stdout, /Not read: 1 Kotlin file\./);
});

Deno.test("what the configuration excludes is no change", async () => {
  using project = shop();
  project.write({ "harness.config.json": '{"knowledge":{"extractionExclude":["src/payments"]}}' });
  project.edit("src/payments/refunds.ts", "30", "14");
  assert.deepEqual((await project.result("--since=main")).changes, []);
});

Deno.test("a contradiction fails only the change that touches one of its sides", async () => {
  using project = new Project({ ...SHOP, ...policy("The refund window is 14 days.") });
  await project.run(["--fix"]);
  project.commit();
  const quiet = await project.run(["--since=HEAD", "--fail-on=drift"]);
  assert.deepEqual([quiet.code, await project.gate()], [0, 1]);
  assert.match(quiet.stdout, /^Nothing has changed.* Not shown: contradicting facts \(1\).*\n$/);
  project.edit("src/payments/refunds.ts", "\n", "\n\n");
  assert.equal(await project.gate("--since=HEAD"), 1);
});
