import { testGuards, testRoutes } from "./support.ts";

testRoutes(
  "Fastify: plugins take their prefix, unless they share their parent's context",
  {
    "server.ts": `import Fastify from "fastify";
    import books from "./books"; import shared from "./shared";
    const server = Fastify().withTypeProvider<Provider>();
    server.register(async (v1) => {
      await v1.register(books, { prefix: "/books" });
      v1.register(import("./lazy.js"), { prefix: "lazy" });
      v1.register(shared, { prefix: "/ignored" });
    }, { prefix: "/v1" });`,
    "books.ts": `export default async function (f) {
      f.get<{ Params: P }>("/:id", { schema }, show);
      f.route({ method: ["PUT", "PATCH"], url: "/:id", handler: save });
      f.post("/", { handler: create });
      await f.redis.get("/not-a-route", options);
    }`,
    "lazy.ts": `export default async (scope) => { scope.get("/x", h); };`,
    "shared.ts":
      `import fp from "fastify-plugin"; export default fp(async (f) => { f.get("/ping", h); });`,
  },
  `GET /v1/books/:id
  PUT /v1/books/:id
  PATCH /v1/books/:id
  POST /v1/books
  GET /v1/lazy/x
  GET /v1/ping`,
);

testRoutes(
  "Fastify: autoload takes prefixes from folders",
  {
    "app.js": `const path = require("node:path"), AutoLoad = require("@fastify/autoload");
    module.exports = async function (fastify, opts) {
      fastify.register(AutoLoad, { dir: path.join(__dirname, "routes"), options: { prefix: "/api" } });
    };`,
    "routes/root.js": `module.exports = async (fastify) => { fastify.get("/", h); };`,
    "routes/shop/items/index.js":
      `module.exports = async (fastify) => { fastify.get("/:id", h); };`,
    "routes/other.js": `module.exports = async (fastify) => { fastify.get("/a", h); };
    module.exports.autoPrefix = "/own";`,
  },
  `GET /api
  GET /api/shop/items/:id
  GET /api/own/a`,
);

testRoutes(
  "Hono: route, basePath, chains and on",
  {
    "index.ts": `import { Hono } from "hono"; import { books } from "./books.ts";
    const app = new Hono<{ Bindings: Env }>().basePath("/api");
    app.route("/books", books).on(["PUT", "DELETE"], ["/a", "/b"], h);
    app.get("/chained", h).post(validate, h);
    app.use("/guarded/*", guard);
    export default app;`,
    "books.ts": `import { Hono } from "npm:hono@4";
    export const books = new Hono().get("/", (c) => c.get("user")).all("/:id", h);`,
  },
  `GET /api/books
  ANY /api/books/:id
  PUT /api/a
  PUT /api/b
  DELETE /api/a
  DELETE /api/b
  GET /api/chained
  POST /api/chained`,
);

testRoutes(
  "Hono: an application is in doubt once another mounts one that cannot be found",
  {
    "index.ts": `import { Hono } from "hono";
    const app = new Hono().get("/up", h);
    app.route("/plugins", await load());`,
    "plugin.ts": `import { Hono } from "hono"; export default new Hono().get("/x", h);`,
  },
  `GET /up
  GET <unresolved>/x`,
);

testRoutes(
  "Koa: prefixes, nested routers, named routes and mounted applications",
  {
    "app.js":
      `const Koa = require("koa"), Router = require("@koa/router"), mount = require("koa-mount");
    const posts = require("./posts");
    const api = new Router({ prefix: "/api" });
    api.use("/forums/:fid", posts.routes(), posts.allowedMethods());
    const inner = new Koa().use(api.routes());
    new Koa().use(mount("/site", inner));`,
    "posts.js": `const router = require("koa-router")();
    router.prefix("/posts");
    router.get("/", list).del("post", "/:id", remove);
    module.exports = router;`,
  },
  `GET /site/api/forums/:fid/posts
  DELETE /site/api/forums/:fid/posts/:id`,
);

const NEST =
  `import { Controller, Get, Post, Version, Module, VERSION_NEUTRAL } from "@nestjs/common";`;

testRoutes(
  "NestJS: global prefix, versions, router modules, arrays and base classes",
  {
    "src/main.ts": `import { NestFactory } from "@nestjs/core";
    import { RequestMethod, VersioningType } from "@nestjs/common";
    import { ConfigService } from "@nestjs/config";
    import { AppModule } from "./app.module";
    async function bootstrap() {
      const app = await NestFactory.create(AppModule);
      app.setGlobalPrefix(app.get(ConfigService).get("web.root"), {
        exclude: [{ path: "health", method: RequestMethod.GET }],
      });
      app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
    }
    bootstrap();`,
    "src/web.config.ts": `import { registerAs } from "@nestjs/config";
    export default registerAs("web", () => ({ root: process.env.ROOT || "api" }));`,
    "src/app.module.ts": `${NEST} import { RouterModule } from "@nestjs/core";
    import { Cats } from "./cats";
    @Module({ controllers: [Cats] }) class CatsModule {}
    @Module({ imports: [CatsModule, RouterModule.register([
      { path: "zoo", children: [{ path: "pets", module: CatsModule }] },
    ])] })
    export class AppModule {}`,
    "src/names.ts": `export enum Resource { Cats = "cats" }`,
    "src/base.ts": `${NEST} export abstract class Base { @Get(":id") one() {} }`,
    "src/cats.ts": `${NEST} import { Base } from "./base"; import { Resource } from "./names";
    @Controller(Resource.Cats)
    export class Cats extends Base {
      @Version(["2", "3"]) @Post(["", "/new/"]) create() {}
    }
    @Controller({ path: "health", version: VERSION_NEUTRAL })
    export class Health { @Get() up() {} }`,
  },
  `GET /api/v1/zoo/pets/cats/:id
  POST /api/v2/zoo/pets/cats
  POST /api/v3/zoo/pets/cats
  POST /api/v2/zoo/pets/cats/new
  POST /api/v3/zoo/pets/cats/new
  GET /health`,
);

testRoutes(
  "Next.js: route files and API pages",
  {
    "web/next.config.js": `const config = { basePath: "/shop" }; module.exports = wrap(config);`,
    "web/src/app/(store)/api/items/[id]/route.ts": `export async function GET() {}
    export const DELETE = guard(async () => {}); export const dynamic = "force-dynamic";`,
    "web/src/app/auth/[...all]/route.ts": `import { handlers } from "@/auth";
    export const { GET, POST } = handlers;`,
    "web/src/app/rpc/route.js": `const h = make(); export { h as GET, h as PUT };`,
    "web/src/app/_drafts/route.ts": `export function GET() {}`,
    "web/src/app/about/page.tsx": `export default function Page() { return <p />; }`,
    "web/src/pages/api/legacy/index.ts": `export default function handler(req, res) {}`,
    "web/src/pages/api/helper.ts": `export const helper = 1;`,
  },
  `GET /shop/api/items/[id]
  DELETE /shop/api/items/[id]
  GET /shop/auth/[...all]
  POST /shop/auth/[...all]
  GET /shop/rpc
  PUT /shop/rpc
  ANY /shop/api/legacy`,
);

testRoutes(
  "SvelteKit: endpoints, loads and form actions",
  {
    "src/routes/api/[id]/+server.ts": `export const GET = () => {}; export function fallback() {}`,
    "src/routes/(app)/cart/+page.server.js": `export function load() {}
    export const actions = { default: async () => {}, clear() {} };`,
    "src/routes/about/+page.js": `export function load() {}`,
  },
  `GET /api/[id]
  ANY /api/[id]
  GET /cart
  POST /cart
  POST /cart?/clear`,
);

testRoutes(
  "React Router: route modules from routes.ts, and from their files' names",
  {
    "a/app/routes.ts": `import { index, layout, prefix, route } from "@react-router/dev/routes";
    export default [layout("./shell.tsx", prefix("shop", [index("./list.tsx"), route(":id", "./item.tsx")]))];`,
    "a/app/shell.tsx": `export default function Shell() { return <p />; }`,
    "a/app/list.tsx": `export async function loader() {}`,
    "a/app/item.tsx": `export const action = async () => {};`,
    "b/app/root.tsx": `export default function Root() {}`,
    "b/app/routes/_auth.users_.$id.($tab).tsx": `export function loader() {}`,
    "b/app/routes/files.$/route.ts": `export function action() {}`,
    "b/app/routes/files.$/preview.tsx": `export default function Preview() {}`,
    "b/app/routes/robots[.]txt.ts": `export function loader() {}`,
  },
  `GET /shop
  POST /shop/:id
  GET /users/:id/:tab?
  POST /files/*
  GET /robots.txt`,
);

testGuards(
  "SvelteKit: a page is behind the loads of its layouts",
  {
    "src/routes/(app)/+layout.server.js":
      `export function load({ locals }) { if (!locals.user) error(401); }`,
    "src/routes/(app)/[x+2e]me/+page.svelte": `<h1>Me</h1>`,
    "src/routes/+page.svelte": `<h1>Home</h1>`,
  },
  `GET /.me: requires (app)/+layout
  GET /`,
);

testGuards(
  "React Router: pages, plain objects, and layouts that are no routes",
  {
    "app/routes.ts": `import { layout, relative } from "@react-router/dev/routes";
    export default [
      layout("./shell.tsx", [{ path: "about", file: "./about.tsx" }]),
      relative("app/shop").route("cart", "./cart.tsx"),
    ];`,
    "app/shell.tsx": `export function loader() { if (!user) throw redirect("/login"); }`,
    "app/about.tsx": `export default function About() {}`,
    "app/shop/cart.tsx": `export function action() {}`,
    "app/routes/button.tsx": `export default function Button() {}`,
  },
  `GET /about: requires shell
  POST /cart`,
);
