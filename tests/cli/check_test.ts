import assert from "node:assert/strict";
import { TempProject } from "../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../support/run.ts";

function plans() {
  const project = new TempProject({
    "src/plans.ts": "export const MAX_SEATS = 5;\n",
    "src/util.ts": "export const add = (a, b) => a + b;\n",
  });
  project.commit();
  return project;
}

Deno.test("with no set-up it compares with the default branch, and a clean change gets one line", async () => {
  using project = plans();
  project.git("checkout", "--quiet", "-b", "feature");
  project.edit("src/util.ts", "(a, b) => a + b", "(x, y) => x + y");
  project.commit();
  const { code, stdout, stderr } = await lorekit(["check"], { cwd: project.path("src") });
  assert.deepEqual([code, stdout, stderr], [
    0,
    "Since main: no rule change and nothing outdated in 1 file.\n",
    "",
  ]);
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`one report joins both skills and writes nothing, under the ${launcher} launcher`, async () => {
    using project = plans();
    const run = (...args) => lorekit(args, { cwd: project.root, launcher });
    await run("knowledge-pipeline", "--fix");
    await run("knowl", "init");
    await run(
      ...["knowl", "store", "--category", "constraint", "--title", "Seats"],
      ...[
        "--content",
        "A plan has at most 5 seats.",
        "--evidence",
        "symbol://src/plans.ts#MAX_SEATS",
      ],
    );
    project.commit();
    project.edit("src/plans.ts", "5", "10");
    const before = [project.snapshot(".harness"), project.snapshot(".knowl")];

    const { code, json } = await run("check", "--json", "--html", "report.html");
    assert.equal(code, 0);
    assert.deepEqual(json.changes.map(({ name }) => name), ["MAX_SEATS"]);
    assert.deepEqual(json.candidates.map(({ title }) => title), ["Seats"]);
    assert.deepEqual(json.findings.map(({ classification }) => classification), [
      "contradicting",
      "drifted",
    ]);
    assert.deepEqual(json.outdated.map(({ corrected }) => corrected), [
      "A plan has at most 10 seats.",
    ]);
    assert.match(project.read("report.html"), /<a href="\.\/src\/plans.ts#L1">[^]*Seats/);
    assert.equal((await run("check", "--fail-on", "likely")).code, 1);
    assert.deepEqual([project.snapshot(".harness"), project.snapshot(".knowl")], before);
  });
}

Deno.test("what keeps it from running is said once, with exit code 2", async () => {
  using project = plans();
  using bare = new TempProject();
  const unknown = await lorekit(["check", "--since", "nowhere"], { cwd: project.root });
  assert.deepEqual([unknown.code, unknown.stdout], [2, ""]);
  assert.match(unknown.stderr, /^lorekit: Cannot compare with "nowhere"[^\n]*\n$/);
  assert.match((await lorekit(["check"], { cwd: bare.root })).stderr, /in no git repository/);
  project.git("branch", "--move", "unusual");
  assert.match((await lorekit(["check"], { cwd: project.root })).stderr, /name it with --since/);
});
