import assert from "node:assert/strict";
import { findChanges } from "../../../skills/knowledge-pipeline/detect/changes/find.ts";
import { changeOf } from "../../support/memory_tree.ts";

function project(routes: string[], listed: string[]) {
  const paths = listed.map((path) => [path, { get: { responses: { 200: { description: "" } } } }]);
  return {
    "server.js": `const app = require("express")();\n${
      routes.map((path) => `app.get("${path}", (req, res) => res.end("${path}"));\n`).join("")
    }`,
    "openapi.json": JSON.stringify({ openapi: "3.0.0", paths: Object.fromEntries(paths) }),
  };
}

Deno.test("a route that joins both the code and its contract is told once", async () => {
  const few = project(["/api/loans"], ["/loans"]);
  const many = project(["/api/loans", "/api/loans/:id"], ["/loans", "/loans/{id}", "/fines"]);
  const told = async (before, after) =>
    (await findChanges(changeOf(before, after), { unreadable: assert.fail })).map((it) =>
      it.summary
    );
  assert.deepEqual(await told(few, many), [
    "`GET /api/loans/:id` is new.",
    "`GET /fines` is new.",
  ]);
  assert.deepEqual(await told(many, few), [
    "`GET /api/loans/:id` is gone.",
    "`GET /fines` is no longer offered.",
  ]);
});
