import assert from "node:assert/strict";
import * as fc from "fast-check";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";

/** For each language, a head that keeps the file of interest, and statements to shuffle and cut. */
const SOURCES: Record<string, [string, string[]]> = {
  ts: [`import express, { Router } from "express"; import { Hono } from "hono";`, [
    `const a = express(), b = Router();`,
    `a.use("/x", b); b.use([a, b]);`,
    `b.route().get(); a.get("/y", ...b); a[b](); new Hono().on().route().basePath().get(a);`,
    `export { a as default }; export * from "./f1"; export const { x, ...y } = require("./f0");`,
    `@Controller([]) export class C extends C { @Get() x = () => super.x(); constructor(private a) { super() } }`,
  ]],
  py: [
    `from fastapi import *; from django.urls import path, include\nfrom flask import Flask, Blueprint`,
    [
      `a = Flask(); b = Blueprint(); a.register_blueprint(b); b.register_blueprint(a)`,
      `@b.route("/x", methods=a)\ndef f(*a, **k): return f(a)`,
      `urlpatterns = [path(), path("", include("f0")), path("x", include([]))] + [x for x in a]`,
      `class V(V):\n  def __init__(self): super().__init__("{} {0} {x}".format())`,
    ],
  ],
  go: [`package main\nimport ("net/http"; "github.com/go-chi/chi/v5")`, [
    `func main() { r := chi.NewRouter(); r.Mount("/x", r); r.Route(); r.Get("/y", h) }`,
    `func init() { http.Handle(); http.StripPrefix(); x := []T{{1}, {a: 2}}; new() }`,
    `type T struct { *T; chi.Router }\nfunc (t T) Routes() (r T) { t.Get("/z", t.Routes()) }`,
  ]],
  java: [`import jakarta.ws.rs.*;`, [
    `@RestController class A extends A { static final String X = X + "/"; @GetMapping(X) A a() {} }`,
    `@Path("/b") class B { @Path("c") B c() {} @GET void d() {} }`,
    `@RequestMapping({}) @interface Get { }`,
  ]],
  rs: [`use axum::{Router, routing::*}; use actix_web::{web, App, route};`, [
    `fn a() -> Router { Router::new().nest("/a", a()).route("/b", get()).route().merge() }`,
    `#[route("/c")] fn c() { App::new().service(c).configure().route(format!("{}{x}")); }`,
    `mod m { use super::*; pub use self::m as m; const X: &str = X; }`,
  ]],
};

function mangled([head, statements]: [string, string[]]) {
  const piece = fc.tuple(fc.constantFrom(...statements), fc.nat(200), fc.nat(6))
    .map(([text, at, length]) => text.slice(0, at) + text.slice(at + length));
  return fc.array(piece, { minLength: 1, maxLength: 5 }).map((all) => [head, ...all].join("\n"));
}

Deno.test("Broken and circular code never fails the scan, and gives well-formed names", async () => {
  let routes = 0;
  for (const [extension, source] of Object.entries(SOURCES)) {
    const texts = [...await fc.sample(mangled(source), { seed: 7, numRuns: 60 })];
    using project = new TempProject(
      Object.fromEntries(texts.map((text, index) => [`f${index}.${extension}`, text])),
    );
    const result = await runKnowledgePipeline(project.root, { write: false });
    const failures = result.unreadable.filter(({ reason }) => !/pars|syntax/i.test(reason));
    assert.deepEqual(failures, []);
    for (const { name } of result.facts.filter((fact) => fact.extractor === "api-paths")) {
      assert.match(name, /^[A-Z]+ [/<*]/);
      routes++;
    }
  }
  assert.ok(routes > 50, `only ${routes} routes were left to check`);
});
