import assert from "node:assert/strict";
import { exec, repoPath } from "../../../support/run.ts";
import { TempProject } from "../../../support/project.ts";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { GRAPH, Project, recorded, SHOP } from "./support.ts";

const CACHE = ".harness/knowledge/cache";
const REFUNDS = "src/payments/refunds.ts";
const DRIFT = [`drifted REFUND_WINDOW_DAYS ${REFUNDS}`];

async function filesParsed(project) {
  let count = 0;
  await runKnowledgePipeline(project.root, { onProgress: () => count++ });
  return count;
}

Deno.test("a rerun parses only what has changed, and gives what a cold run gives", async () => {
  using project = await recorded();
  assert.equal(await filesParsed(project), 0);
  project.edit("src/app.ts", "/api/orders", "/v2/orders");
  assert.equal(await filesParsed(project), 1);
  const warm = await project.result();
  project.remove(CACHE);
  assert.deepEqual(warm, await project.result());
  assert.equal(warm.findings.length, 4);
});

Deno.test("an edit of the same size, with its time set back, is seen", async () => {
  using project = await recorded();
  const time = new Date("2020-01-01");
  for (const [from, to, expected] of [["30", "31", DRIFT], ["31", "30", []], ["30", "32", DRIFT]]) {
    project.edit(REFUNDS, from, to);
    Deno.utimeSync(project.path(REFUNDS), time, time);
    assert.deepEqual(await project.findings(), expected);
  }
});

Deno.test("a change to an ignore file, the configuration or the graph is seen", async () => {
  using project = await recorded();
  const stale = ["stale signUp.password src/accounts/schema.ts"];
  const changes = {
    "src/.gitignore": "accounts/\n",
    "harness.config.json": '{"knowledge": {"extractionExclude": ["src/accounts"]}}',
  };
  for (const [path, text] of Object.entries(changes)) {
    project.write({ [path]: text });
    assert.deepEqual(await project.findings(), stale);
    project.remove(path);
    assert.deepEqual(await project.findings(), []);
  }
  project.edit(GRAPH, "30", "31");
  assert.deepEqual(await project.findings(), DRIFT);
});

Deno.test("a change to a file that tsconfig.json extends is seen, even an ignored one", async () => {
  using project = await recorded({
    ...SHOP,
    "src/app.ts": SHOP["src/app.ts"].replace("./orders", "@/orders"),
    "tsconfig.json": '{"extends": "./aliases.json"}',
    "aliases.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
    ".gitignore": "aliases.json\n",
  });
  assert.match(project.read(GRAPH), /GET \/api\/orders\/:id/);
  project.edit("aliases.json", "./src", "./lib");
  assert.equal(await project.gate(), 1);
});

Deno.test("a damaged or altered cache is ignored", async () => {
  using project = await recorded();
  project.edit(REFUNDS, "30", "45");
  const damages = [(text) => text.slice(0, -40), (text) => text.replaceAll("45", "30"), () => ""];
  for (const damage of damages) {
    assert.deepEqual(await project.findings(), DRIFT);
    for (const path of Object.keys(project.snapshot(CACHE))) {
      project.write({ [path]: damage(project.read(path)) });
    }
  }
  assert.deepEqual(await project.findings(), DRIFT);
});

Deno.test("a cache that came with the checkout is not believed", async () => {
  using original = await recorded();
  using clone = new Project(original.snapshot());
  clone.edit(REFUNDS, "30", "45");
  for (const path of Object.keys(SHOP)) {
    const { atime, mtime } = Deno.statSync(original.path(path));
    Deno.utimeSync(clone.path(path), atime, mtime);
  }
  assert.deepEqual(await clone.findings(), DRIFT);
});

Deno.test("a rerun brings back a derived file that was deleted", async () => {
  using project = await recorded();
  project.remove(".harness/knowledge/gaps.md");
  await project.result();
  assert.match(project.read(".harness/knowledge/gaps.md"), /REFUND_WINDOW_DAYS/);
});

Deno.test("an edit to lorekit's own code makes its caches void", async () => {
  using project = new Project({ [REFUNDS]: SHOP[REFUNDS] });
  using copy = new TempProject();
  const parts = ["lib", "skills", "deno.json", "deno.lock"].map(repoPath);
  await exec("cp", ["-r", ...parts, copy.root], { cwd: copy.root });
  const skill = "skills/knowledge-pipeline";
  const factCount = async () => {
    const args = ["run", "-A", `${skill}/main.ts`, project.root, "--json"];
    return (await exec(Deno.execPath(), args, { cwd: copy.root })).json.facts.length;
  };
  assert.equal(await factCount(), 2);
  copy.write({ [`${skill}/extract/code/scan.ts`]: "export const scanFile = () => ({});\n" });
  assert.equal(await factCount(), 0);
});
