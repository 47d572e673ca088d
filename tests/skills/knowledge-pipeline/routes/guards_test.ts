import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { testGuards } from "./support.ts";

testGuards(
  "Express: guards of a route, of a path and of a mount, which cover only what follows them",
  {
    "app.js":
      `const express = require("express"), cors = require("cors"), morgan = require("morgan");
    const rateLimit = require("express-rate-limit");
    const { requireLogin, requireRole, gate, stamp } = require("./checks");
    const app = express(), admin = express.Router();
    const slow = rateLimit({ max: 5, message: "Slow down" });
    app.use(cors(), morgan("dev"), express.json(), stamp);
    app.post("/login", slow, login);
    app.use("/admin", requireRole("admin"), admin);
    app.use(requireLogin);
    app.all("/loans/*", gate);
    app.route("/loans/:id").get(show).delete([requireRole("clerk")], catchAsync(async () => {}));
    app.get("/me", me);
    admin.get("/users", list);`,
    "checks.js": `exports.requireLogin = (req, res, next) => next();
    exports.requireRole = (role) => (req, res, next) => next();
    exports.gate = (req, res, next) => { if (!req.member) return res.sendStatus(403); next(); };
    exports.stamp = (req, res, next) => { req.at = Date.now(); next(); };`,
  },
  `POST /login: requires slow = rateLimit({ max: 5 })
  GET /admin/users: requires requireRole("admin")
  GET /loans/:id: requires gate, requireLogin
  DELETE /loans/:id: requires gate, requireLogin, requireRole("clerk")
  GET /me: requires requireLogin`,
);

Deno.test("No key or password of a guard reaches a fact", async () => {
  using project = new TempProject({
    "app.js": `const app = require("express")(), basicAuth = require("express-basic-auth");
    const { expressjwt: jwt } = require("express-jwt");
    const HOOK_SECRET = "lantern";
    app.get("/a", basicAuth({ users: { root: "lantern" } }), h);
    app.get("/b", jwt({ secret: "lantern", signing: { value: "lantern" }, audience: "shop" }), h);
    app.get("/c", requireApiKey("lantern"), requireHeader("x-hook", HOOK_SECRET), h);`,
  });
  const { facts } = await runKnowledgePipeline(project.root, { write: false });
  const guards = facts.filter(({ extractor }) => extractor === "route-guards");
  assert.equal(guards.length, 3);
  assert.match(guards[1].content, /audience: "shop"/);
  assert.doesNotMatch(JSON.stringify(facts), /lantern/);
});

Deno.test("The gate fails when a guard is taken off", async () => {
  using project = new TempProject({
    "app.js": `const app = require("express")(); app.get("/a", requireLogin, show);`,
  });
  await runKnowledgePipeline(project.root, { fix: true });
  project.edit("app.js", "requireLogin, ", "");
  const { verdict, findings } = await runKnowledgePipeline(project.root, { write: false });
  assert.deepEqual([verdict, findings.map(({ name }) => name)], ["fail", ["Guards of GET /a"]]);
});

testGuards(
  "Hono and Fastify: middleware by path, inline checks and hooks",
  {
    "hono.ts": `import { Hono } from "hono"; import { bearerAuth } from "hono/bearer-auth";
    import { logger } from "hono/logger";
    const app = new Hono().basePath("/h");
    app.use(logger());
    app.use("/jobs/*", async (c, next) => bearerAuth({ token })(c, next));
    app.get("/jobs/run", h).get("/up", h);`,
    "fastify.ts": `import Fastify from "fastify";
    const server = Fastify();
    server.get("/open", h);
    server.register(async (inner) => {
      inner.addHook("onRequest", inner.authenticate);
      inner.put("/mine", { preHandler: [checkOwner, isOwner] }, h);
    });`,
  },
  `GET /h/jobs/run: requires bearerAuth
  GET /h/up
  GET /open
  PUT /mine: requires authenticate, checkOwner, isOwner`,
);

testGuards(
  "NestJS: global, class, inherited and method guards, and middleware of a module",
  {
    "app.ts": `import { Controller, Get, Module, UseGuards, SetMetadata } from "@nestjs/common";
    import type { MiddlewareConsumer } from "@nestjs/common";
    import { APP_GUARD } from "@nestjs/core"; import { ApiBearerAuth } from "@nestjs/swagger";
    class Session {} class Tenant {}
    const Public = () => SetMetadata("public", true), Roles = (...roles) => SetMetadata("roles", roles);
    @UseGuards(Tenant) abstract class Base {}
    @ApiBearerAuth() @Controller("cats") class Cats extends Base {
      @Roles("vet") @Get(":id") one() {}
      @Public() @Get() all() {}
    }
    @Module({ controllers: [Cats], providers: [{ provide: APP_GUARD, useClass: Session }] })
    class App { configure(consumer: MiddlewareConsumer) { consumer.apply(verifyOrigin).forRoutes("cats/:id"); } }`,
  },
  `GET /cats/:id: requires Roles("vet"), Session, Tenant, verifyOrigin
  GET /cats: requires Session, Tenant; is marked Public`,
);

testGuards(
  "tRPC procedures and server actions have the guards of their builders",
  {
    "trpc.ts": `import { initTRPC, TRPCError } from "@trpc/server";
    const t = initTRPC.context().create();
    export const { router } = t;
    export const open = t.procedure.use(t.middleware(async ({ next }) => next()));
    export const paid = open.use(async ({ ctx, next }) => {
      if (!ctx.plan) throw new TRPCError({ code: "FORBIDDEN" });
      return next();
    });`,
    "polls.ts": `import { open, paid, router } from "./trpc";
    export const polls = router({ list: open.query(list), votes: { add: paid.input(x).mutation(add) } });`,
    "root.ts": `import { router } from "./trpc"; import { polls } from "./polls";
    export const root = router({ polls });`,
    "client.ts": `import { createSafeActionClient } from "next-safe-action";
    export const adminClient = createSafeActionClient().use(async ({ next }) => next());`,
    "actions.ts": `"use server"; import { adminClient } from "./client";
    export const ban = adminClient.inputSchema(x).action(async () => {});
    export async function vote() {}
    export type Vote = string;`,
  },
  `QUERY polls.list
  MUTATION polls.votes.add: requires paid
  ACTION ban: requires adminClient
  ACTION vote`,
);

testGuards(
  "Next.js: wrappers of handlers, and the middleware file by its matcher",
  {
    "middleware.ts": `export { withAuth as default } from "next-auth/middleware";
    export const config = { matcher: ["/api/admin/:path*"] };`,
    "app/api/admin/users/route.ts": `export function GET() {}`,
    "app/api/keys/route.ts": `export const POST = withPermission("keys", async () => {});`,
  },
  `GET /api/admin/users: requires withAuth
  POST /api/keys: requires withPermission("keys")`,
);

testGuards(
  "FastAPI and Flask: dependencies at every level, and the decorators below a route",
  {
    "fast.py": `
from typing import Annotated
from fastapi import APIRouter, Depends, FastAPI, HTTPException
def get_db(): ...
def member(db = Depends(get_db)):
    if not db: raise HTTPException(401)
Member = Annotated[User, Depends(member)]
def require_staff(user: Member): ...
app, router = FastAPI(), APIRouter()
@router.get("/a")
def a(db = Depends(get_db)): ...
@app.get("/b")
def b(user: Member): ...
app.include_router(router, dependencies=[Depends(require_staff)])
`,
    "site.py": `
from flask import Flask
from flask_login import login_required
web = Flask(__name__)
@web.route("/c")
@login_required
@cache.cached(60)
def c(): ...
@login_required
@web.route("/unguarded")
def d(): ...
`,
  },
  `GET /a: requires member, require_staff
  GET /b: requires member
  GET /c: requires login_required
  GET /unguarded`,
);

testGuards(
  "Django: decorators, wrappers and mixins, and REST permissions that replace the default",
  {
    "settings.py":
      `REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}`,
    "urls.py": `
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.urls import path
from django.views import View
from rest_framework import mixins, permissions, routers, viewsets
from rest_framework.decorators import action
@permission_required("loans.close")
def close(request): ...
class Page(View):
    def get(self, request): ...
class Edit(PermissionRequiredMixin, Page):
    permission_required = "loans.edit"
class Books(mixins.ListModelMixin, viewsets.GenericViewSet):
    @action(detail=False, permission_classes=[permissions.IsAdminUser])
    def stock(self, request): ...
    @stock.mapping.delete
    def clear(self, request): ...
router = routers.SimpleRouter()
router.register("books", Books)
urlpatterns = router.urls + [
    path("close", close), path("page", login_required(Page.as_view())), path("edit", Edit.as_view()),
]
`,
  },
  `ANY /close: requires permission_required("loans.close")
  GET /page: requires login_required
  GET /edit: requires PermissionRequiredMixin("loans.edit")
  GET /books/: requires IsAuthenticated
  GET /books/stock/: requires IsAdminUser
  DELETE /books/stock/: requires IsAdminUser`,
);

testGuards(
  "Spring: annotations, and the first matcher of the security chain",
  {
    "Loans.java": `import org.springframework.web.bind.annotation.*;
    @RestController @RequestMapping("/loans") @Transactional class Loans {
      @GetMapping String all() {}
      @GetMapping("/{id}/terms") String terms() {}
      @DeleteMapping("/{id}") @PreAuthorize("hasRole('CLERK')") void close() {}
    }`,
    "Security.java": `class Security {
      Security() {}
      @Bean SecurityFilterChain chain(HttpSecurity http) {
        return http.authorizeHttpRequests(Security::rules).build();
      }
      static void rules(Registry it) {
        it.requestMatchers("/loans/*/terms").permitAll()
          .requestMatchers(HttpMethod.DELETE, "/loans/**").hasRole("STAFF")
          .anyRequest().authenticated();
      }
    }`,
  },
  `GET /loans: requires authenticated
  GET /loans/{id}/terms: is marked permitAll
  DELETE /loans/{id}: requires PreAuthorize("hasRole('CLERK')"), hasRole("STAFF")`,
);

testGuards(
  "Go: groups, With, and functions that wrap a handler or a whole router",
  {
    "go.mod": "module shop\n",
    "main.go": `package main
import ("net/http"; "github.com/gin-gonic/gin"; "github.com/go-chi/chi/v5")
func staffOnly(next http.Handler) http.Handler { return http.HandlerFunc(func(w, r any) {}) }
func show(w, r any) {}
func main() {
  g := gin.New()
  g.Use(gin.Logger())
  g.GET("/open", h)
  g.Group("/g", Auth()).GET("/a", RequireRole("boss"), h)
  c := chi.NewRouter()
  c.With(RequireUser).Get("/b", h)
  c.Get("/c", RequireUser(show))
  inner := http.NewServeMux()
  inner.HandleFunc("/d", h)
  http.Handle("/", staffOnly(inner))
}`,
  },
  `GET /open
  GET /g/a: requires Auth, RequireRole("boss")
  GET /b: requires RequireUser
  GET /c: requires RequireUser
  ANY /d: requires staffOnly`,
);

testGuards(
  "Axum: a layer covers the routes before it, and an extractor its handler",
  {
    "main.rs": `use axum::{middleware::from_fn, routing::get, Router};
    struct Member;
    impl FromRequestParts for Member {
      fn from_request_parts(parts: Parts) -> Result<Self> { Err(StatusCode::UNAUTHORIZED) }
    }
    fn mine(member: Member, body: Json<Note>) {}
    fn app() -> Router {
      Router::new().route("/a", get(h)).route_layer(from_fn(require_login))
        .route("/b", get(mine)).layer(TraceLayer::new_for_http())
    }`,
  },
  `GET /a: requires require_login
  GET /b: requires Member`,
);

testGuards(
  "A tRPC builder that cannot be found is a guard by its name",
  {
    "router.ts": `import { adminProcedure, createTRPCRouter, publicProcedure } from "./generated";
    export default createTRPCRouter({
      purge: adminProcedure.input(x).mutation(purge), list: publicProcedure.query(list),
    });`,
  },
  `MUTATION purge: requires adminProcedure
  QUERY list`,
);

Deno.test("The gate only warns of a renamed guard, and fails on another in its place", async () => {
  const app = (guard) =>
    `const app = require("express")(), { ${guard} } = require("./checks");
    app.get("/a", ${guard}, show);`;
  const checks = (...names) => names.map((name) => `exports.${name} = () => {};`).join("\n");
  using project = new TempProject({
    "app.js": app("requireAdmin"),
    "checks.js": checks("requireAdmin", "requireLogin"),
  });
  await runKnowledgePipeline(project.root, { fix: true });
  const verdictOf = async (files) => {
    project.write(files);
    return (await runKnowledgePipeline(project.root, { write: false })).verdict;
  };
  assert.equal(await verdictOf({ "app.js": app("requireLogin") }), "fail");
  const renamed = {
    "app.js": app("ensureAdmin"),
    "checks.js": checks("ensureAdmin", "requireLogin"),
  };
  assert.equal(await verdictOf(renamed), "warn");
});

Deno.test("The gate fails on a newly written guard that takes another's place", async () => {
  const app = (guard, role, request = "req") => ({
    "app.js": `const app = require("express")(), { ADMIN, MEMBER } = require("roles");
    function ${guard}(${request}, res, next) {
      if (${request}.user.role < ${role}) return res.sendStatus(403);
      next();
    }
    app.get("/a", ${guard}, show);`,
  });
  using project = new TempProject(app("requireAdmin", "ADMIN"));
  await runKnowledgePipeline(project.root, { fix: true });
  const verdictOf = async (files, options = { write: false }) => {
    project.write(files);
    return (await runKnowledgePipeline(project.root, options)).verdict;
  };
  assert.equal(await verdictOf(app("ensureAdmin", "ADMIN", "request")), "warn");
  assert.equal(await verdictOf(app("requireMember", "MEMBER")), "fail");
  // A run that may write must not take the new code for what was agreed.
  assert.equal(await verdictOf({}, { fix: true }), "fail");
  assert.equal(await verdictOf({}), "fail");
});

testGuards(
  "protection against forged requests is no guard of a safe method",
  {
    "app.js": `const app = require("express")();
    app.use(verifyCsrfToken);
    app.get("/loans", list).post("/loans", lend);`,
  },
  `GET /loans
   POST /loans: requires verifyCsrfToken`,
);

testGuards(
  "REST permissions that are combined by operators",
  {
    "urls.py": `from django.urls import path
from rest_framework.permissions import IsAdminUser, IsAuthenticated
from rest_framework.views import APIView
class Both(APIView):
    permission_classes = [IsAuthenticated & IsAdminUser]
    def get(self, request): pass
class Either(APIView):
    permission_classes = [IsAuthenticated | IsAdminUser]
    def get(self, request): pass
urlpatterns = [path("both", Both.as_view()), path("either", Either.as_view())]
`,
  },
  `GET /both: requires IsAdminUser, IsAuthenticated
   GET /either: requires either(IsAuthenticated, IsAdminUser)`,
);

testGuards(
  "FastAPI: the dependencies of a router's subclass and of a handler's class",
  {
    "app.py": `from fastapi import APIRouter, Depends, FastAPI
from auth import get_admin_user, get_current_user
class AdminRouter(APIRouter):
    def __init__(self, prefix):
        super().__init__(prefix=prefix, dependencies=[Depends(get_admin_user)])
app = FastAPI()
admin = AdminRouter("/admin")
@admin.get("/users")
def users(): pass
class Base:
    user = Depends(get_current_user)
class Loans(Base):
    @app.get("/loans")
    def list(self): pass
app.include_router(admin)
`,
  },
  `GET /admin/users: requires get_admin_user
   GET /loans: requires get_current_user`,
);

testGuards(
  "Go: a router's method that is passed on, and a field that is named as its package",
  {
    "go.mod": "module shop\n",
    "gate/gate.go": `package gate
import "github.com/gin-gonic/gin"
type Gate struct{}
func (g *Gate) Middleware(c *gin.Context) { c.AbortWithStatus(401) }
`,
    "main.go": `package main
import ("github.com/gin-gonic/gin"; "shop/gate")
type App struct { gate *gate.Gate }
func loans(attach func(string, string, ...gin.HandlerFunc) gin.IRoutes) { attach("GET", "/loans", list) }
func routes(a *App) {
  r := gin.Default()
  api := r.Group("/api", a.gate.Middleware)
  loans(api.Handle)
}
`,
  },
  `GET /api/loans: requires Gate.Middleware`,
);

testGuards(
  "a guard keeps its name through a parameter of a library's type",
  {
    "go.mod": "module shop\n",
    "main.go": `package main
import ("github.com/gin-gonic/gin"; "example.com/acl")
func loans(api *gin.RouterGroup, first, second gin.HandlerFunc) {
  api.GET("/a", first, list)
  api.GET("/b", second, list)
}
func main() { loans(gin.Default().Group("/api"), acl.RequireRole("clerk"), acl.Authenticate) }
`,
  },
  `GET /api/a: requires acl.RequireRole("clerk")
   GET /api/b: requires Authenticate`,
);

testGuards(
  "a wrapper is a guard if it hands one on, and only a skipped check is a waiver",
  {
    "app/api/loans/route.ts": `function load(request) {
      if (!request.user) return new Response("", { status: 401 });
    }
    function withAccount(handler) { return compose(handler, load); }
    export const GET = withAccount(async () => Response.json([]));`,
    "cars.ts": `import { Controller, Get } from "@nestjs/common";
    import { SkipThrottle } from "@nestjs/throttler";
    import { SkipTransform } from "transforms";
    @Controller("cars") export class Cars {
      @Get("a") @SkipTransform() a() {}
      @Get("b") @SkipThrottle() b() {}
    }`,
  },
  `GET /api/loans: requires withAccount
   GET /cars/a
   GET /cars/b: is marked SkipThrottle`,
);

testGuards(
  "the steps that set a guard up are part of it, and a wrapper that rethrows is none",
  {
    "app.js": `const app = require("express")();
    class Auth {
      optional() { return new Auth(); }
      role(name) { return new Auth(); }
      build() { return (req, res, next) => req.user ? next() : res.sendStatus(401); }
    }
    const auth = new Auth();
    const safely = (handler) => (req, res) => { try { handler(req, res); } catch (error) { if (done) throw error; } };
    app.get("/a", auth.build(), safely(() => {}));
    app.get("/b", auth.role("admin").optional().build(), show);`,
  },
  `GET /a: requires Auth.build
   GET /b: requires Auth.build(role("admin"), optional)`,
);

testGuards(
  "a guard is seen through a wrapper that only catches its errors",
  {
    "app.js": `const app = require("express")(), auth = require("./auth"), lib = require("acl");
    const asyncHandler = (fn) => (req, res, next) => fn(req, res, next).catch(next);
    app.get("/a", asyncHandler(auth.admin), asyncHandler(show));
    app.get("/b", asyncHandler(auth.member), asyncHandler(lib.requireOwner), show);
    app.get("/c", asyncHandler(auth.locals), show);`,
    "auth.js":
      `async function admin(req, res, next) { if (!req.user.admin) throw new Denied(); next(); }
    async function member(req, res, next) { if (!req.user) return res.sendStatus(401); next(); }
    async function locals(req, res, next) { next(); }
    module.exports = { admin, member, locals };`,
  },
  `GET /a: requires admin
   GET /b: requires member, requireOwner
   GET /c`,
);
