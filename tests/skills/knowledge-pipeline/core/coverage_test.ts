/** What a run reads, and what it says of the rest. */

import assert from "node:assert/strict";
import { exec, repoPath } from "../../../support/run.ts";
import { GRAPH, Project, recorded, SHOP } from "./support.ts";

const ELIXIR = { "lib/a.ex": "@days 30\n", "lib/b.ex": "", "native/c.c": "", "README.md": "Hi\n" };

Deno.test("source in another language is counted, and a project of nothing else warns", async () => {
  using project = await recorded(ELIXIR);
  const { verdict, unread } = await project.result();
  assert.deepEqual([verdict, unread], ["warn", [
    { language: "Elixir", files: 2 },
    { language: "C", files: 1 },
  ]]);
  project.write({ ...SHOP, ".gitignore": "native/\n" });
  assert.match((await project.run(["--fix"])).stdout, /PASS[^]*Not read: 2 Elixir files\n/);
});

Deno.test("a sparse checkout loses no fact", async () => {
  using project = await recorded();
  project.commit();
  project.git("sparse-checkout", "set", ".harness", "src/orders");
  assert.equal(project.exists("src/payments"), false);
  const { verdict, remediations } = await project.result("--fix");
  assert.deepEqual([verdict, remediations], ["pass", []]);
});

Deno.test("in the sandbox too, a package heeds the ignore files above it", async () => {
  using project = new Project({
    ".gitignore": "*.local.ts\n",
    "apps/.gitignore": "private/\n",
    "apps/shop/a.ts": "export const MAX_ITEMS = 1;",
    "apps/shop/b.local.ts": "export const MAX_HIDDEN = 2;",
    "apps/shop/private/c.ts": "export const MIN_HIDDEN = 3;",
  });
  project.commit();
  const args = ["run", "-A", repoPath("cli/main.ts"), "knowledge-pipeline", "apps/shop", "--fix"];
  await exec(Deno.execPath(), args, { cwd: project.root });
  assert.deepEqual(project.read(`apps/shop/${GRAPH}`).match(/M[A-Z_]{5,}/g), ["MAX_ITEMS"]);
});

Deno.test("a glob that could take hours to match is refused", async () => {
  const knowledge = { extractionExclude: ["*a*a*a*a*a*a*a*b"] };
  using project = new Project({ ...SHOP, "harness.config.json": JSON.stringify({ knowledge }) });
  const { code, stderr } = await project.run();
  assert.equal(code, 2);
  assert.match(stderr, /Cannot use the glob "\*a\*a.*the limit is 4/);
});

Deno.test("a cache that cannot be written costs no verdict", async () => {
  using project = await recorded();
  project.remove(".harness/knowledge/cache");
  project.write({ ".harness/knowledge/cache": "a file in the folder's place" });
  const { verdict, remarks: [remark] } = await project.result();
  assert.equal(verdict, "pass");
  assert.match(remark, /Cannot write .*--no-write/);
});
