import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GRAPH, Project, recorded, SHOP, WINDOW } from "./support.ts";

const timeout = (seconds) => `export const TIMEOUT_SECONDS = ${seconds};\n`;

async function idsByPath(project) {
  const { facts } = await project.result();
  return Object.fromEntries(facts.map(({ path, id }) => [path, id]));
}

Deno.test("layout, comments and order are no finding, and leave the graph alone", async () => {
  using project = await recorded();
  const graph = project.read(GRAPH);
  project.write({
    "src/payments/refunds.ts":
      "// Limits\r\nexport const MAX_REFUND_CENTS =\r\n  5_000\r\nexport const REFUND_WINDOW_DAYS = (30)\r\n",
  });
  assert.deepEqual((await project.result("--fix")).remediations, []);
  assert.equal(project.read(GRAPH), graph);
});

Deno.test("a move, even to another domain, is no finding and keeps the id", async () => {
  using project = await recorded();
  project.move("src/payments/refunds.ts", "src/returns/policy.ts");
  const { verdict, facts } = await project.result();
  const { domain, path } = facts.find(({ id }) => id === WINDOW);
  assert.deepEqual([verdict, domain, path], ["pass", "returns", "src/returns/policy.ts"]);

  await project.result("--fix");
  project.remove("src/returns");
  assert.equal((await project.result()).findings[0].path, "src/returns/policy.ts");
});

Deno.test("a move with a changed value is drift, in the old domain and the new", async () => {
  using project = await recorded();
  project.move("src/payments/refunds.ts", "src/returns/policy.ts");
  project.edit("src/returns/policy.ts", "30", "45");
  const expected = ["drifted REFUND_WINDOW_DAYS src/returns/policy.ts"];
  assert.deepEqual(await project.findings("--domain", "payments"), expected);
  assert.deepEqual(await project.findings("--domain", "returns"), expected);
  assert.deepEqual(await project.findings("--fix", "--ci"), expected);
});

Deno.test("equal names are told apart by enclosing symbol, then by file", async () => {
  const settings = (name) => `class ${name} { static final int MAX_TRIES = 3; }\n`;
  using project = new Project({
    "src/net/Mail.java": settings("Mailer"),
    "src/net/Web.java": settings("Crawler"),
    "src/net/http.ts": timeout(1),
    "src/net/smtp.ts": timeout(1),
  });
  const ids = await idsByPath(project);
  assert.match(ids["src/net/Mail.java"], /^business_term:net:[\w@-]*mailer/);
  assert.match(ids["src/net/Web.java"], /^business_term:net:[\w@-]*crawler/);
  assert.equal(ids["src/net/http.ts"], "business_term:net:timeout-seconds@http");
  assert.equal(ids["src/net/smtp.ts"], "business_term:net:timeout-seconds@smtp");
});

Deno.test("adding an equal name changes no id, even if it sorts first", async () => {
  using project = await recorded({ "src/net/smtp.ts": timeout(1) });
  project.write({ "src/net/http.ts": timeout(1) });
  assert.deepEqual(await project.findings(), ["new TIMEOUT_SECONDS src/net/http.ts"]);
  assert.deepEqual(await idsByPath(project), {
    "src/net/smtp.ts": "business_term:net:timeout-seconds",
    "src/net/http.ts": "business_term:net:timeout-seconds@http",
  });
});

Deno.test("of two equal facts, the one that goes is stale while the other moves", async () => {
  using project = await recorded({ "src/net/http.ts": timeout(1), "src/net/smtp.ts": timeout(1) });
  project.remove("src/net/http.ts");
  project.move("src/net/smtp.ts", "src/mail/smtp.ts");
  assert.deepEqual(await project.findings(), ["stale TIMEOUT_SECONDS src/net/http.ts"]);
});

Deno.test("whatever happens to equal names in place, exactly that is reported", async () => {
  const state = fc.array(fc.option(fc.integer({ min: 1, max: 3 })), { minLength: 4, maxLength: 4 });
  const pathOf = (index) => `src/net/part${index}.ts`;
  const filesOf = (values) =>
    Object.fromEntries(values.map((value, index) => [pathOf(index), value ? timeout(value) : ""]));
  await fc.assert(
    fc.asyncProperty(state, state, async (before, wanted) => {
      // With nothing added, no deletion can be taken for a move.
      const after = wanted.map((value, index) => before[index] && value);
      using project = await recorded(filesOf(before));
      project.write(filesOf(after));
      const expected = before.flatMap((value, index) =>
        value === after[index]
          ? []
          : `${after[index] ? "drifted" : "stale"} TIMEOUT_SECONDS ${pathOf(index)}`
      );
      assert.deepEqual((await project.findings()).sort(), expected.sort());
    }),
    { seed: 7, numRuns: 15 },
  );
});

Deno.test("names that differ only in punctuation or case get ids of their own", async () => {
  using project = await recorded({
    ...SHOP,
    "src/orders/routes.ts": `${
      SHOP["src/orders/routes.ts"]
    }orders.get("/id", (q, r) => r.end());\n`,
  });
  const { facts } = await project.result();
  assert.equal(new Set(facts.map(({ id }) => id)).size, facts.length);
  project.edit("src/orders/routes.ts", '"/id"', '"/ID"');
  const [{ classification, name }, ...rest] = (await project.result()).findings;
  assert.deepEqual([classification, name, rest], ["drifted", "GET /api/orders/ID", []]);
});

Deno.test("domains follow the precedence, and look through wrappers and layers", async () => {
  const java = "src/main/java/com/acme/shop";
  const expected = {
    "agents/planner/deep/limits.ts": "planner",
    "packages/api/src/users/limits.ts": "api",
    "src/payments/models/card.ts": "payments",
    "src/app/routes/article/article.service.ts": "article",
    "src/routes/users.ts": "users",
    "src/config.ts": "config",
    "src/models.py": "models",
    "src/legacy/old.ts": "unknown",
    "backend/app/api/v1/items.py": "items",
    "conduit/apps/profiles/models.py": "profiles",
    "internal/billing/plan.go": "billing",
    "shipping/rates.py": "shipping",
    "main.py": "general",
    "frontend/src/components/UserSettings/limits.ts": "user-settings",
    [`${java}/owner/Owner.java`]: "owner",
    [`${java}/controller/VisitController.java`]: "visit",
    [`${java}/Application.java`]: "shop",
  };
  const sources = {
    ts: "export const MAX_ITEMS = 5;",
    py: "MAX_ITEMS = 5",
    go: "package billing\nconst MaxItems = 5\n",
    java: "class A { static final int MAX_ITEMS = 5; }",
  };
  const knowledge = { domainPatterns: ["agents/<dir>"], domainBlocklist: ["legacy"] };
  using project = new Project({
    ...Object.fromEntries(
      Object.keys(expected).map((path) => [path, sources[path.split(".").pop()]]),
    ),
    "harness.config.json": JSON.stringify({ version: 1, knowledge }),
  });
  const { facts } = await project.result();
  assert.deepEqual(Object.fromEntries(facts.map(({ path, domain }) => [path, domain])), expected);
});
