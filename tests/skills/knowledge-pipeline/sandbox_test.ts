import assert from "node:assert/strict";
import { LAUNCHER_NAMES, lorekit } from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { GRAPH, Project, SHOP } from "./core/support.ts";

Deno.test("it may read the project, and write only its folder and the named report", async () => {
  using project = new Project({ "app/src/a.ts": "", "other/b.ts": "" });
  await assertSandbox(["knowledge-pipeline", "app", "--fix", "--html", "report.html"], {
    cwd: project.root,
    env: { GITHUB_TOKEN: "secret" },
    allowed: [
      ["read", project.path("app/src/a.ts")],
      ["write", project.path(`app/${GRAPH}`)],
      ["write", project.path("report.html")],
    ],
    refused: [
      ["read", project.path("other/b.ts")],
      ["write", project.path("app/src/a.ts")],
      ["write", project.path("app/.harness/graph/graph.json")],
      ["env", "GITHUB_TOKEN"],
      ["run", "git"],
    ],
  });
});

Deno.test("with --no-write it may write nothing", async () => {
  using project = new Project(SHOP);
  await assertSandbox(["knowledge-pipeline", "--no-write"], {
    cwd: project.root,
    refused: [["write", project.path(GRAPH)]],
  });
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`the ${launcher} launcher records a project with workers, then gates it`, async () => {
    const many = Array.from({ length: 130 }, (_, n) => [`src/gen/m${n}.py`, `LIMIT_${n} = ${n}\n`]);
    using project = new Project({ ...SHOP, ...Object.fromEntries(many) });
    const run = (...args) =>
      lorekit(["knowledge-pipeline", ...args], { cwd: project.root, launcher });
    const fixed = await run("--fix", "--ci", "--json", "--html", "report.html");
    assert.deepEqual([fixed.json.verdict, fixed.json.facts.length], ["pass", 136]);
    assert.match(project.read("report.html"), /REFUND_WINDOW_DAYS/);
    project.edit("src/payments/refunds.ts", "30", "45");
    const gate = await run("--ci", "--drift-check", "--no-write");
    assert.deepEqual([gate.code, gate.stderr], [1, ""]);
  });
}
