import assert from "node:assert/strict";
import { dirname } from "node:path";
import { main as permissions } from "../../cli/permissions.ts";
import { packageFolders } from "../../lib/sandbox/own_files.ts";
import { parseYaml } from "../../lib/yaml.ts";
import { TempProject } from "../support/project.ts";
import { capture, exec, repoPath } from "../support/run.ts";
import { testWithProgram } from "../support/tools.ts";

function workflowsIn(folder: string) {
  return [...Deno.readDirSync(repoPath(folder))].map(({ name }) => `${folder}/${name}`);
}

Deno.test("the evidence workflow gives its skill exactly its grant, and its token only reads", async () => {
  const path = "examples/workflows/collect-evidence.yml";
  const workflow = parseYaml(Deno.readTextFileSync(repoPath(path)), { label: path }).value;
  assert.deepEqual([...new Set(Object.values(workflow.permissions))], ["read"]);
  const [job] = Object.values(workflow.jobs);
  assert.ok(job.env.DENO_DIR);
  const step = job.steps.find(({ run }) => run);
  const line = step.run.replace(/ > \S+$/, "").replace('"$PR"', "42");
  const [, skill, args] = /skills\/([\w-]+)\/main\.ts (.*)/.exec(line)!;

  using project = new TempProject();
  project.commit();
  const env = Object.fromEntries(Object.keys(step.env ?? {}).map((name) => [name, "set"]));
  const { stdout } = await capture(
    { cwd: project.root, env: { ...env, DENO_DIR: dirname(packageFolders()[0]) } },
    (io) => permissions([skill, ...args.split(" ")], io),
  );
  assert.equal(line, stdout.trim().replaceAll(repoPath(""), "../lorekit/"));
});

testWithProgram("actionlint", "every workflow passes actionlint", async (actionlint) => {
  const paths = ["examples/workflows", ".github/workflows"].flatMap(workflowsIn);
  const { code, stdout, stderr } = await exec(actionlint, paths, { cwd: repoPath(".") });
  assert.equal(code, 0, stdout + stderr);
});
