/** The ways in which a router or a prefix travels, whatever the framework. */
import { testRoutes } from "./support.ts";

testRoutes(
  "JavaScript: aliases, namespaces, destructuring and tables of modules",
  {
    "tsconfig.json": `{ "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["src/*"] } } }`,
    "src/main.ts": `import express = require("express");
    import * as features from "@/features";
    import all from "@/bundle";
    import { Names, BASE, versioned } from "@/shared/names";
    import make from "./make";
    const web = express();
    const { users } = features;
    web.use(BASE, users);
    web.use(\`/\${Names.Shop}\`, all.shop);
    Object.entries({ "/one": make("a"), "/two": make("b") }).forEach(([at, r]) => web.use(at, r));
    (async () => { const { late } = await import("./late"); web.use(versioned("/late"), late); })();`,
    "src/shared/names.ts": `const VERSION = 2;
    export const BASE = \`/api/v\${VERSION}\`;
    export namespace Names { export const Shop = "shop"; }
    export function versioned(path: string) { return BASE + path; }`,
    "src/features/index.ts": `import { users } from "./u"; export { users };`,
    "src/features/u.ts":
      `import { Router } from "express"; export const users = Router(); users.get("/users", h);`,
    "src/bundle.ts": `import shop from "./s"; export default { shop };`,
    "src/s.ts":
      `import { Router } from "express"; const s = Router(); s.get("/s", h); export default s;`,
    "src/make.ts": `import { Router } from "express";
    export default (name: string) => Router().get(\`/\${name}\`, h);`,
    "src/late.ts": `import { Router } from "express"; export const late = Router().post("/", h);`,
  },
  `GET /api/v2/users
  GET /shop/s
  GET /one/a
  GET /two/b
  POST /api/v2/late`,
);

testRoutes(
  "JavaScript: getters, static factories, late assignment and plain parameter names",
  {
    "main.js": `const express = require("express");
    const { Shop } = require("./shop"), Till = require("./till"), add = require("./add");
    let site;
    function start() {
      site = express();
      try { var inner = express.Router(); } catch {}
      site.use("/shop", new Shop().router).use("/till", Till.build()).use("/inner", inner);
      add(inner);
    }`,
    "shop.js": `const { Router } = require("express");
    class Shop {
      #r = Router();
      constructor() { this.#r.get("/a", h); }
      get router() { return this.#r; }
    }
    module.exports = { Shop };`,
    "till.js": `module.exports = class Till {
      static build() { const r = require("express").Router(); r.get("/b", h); return r; }
    };`,
    "add.js": `const paths = require("./names"), handlers = require("./handlers");
    module.exports = function (r) { r.post(paths.create, handlers.create); };`,
    "names.js": `module.exports = Object.freeze({ create: "/create" });`,
  },
  `GET /shop/a
  GET /till/b
  POST /inner/create`,
);

testRoutes(
  "Python: module paths, classes that own a router, and routers as arguments",
  {
    "src/app/__init__.py": "",
    "src/app/main.py": `
import app.api.users
import app.api.items as items
from app.names import Prefix, ROOT
from app.extra import attach
from fastapi import FastAPI

class Service:
    def __init__(self):
        self.web = FastAPI()
        self._wire()
    def _wire(self):
        self.web.include_router(app.api.users.Users().router, prefix=ROOT + Prefix.USERS.value)
        for at, each in {"/i": items.build("x")}.items():
            self.web.include_router(router=each, prefix=at)
        attach(self.web, base="/extra")
`,
    "src/app/names.py":
      `import os\nROOT = os.getenv("ROOT", "/api")\nclass Prefix(str, Enum):\n    USERS = "/users"\n`,
    "src/app/extra.py":
      `def attach(target, *, base):\n    @target.get(base + "/e")\n    def e(): ...\n`,
    "src/app/api/__init__.py": "",
    "src/app/api/users.py": `
from fastapi import APIRouter
class Users:
    def __init__(self):
        self.router = APIRouter()
        self.router.add_api_route("/me", self.me)
`,
    "src/app/api/items.py": `
from fastapi import APIRouter
def build(name):
    made = APIRouter(prefix="/%s" % name)
    @made.put("/{id}")
    def save(): ...
    return made
`,
  },
  `GET /api/users/me
  PUT /i/x/{id}
  GET /extra/e`,
);

testRoutes(
  "Go: package variables, fields, options, lists of functions and default settings",
  {
    "go.mod": "module shop\n",
    "main.go": `package main
import (
	"flag"
	"github.com/gin-gonic/gin"
	"shop/web"
)
var engine *gin.Engine
func main() {
	engine = gin.New()
	base := flag.String("base", "/api", "the prefix")
	site := web.Site{Group: engine.Group(*base)}
	site.Build()
	for _, add := range []func(*gin.RouterGroup){web.A, web.B} {
		add(engine.Group("/list"))
	}
	web.With(web.Options{Under: engine.Group("/options")})
}`,
    "web/types.go": `package web
import "github.com/gin-gonic/gin"
type Site struct { Group *gin.RouterGroup; books *Books }
type Options struct { Under *gin.RouterGroup }
type Books struct{}`,
    "web/build.go": `package web
func (s *Site) Build() {
	s.books.add(s.Group)
}
func With(o Options) { o.Under.GET("/o", h) }`,
    "web/parts.go": `package web
import g "github.com/gin-gonic/gin"
func A(r *g.RouterGroup) { r.GET("/a", h) }
func B(r *g.RouterGroup) { r.GET("/b", h) }
func (b *Books) add(r *g.RouterGroup) { r.GET("/books", h) }`,
  },
  `GET /api/books
  GET /list/a
  GET /list/b
  GET /options/o`,
);

testRoutes(
  "Rust: inline modules, routers as arguments, and loops",
  {
    "Cargo.toml": `[package]\nname = "shop"\n`,
    "src/main.rs": `use axum::{routing::get, Router};
    mod api {
      use super::*;
      pub mod v1 {
        use super::*;
        pub fn attach(to: Router) -> Router { to.route("/v", get(super::super::show)) }
      }
      pub fn all() -> Router { v1::attach(super::base()) }
    }
    fn base() -> Router { Router::new().route("/base", get(show)) }
    fn make(state: State) -> anyhow::Result<Router> {
      let mut app = Router::new();
      for at in ["/a", "/b"] { app = app.nest(at, api::all()); }
      Ok(app.with_state(state))
    }
    fn main() { let whole = Router::new().nest("/root", make(state)?); }`,
  },
  `GET /root/a/base
  GET /root/a/v
  GET /root/b/base
  GET /root/b/v`,
);

testRoutes(
  "Two applications in one repository keep their own prefixes",
  {
    "apps/a/src/main.ts": `import { NestFactory } from "@nestjs/core";
    NestFactory.create(A).then((app) => app.setGlobalPrefix("a"));`,
    "apps/a/src/x.ts": `import { Controller, Get } from "@nestjs/common";
    @Controller("x") export class X { @Get() all() {} }`,
    "apps/b/src/main.ts": `import { NestFactory } from "@nestjs/core"; NestFactory.create(B);`,
    "apps/b/src/y.ts": `import { Controller, Get } from "@nestjs/common";
    @Controller("y") export class Y { @Get() all() {} }`,
    "apps/web/src/api.ts": `import ky from "ky"; import { server } from "./connection";
    import router from "./navigation";
    export const load = (options) => server.get("/users", options);
    export const save = (user) => server.post("/users", user);
    router.get("/home", params);`,
  },
  `GET /a/x
  GET /y`,
);

const NAMES = Array.from({ length: 12 }, (_, index) => `r${index}`);

testRoutes("A helper is followed however often it is called, and a tree of routes to its leaves", {
  "app.js": `const app = require("express")(), routes = [];
    function later(path) { routes.push(path); }
    ${NAMES.map((name) => `later("/${name}");`).join("\n")}
    routes.forEach((path) => app.get(path, h));
    function walk(routeTree, base) {
      for (const node of routeTree) {
        app.put(base + node.path, h);
        walk(node.children, base + node.path);
      }
    }
    walk([{ path: "/a", children: [{ path: "/b", children: [] }] }], "");`,
}, ["PUT /a", "PUT /a/b", ...NAMES.map((name) => `GET /${name}`)].join("\n"));

testRoutes("Go: a struct has a router's methods only if it embeds the router", {
  "go.mod": "module shop\n",
  "main.go": `package main
import "github.com/go-chi/chi/v5"
type Base struct { routes chi.Router }
type Store struct { *Base }
func (s *Store) Delete(ctx Context, id string) { s.db.Remove(id) }
func main() {
	root := chi.NewRouter()
	s := &Store{Base: &Base{routes: chi.NewRouter()}}
	root.Mount("/store", s.routes)
	s.Base.routes.Get("/x", h)
	s.Delete(ctx, "old")
}`,
}, "GET /store/x");

testRoutes(
  "Hono: a path that is not known is marked, not taken from the route before",
  {
    "app.ts": `import { Hono } from "hono"; import { somewhere } from "./generated";
    new Hono().get("/a", h).post(somewhere, h);`,
  },
  `GET /a
  POST <unresolved>`,
);

testRoutes(
  "Entry points that share a set-up function each keep what they add to it",
  {
    "setup.js": `const express = require("express");
    module.exports = (app, root) => {
      const api = express.Router();
      app.use(root, api.get("/shared", h));
      return api;
    };`,
    "main.js": `const express = require("express"), setup = require("./setup");
    exports.serve = () => { setup(express(), "/api").get("/serve", h); };
    exports.seed = () => { setup(express(), "/api").get("/seed", h); };
    exports.admin = () => { setup(express(), "/admin"); };`,
    "nest/setup.ts": `export function setUp(app) { app.setGlobalPrefix("n"); }`,
    ...Object.fromEntries(["a", "b"].map((name) => [
      `nest/${name}/main.ts`,
      `import { NestFactory } from "@nestjs/core"; import { setUp } from "../setup";
      import { Controller, Get } from "@nestjs/common";
      @Controller("${name}") class C { @Get() all() {} }
      export async function start() { setUp(await NestFactory.create(M)); }`,
    ])),
  },
  `GET /api/shared
  GET /api/serve
  GET /api/seed
  GET /admin/shared
  GET /n/a
  GET /n/b`,
);

const BUSY = "warmUp(cache, options.size);\n".repeat(30);

testRoutes("A router passes through long functions and files that show no sign of one", {
  "make.js": `const express = require("express");
    exports.makeSite = () => express();
    exports.makeShop = () => express.Router().get("/cart", h);`,
  "shop.js": `const { makeShop } = require("./make");
    exports.prepared = function () { ${BUSY} return makeShop(); };`,
  "attach.js": `const { prepared } = require("./shop");
    const site = require("express")();
    site.use("/shop", prepared());
    exports.attach = (to) => { const at = "/users"; to.get(at, list); };`,
  "start.js": `const { makeSite } = require("./make"), { attach } = require("./attach");
    function start() { ${BUSY} attach(makeSite()); }`,
}, "GET /shop/cart\nGET /users");
