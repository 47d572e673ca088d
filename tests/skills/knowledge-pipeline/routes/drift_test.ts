import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { routeFacts, testRoutes } from "./support.ts";

const SHOP = {
  "src/paths.js": `exports.ROOT = "/api";`,
  "src/app.js": `const app = require("express")();
    app.use(require("./paths").ROOT, require("./orders"));`,
  "src/orders.js": `const router = require("express").Router();
    function show(req, res) {}
    router.get("/orders/:id", show);
    module.exports = router;`,
};

async function findingsAfter(change: (project: TempProject) => void) {
  using project = new TempProject(SHOP);
  await runKnowledgePipeline(project.root, { fix: true });
  change(project);
  const { findings, facts } = await runKnowledgePipeline(project.root, { write: false });
  const constants = new Set(facts.filter((f) => f.extractor !== "api-paths").map((f) => f.id));
  return findings.filter(({ id }) => !constants.has(id))
    .map(({ classification, name }) => `${classification} ${name}`).sort();
}

Deno.test("A route is a process, at the line that declares it", async () => {
  const [{ type, source, name, path, line }] = await routeFacts(SHOP);
  assert.deepEqual({ type, source, name, path, line }, {
    type: "business_process",
    source: "code-extractor",
    name: "GET /api/orders/:id",
    path: "src/orders.js",
    line: 3,
  });
});

Deno.test("Renaming, moving and reformatting a handler is no finding", async () => {
  const findings = await findingsAfter((project) =>
    project.write({
      "src/orders.js": `const r = require('express').Router()
        r
          .get(
            \`/orders/:id\`, // one order
            require('./handlers').display,
          )
        module.exports = r`,
    })
  );
  assert.deepEqual(findings, []);
});

Deno.test("A prefix changed in another file is a finding on the route", async () => {
  const findings = await findingsAfter((project) => project.edit("src/paths.js", "/api", "/v2"));
  assert.ok(findings.some((finding) => /^(stale|drifted) GET \/(api|v2)\/orders/.test(finding)));
});

Deno.test("A route does not go stale while a file that gives it a prefix cannot be read", async () => {
  for (const file of ["src/paths.js", "src/app.js"]) {
    const merge = "<<<<<<< ours\n((\n=======\n[[\n>>>>>>> theirs\n";
    const findings = await findingsAfter((project) => project.write({ [file]: merge }));
    assert.deepEqual(findings.filter((finding) => !finding.startsWith("new")), []);
  }
});

testRoutes("Cycles of imports, mounts, calls and classes end", {
  "a.js": `const express = require("express"), b = require("./b");
    const app = express(), r = express.Router();
    class X extends X {} new X().route();
    function again(router) { again(router); again(router); }
    let path = "/x"; for (const _ of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]) path = path + path;
    r.use("/self", r); again(r); app.use("/a", r); app.use("/b", b);
    r.get("/x", h);
    module.exports = app;`,
  "b.js": `module.exports = require("./a").router;`,
}, "GET /a/x");

Deno.test("A long chain of routes is read whole", async () => {
  const chain = Array.from({ length: 300 }, (_, index) => `.get("/r${index}", h)`).join("\n");
  const facts = await routeFacts({ "app.ts": `import { Hono } from "hono";\nnew Hono()${chain};` });
  assert.equal(facts.length, 300);
});
