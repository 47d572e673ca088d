import assert from "node:assert/strict";
import { loadedBy } from "../../support/module_graph.ts";

Deno.test("opening a project and querying it loads no npm package", async () => {
  for (const entry of ["store.ts", "search/query.ts", "search/about.ts"]) {
    const loaded = await loadedBy(`skills/knowl/${entry}`);
    assert.ok(loaded.includes("node:sqlite") || entry !== "store.ts");
    assert.deepEqual(loaded.filter((specifier) => specifier.startsWith("npm:")), []);
  }
});
