import assert from "node:assert/strict";
import { basename } from "node:path";
import { exec, repoPath } from "../../support/run.ts";

/** In a process of its own, since a grammar is loaded once for each. */
Deno.test("a grammar is read only when a file needs it", async () => {
  const script = `
    import { outlineText } from ${JSON.stringify(repoPath("lib/syntax/outline.ts"))};
    const { readFile } = Deno;
    Deno.readFile = (url) => (console.log(String(url)), readFile(url));
    for (const path of ["a.py", "a.cs", "b.cs", "a.md"]) await outlineText(path, "");`;
  const { stdout } = await exec(Deno.execPath(), [
    "eval",
    "--config",
    repoPath("deno.json"),
    script,
  ], { cwd: repoPath(".") });
  assert.deepEqual(stdout.trim().split("\n").map((url) => basename(url)), [
    "web-tree-sitter.wasm",
    "tree-sitter-python.wasm",
    "tree-sitter-c-sharp.wasm",
  ]);
});
