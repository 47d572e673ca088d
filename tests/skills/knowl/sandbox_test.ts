import assert from "node:assert/strict";
import { TempProject } from "../../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { ids, KnowlProject, PAY, storeArgs } from "./project.ts";

Deno.test("knowl reads the project, writes .knowl and runs nothing", async () => {
  using project = await KnowlProject.create();
  await assertSandbox(["knowl", ...storeArgs("T")], {
    cwd: project.path("src"),
    allowed: [["read", project.path("src/pay.ts")], ["write", project.path(".knowl/x")]],
    refused: [["write", project.path("src/pay.ts")], ["run", "git"], ["env", "HOME"]],
  });
});

Deno.test("a dry run may run git and write nothing", async () => {
  using project = await KnowlProject.create();
  await assertSandbox(["knowl", "pr", "--since", "main", "--dry-run"], {
    cwd: project.root,
    allowed: [["read", project.path("src/pay.ts")], ["run", "git"]],
    refused: [["write", project.path(".knowl/x")], ["write", project.path(".knowl/vault.db")]],
  });
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`the main job works in the sandbox of the ${launcher} launcher`, async () => {
    // Enough files for parsing workers, in a project below its repository's top.
    const many = Array.from(
      { length: 130 },
      (_, at) => [`a, b/src/f${at}.ts`, `export const n = ${at};`],
    );
    using repository = new KnowlProject({
      ".gitignore": "*.log\n",
      "a, b/package.json": "{}",
      "a, b/src/pay.ts": PAY,
      "a, b/src/debug.log": "",
      ...Object.fromEntries(many),
    });
    using outside = new TempProject();
    repository.commit();
    const knowl = (...args: string[]) =>
      lorekit(["knowl", ...args, "--json"], { cwd: repository.path("a, b/src"), launcher });
    assert.equal((await knowl("init")).json.root, repository.path("a, b"));
    const { id } = (await knowl(...storeArgs("T"), "--evidence", "pay.ts#fee", "--path", ".")).json;
    repository.branch();
    repository.edit("a, b/src/pay.ts", "0.02", "0.03");
    const checked = await knowl("pr", "--since", "main", "--dry-run", "--check");
    assert.deepEqual([checked.code, ids(checked.json.candidates)], [1, [id]]);
    assert.equal((await knowl("export", outside.path("out.jsonl"))).json.atoms, 1);
    assert.equal((await knowl("import", outside.path("out.jsonl"))).json.unchanged, 1);
  });
}
