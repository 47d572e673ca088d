import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");

async function remarksOn(code) {
  using project = new TempProject({
    "app.js": `const express = require("express"), app = express();\n${code}`,
  });
  return (await runKnowledgePipeline(project.root, { write: false })).remarks.join("\n");
}

const walk = (levels) => `
  function add(router, node) {
    router.get(node.path, show);
    for (const child of node.children) add(router, child);
  }
  add(app, ${lines(levels, (n) => `{ path: "/level${n}", children: [`)}${"]}".repeat(levels)});`;

const OVER_A_LIMIT = {
  "chained or nested too deeply": `add0(app);
    ${lines(900, (n) => `function add${n}(to) { add${n + 1}(to); }`)}`,
  "more than 64 prefixes": `const r = express.Router(); r.get("/x", show);
    ${lines(65, (n) => `app.use("/p${n}", r);`)}`,
  "only 4 levels down": walk(5),
  "cut at 10000 items": `const l0 = ["/a"];
    ${lines(14, (n) => `const l${n + 1} = [...l${n}, ...l${n}];`)}`,
  "after 2000000 steps": `const l0 = ["/a"];
    ${lines(11, (n) => `const l${n + 1} = [...l${n}, ...l${n}];`)}
    for (const a of l11) for (const b of l11) b;`,
};

for (const [reason, code] of Object.entries(OVER_A_LIMIT)) {
  Deno.test(`reaching a limit gives a remark: ${reason}`, async () => {
    assert.match(
      await remarksOn(code),
      new RegExp(`Routes may be missing from app.js: .*${reason}`),
    );
  });
}

Deno.test("a tree of routes that is walked to its end gives no remark", async () => {
  assert.equal(await remarksOn(walk(4)), "");
});
