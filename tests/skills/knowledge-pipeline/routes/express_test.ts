import { testRoutes } from "./support.ts";

testRoutes(
  "Express: prefixes are followed through re-exports, constants and a second mount",
  {
    "src/app.ts": `import express from "express";
    import { orders, stock } from "./features";
    import { settings } from "./settings.js";
    const app = express();
    app.use(\`\${settings.api.root}/orders\`, requireUser, orders);
    app.use(["/v1/stock", "/v2/stock"], stock);
    app.get("/", home);`,
    "src/settings.ts":
      `export const settings = { api: { root: process.env.ROOT ?? "/api" } } as const;`,
    "src/features/index.ts":
      `export { default as orders } from "./orders"; export * from "./stock";`,
    "src/features/orders.ts": `import { Router as Make } from "express";
    enum Segment { Refund = "refund" }
    const r = Make();
    r.route("/").get(list).post(create);
    r.post("/:id/" + Segment.Refund, refund);
    export default r;`,
    "src/features/stock.ts": `import * as express from "express";
    export const stock = express.Router().get("/:sku", show);`,
  },
  `GET /
  GET /api/orders
  POST /api/orders
  POST /api/orders/:id/refund
  GET /v1/stock/:sku
  GET /v2/stock/:sku`,
);

testRoutes(
  "Express: CommonJS routers are passed to and returned from functions",
  {
    "server.js": `var app = module.exports = require("express")();
    require("./wiring")({ web: app });
    db.connect().then(() => { app.use("/late", require("./late").make(db)); });`,
    "wiring.js": `const { Router } = require("express");
    module.exports = function ({ web }) {
      const api = Router();
      web.use("/api", api);
      require("./people")(api, "/people");
    };`,
    "people.js": `module.exports = (target, base) => {
      target.get(base, list);
      target.delete(base + "/:id", remove);
    };`,
    "late.js": `const express = require("express");
    exports.make = function (db) { const r = express.Router(); r.put("/x", save); return r; };`,
  },
  `GET /api/people
  DELETE /api/people/:id
  PUT /late/x`,
);

testRoutes(
  "Express: tables of routers and classes that own one are followed",
  {
    "main.ts":
      `import { Server } from "./server"; import { Pets } from "./pets"; import { Vets } from "./vets";
    new Server([new Pets(), new Vets()]).listen();`,
    "server.ts": `import express from "express";
    export class Server {
      private web = express();
      constructor(parts: Part[]) { this.attach(parts); }
      private attach(parts) { parts.forEach((part) => this.web.use("/api", part.router)); }
    }`,
    "base.ts": `import { Router } from "express";
    export abstract class Base {
      router = Router();
      constructor(protected path: string) { this.setUp(); }
    }`,
    "pets.ts": `import { Base } from "./base";
    export class Pets extends Base {
      constructor() { super("/pets"); }
      setUp() { this.router.get(\`\${this.path}/:id\`, this.show); }
    }`,
    "vets.ts": `import { Router } from "express";
    const table = [{ method: "get", path: "/vets" }, { method: "post", path: "/vets/new" }];
    export class Vets {
      public router = Router();
      constructor() { for (const { method, path } of table) this.router[method](path, handle); }
    }`,
  },
  `GET /api/pets/:id
  GET /api/vets
  POST /api/vets/new`,
);

testRoutes(
  "Express: a prefix that is not known is marked",
  {
    "app.js": `const express = require("express");
    const app = express();
    const [a, b, c, d] = [express.Router(), express.Router(), express.Router(), express.Router()];
    a.get("/a", h); b.get("/b", h); c.get("/c", h); d.get("/d", h);
    app.use(process.env.MOUNT, a);
    app.use(\`/t/\${tenant()}\`, b);
    app.use(computePrefix(), c);`,
    "plugin.js": `module.exports = (app) => { app.get("/plugged", (req, res) => res.end()); };`,
  },
  `GET <unresolved>/a
  GET /t/<unresolved>/b
  GET <unresolved>/c
  GET <unresolved>/d
  GET <unresolved>/plugged`,
);

testRoutes("Express: clients, maps, settings, comments and tests are not routes", {
  "app.js": `const express = require("express"), axios = require("axios"), nock = require("nock");
    const app = express(), api = axios.create(), router = new Map();
    app.get("env");
    // app.get("/commented", h);
    const text = 'app.get("/quoted", h)';
    app.options("*", require("cors")());
    app.use("/static", express.static("public"));
    app.get("/real", async (req, res) => {
      await api.get("/client", config);
      await this.http.post("/client", body);
      router.get("/key", fallback);
      nock("https://example.com").get("/mock").reply(200);
      req.app.get("/setting");
    });`,
  "mocks/handlers.js": `import { rest } from "msw"; rest.get("/mocked", (req, res) => res());`,
  "app.test.js": `const app = require("express")(); app.get("/in-test", h);`,
}, "GET /real");
