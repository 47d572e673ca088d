import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { TempProject } from "../support/project.ts";
import { exec, lorekitArgs, repoPath } from "../support/run.ts";

Deno.test("the binary's entry runs all five skills", async () => {
  const smokeTest = ["run", "-A", "scripts/smoke_test.ts", Deno.execPath()];
  const { code, stdout, stderr } = await exec(
    Deno.execPath(),
    [...smokeTest, ...lorekitArgs([], "worker")],
    { cwd: repoPath(".") },
  );
  assert.equal(code, 0, stdout + stderr);
});

// With Deno itself standing in for its small runtime, the result is no working lorekit, but the
// build resolves and embeds the same files.
Deno.test("the build embeds the workers and the grammars, and no test dependency", async () => {
  using folder = new TempProject();
  const args = ["task", "compile", "--no-check", "--output", folder.path("lorekit")];
  const { code, stderr } = await exec(Deno.execPath(), args, {
    cwd: repoPath("."),
    env: { DENORT_BIN: Deno.execPath() },
  });
  assert.equal(code, 0, stderr);
  const binary = Buffer.from(Deno.readFileSync(folder.path("lorekit")).buffer);
  for (const name of ["converge.ts", "summarise_worker.ts", "tree-sitter-rust.wasm"]) {
    assert.ok(binary.includes(`"${name}"`), `${name} is not embedded`);
  }
  assert.doesNotMatch(stderr, /fast-check|emulate/);
});
