import assert from "node:assert/strict";
import { exec, repoPath } from "../../support/run.ts";

Deno.test("opening a project and querying it loads no npm package", async () => {
  for (const entry of ["store.ts", "search/query.ts", "search/about.ts"]) {
    const args = ["info", "--json", `skills/knowl/${entry}`];
    const { roots, modules } = (await exec(Deno.execPath(), args, { cwd: repoPath(".") })).json;
    const loaded = new Set<string>(roots);
    for (const specifier of loaded) {
      const { dependencies = [] } = modules.find((each) => each.specifier === specifier) ?? {};
      for (const { code, isDynamic } of dependencies) {
        if (code && !isDynamic) loaded.add(code.specifier);
      }
    }
    assert.ok(loaded.has("node:sqlite") || entry !== "store.ts");
    assert.deepEqual([...loaded].filter((specifier) => specifier.startsWith("npm:")), []);
  }
});
