import assert from "node:assert/strict";
import { findRouteChanges } from "../../../../skills/knowledge-pipeline/detect/changes/routes.ts";
import { changeOf } from "../../../support/memory_tree.ts";

const FILLER = "total += count(req);".repeat(30);
const LIBRARY = {
  "paths.js": `exports.ROOT = "/api";`,
  "checks.js": `exports.requireLogin = (req, res, next) => req.user ? next() : res.sendStatus(401);
    exports.requireAdmin = (req, res, next) => req.user ? next() : res.sendStatus(401);`,
  "app.js": `const app = require("express")(), { requireAdmin } = require("./checks");
    app.use(require("./paths").ROOT, require("./loans"));
    app.use("/admin", requireAdmin, require("./admin"));`,
  "loans.js": `const router = require("express").Router(), { requireLogin } = require("./checks");
    router.get("/loans/:id", require("./show"));
    router.delete("/loans/:id", requireLogin, close);
    module.exports = router;`,
  "show.js": `module.exports = function (req, res) { ${FILLER} res.json(14); };`,
  "admin.js": `const router = module.exports = require("express").Router();
    for (const name of ["a", "b", "c", "d", "e"]) router.get("/" + name, list);`,
  "fees.js": "exports.LATE_FEE = 5;",
};

function edited(edits, files = LIBRARY) {
  const after = { ...files };
  for (const [path, from, to] of edits) {
    assert.ok(after[path].includes(from), `${path} has no ${from}`);
    after[path] = after[path].replaceAll(from, to);
  }
  return after;
}

async function summariesAfter(...edits) {
  const changes = await findRouteChanges(changeOf(LIBRARY, edited(edits)));
  return changes.map(({ breaking, summary }) => (breaking ? "! " : "") + summary);
}

Deno.test("A guard that is taken off is breaking, and is placed where it stood", async () => {
  const after = edited([["loans.js", "requireLogin, close", "close"]]);
  const [{ weight: _, ...change }, ...others] = await findRouteChanges(changeOf(LIBRARY, after));
  assert.deepEqual([change, others], [{
    level: "rule",
    kind: "guard",
    name: "DELETE /api/loans/:id",
    path: "loans.js",
    line: 3,
    before: "requireLogin",
    after: null,
    breaking: true,
    summary: "`DELETE /api/loans/:id` no longer requires `requireLogin`.",
  }, []]);
});

Deno.test("One edit to a mount is one change", async () => {
  assert.deepEqual(await summariesAfter(["app.js", "requireAdmin, ", ""]), [
    "! `GET /admin/a` and 4 other routes no longer require `requireAdmin`.",
  ]);
  assert.deepEqual(await summariesAfter(["paths.js", "/api", "/v2"]), [
    "! `GET /api/loans/:id` and `DELETE /api/loans/:id` moved from `/api` to `/v2`.",
  ]);
});

Deno.test("A new route is a rule, and one that is gone or moved is breaking", async () => {
  assert.deepEqual(await summariesAfter(["admin.js", '"e"]', '"e", "f"]']), [
    "`GET /admin/f` is new, and requires `requireAdmin`.",
  ]);
  assert.deepEqual(await summariesAfter(["admin.js", ', "e"]', "]"]), [
    "! `GET /admin/e` is gone.",
  ]);
  assert.deepEqual(await summariesAfter(["loans.js", 'get("/loans', 'get("/loan']), [
    "! `GET /api/loans/:id` is now `GET /api/loan/:id`.",
  ]);
});

Deno.test("One guard in the place of another shows, even if their code is alike", async () => {
  assert.deepEqual(await summariesAfter(["loans.js", "requireLogin", "requireAdmin"]), [
    "! `DELETE /api/loans/:id` no longer requires `requireLogin`, and now requires `requireAdmin`.",
  ]);
});

Deno.test("Renaming or moving a guard, a handler or a parameter is silent", async () => {
  const renames = ["checks.js", "loans.js"].map((path) => [path, "requireLogin", "ensureUser"]);
  assert.deepEqual(await summariesAfter(...renames, ["loans.js", ":id", ":loanId"]), []);
  const { "checks.js": checks, "loans.js": loans, ...rest } = edited([
    ["app.js", "./checks", "./auth"],
    ["app.js", "./loans", "./lending"],
    ["loans.js", "./checks", "./auth"],
  ]);
  const moved = { ...rest, "auth.js": checks, "lending.js": loans };
  assert.deepEqual(await findRouteChanges(changeOf(LIBRARY, moved)), []);
});

Deno.test("A file that no longer parses is reported, and takes no route with it", async () => {
  const unreadable = [];
  const after = edited([["loans.js", "router.get(", "router.get(((("]]);
  const context = { unreadable: ({ path }) => unreadable.push(path) };
  assert.deepEqual(await findRouteChanges(changeOf(LIBRARY, after), context), []);
  assert.deepEqual(unreadable, ["loans.js"]);
});

Deno.test("An edit inside a handler reads no other file", async () => {
  const change = changeOf(LIBRARY, edited([["show.js", "14", "30"]]));
  const read = new Set();
  const watched = (tree) => ({ ...tree, read: (path) => (read.add(path), tree.read(path)) });
  await findRouteChanges({
    ...change,
    before: watched(change.before),
    after: watched(change.after),
  });
  assert.deepEqual([...read], ["show.js"]);
});

Deno.test("A decorator in a file that declares no route is followed to its routes", async () => {
  const before = {
    "urls.py":
      `from django.urls import path\nimport views\nurlpatterns = [path("a/", views.close)]\n`,
    "views.py": "@login_required\ndef close(request): ...\n",
  };
  const after = edited([["views.py", "@login_required", "@require_POST"]], before);
  const changes = await findRouteChanges(changeOf(before, after));
  assert.deepEqual(changes.map(({ path, summary }) => [path, summary]), [
    ["views.py", "`ANY /a/` is now `POST /a/`."],
    ["views.py", "`POST /a/` no longer requires `login_required`."],
  ]);
});

Deno.test("A change shows in a file that only has its router or builder from another", async () => {
  const before = {
    "trpc.ts": `import { initTRPC } from "@trpc/server"; import express from "express";
    export const t = initTRPC.create(), paid = t.procedure.use(requirePlan), site = express();`,
    "index.ts": `export { paid, site, t } from "./trpc";`,
    "polls.ts": `import { paid, t } from "./index";
    export const polls = t.router({ book: paid.mutation(book) });`,
    "pages.ts": `import { site } from "./trpc"; const at = "/me"; site.get(at, requireLogin, me);`,
  };
  const summaries = async (edit) =>
    (await findRouteChanges(changeOf(before, edited([edit], before)))).map((it) => it.summary);
  assert.deepEqual(await summaries(["polls.ts", "paid.mutation", "t.procedure.mutation"]), [
    "`MUTATION book` no longer requires `requirePlan`.",
  ]);
  assert.deepEqual(await summaries(["pages.ts", "/me", "/you"]), ["`GET /me` is now `GET /you`."]);
});

Deno.test("A Rails controller and Symfony's YAML are watched, though no code names them", async () => {
  const files = {
    "config/routes.rb": "Rails.application.routes.draw { resources :posts, only: :destroy }",
    "app/controllers/posts_controller.rb":
      "class PostsController\n  before_action :require_login\nend",
    "src/Kernel.php": "<?php class Kernel {}",
    "config/routes.yaml": "export: { path: /export, methods: GET }",
  };
  const said = async (...edit) =>
    (await findRouteChanges(changeOf(files, edited([edit], files)))).map((it) => it.summary);
  assert.deepEqual(
    await said("app/controllers/posts_controller.rb", "login", "login, only: :show"),
    ["`DELETE /posts/:id` no longer requires `require_login`."],
  );
  assert.deepEqual(await said("config/routes.yaml", "export:", "#"), ["`GET /export` is gone."]);
  assert.deepEqual(await said("config/routes.yaml", "}", ""), []);
});
