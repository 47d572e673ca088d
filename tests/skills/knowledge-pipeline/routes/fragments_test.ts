import { testRoutes } from "./support.ts";

testRoutes(
  "with no imports, the frameworks' usual names mean the frameworks",
  {
    "global.ts": `
      app.get("/users", listUsers);
      app.post("/users", async (req, res) => {});
      app.delete("/users", security.denyAll());
      fastify.get("/ready", async () => "ok");`,
    "made.js": `
      const server = express(), shop = express.Router();
      shop.get("/:id", show);
      server.use("/shop", shop);`,
    "cats.ts": '@Controller("cats") export class Cats { @Get(":id") one() {} }',
    "items.py": `
from fastapi import *
api, items = FastAPI(), APIRouter(prefix="/items")
@items.get("/{id}")
def read(id): ...
api.include_router(items)
`,
    "pages.py": '@app.route("/form", methods=["POST"])\ndef form(): ...\n',
    "urls.py": 'urlpatterns = [path("years/<int:year>/", views.year)]\n',
    "main.go": `package main
func main() {
  r := gin.Default()
  r.Group("/v1").GET("/ping", ping)
  http.HandleFunc("GET /health", health)
}`,
    "main.rs": 'fn app() -> Router { Router::new().route("/notes", get(list).post(add)) }',
  },
  `GET /users
   POST /users
   GET /ready
   GET /shop/:id
   GET /cats/:id
   GET /items/{id}
   POST /form
   ANY /years/<int:year>/
   GET /v1/ping
   GET /health
   GET /notes
   POST /notes`,
);

testRoutes(
  "a usual name that is declared or imported means what it is declared as",
  {
    "client.ts": `
      import { app } from "./missing";
      import { Router } from "react-router";
      app.post("/login", credentials);
      new Router().get("/home", page);
      api.post("/orders", order);`,
    "files.py": 'from pathlib import Path as path\nurlpatterns = [path("media/", root)]\n',
  },
  "",
);

testRoutes(
  "middleware on a wildcard is no route, and a handler there is one",
  {
    "express.js": `
      const app = require("express")();
      app.all("/api/*", requireAuth);
      app.get("/admin/*", adminGuard);
      app.all("*", (req, res, next) => {
        if (!req.user) return res.sendStatus(401);
        next(); // on to the routes
      });
      app.get("/check", checkHealth);
      app.all("/auth/*", toNodeHandler(auth));
      app.get("/files/*", (req, res, next) => {
        if (exists(req.path)) return res.sendFile(req.path);
        next();
      });`,
    "hono.ts": `
      import { Hono } from "hono";
      import { cache } from "hono/cache";
      const app = new Hono();
      app.get("/posts/*", cache({ cacheName: "posts" }));
      app.get("/posts/:id", (c) => c.text("post"));`,
  },
  `GET /check
   ANY /auth/*
   GET /files/*
   GET /posts/:id`,
);
