import assert from "node:assert/strict";
import { skill as pipeline } from "../../../skills/knowledge-pipeline/command.ts";
import { openKnowl } from "../../../skills/knowl/mod.ts";
import { runInProcess } from "../../support/run.ts";
import { KnowlProject } from "./project.ts";

const REFUNDS = "src/payments/refunds.ts";
const SHOP = {
  [REFUNDS]: "export const REFUND_DAYS = 30, MAX_REFUNDS = 2;\n",
  "src/payments/refunds.test.ts": 'it("refuses a late refund", () => {});\n',
  "src/orders/order.ts":
    'import { z } from "zod";\nexport const line = z.object({\n  count: z.number().max(50),\n});\n',
  "src/orders/routes.ts":
    'import { Router } from "express";\nexport const orders = Router();\norders.post("/", () => {});\n',
  "src/app.ts": 'import express from "express";\nimport { orders } from "./orders/routes.ts";\n' +
    'const app = express();\napp.use("/orders", orders);\n',
};

async function factsOf(project: KnowlProject, folder = ".") {
  return (await runInProcess(pipeline, ["--json", "--no-write"], { cwd: project.path(folder) }))
    .stdout;
}

async function feed(project: KnowlProject, flags: string[] = [], folder = ".") {
  const options = { stdin: await factsOf(project, folder), cwd: project.path(folder) };
  const result = await project.run(["import", "-", "--json", ...flags], options);
  assert.equal(result.code, 0, result.stderr);
  return result.json;
}

/** Each active atom's title with its locators. */
async function anchors(project: KnowlProject) {
  const atoms = await project.json("list");
  return Object.fromEntries(
    atoms.map(({ title, evidence }) => [title, evidence.map(({ locator }) => locator).join(" ")]),
  );
}

async function titled(project: KnowlProject, title: string) {
  return (await project.json("list")).filter((atom) => atom.title === title);
}

const counts = ({ imported, updated, unchanged }) => [imported, updated, unchanged];

Deno.test("facts come after written knowledge, yet are found by their name", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  await project.store("--title", "Returns", "--content", "A refund needs a receipt.");
  await project.store("--title", "Holidays", "--content", "No refund is paid on those days.");
  const titles = async (...args: string[]) =>
    (await project.json("query", ...args)).map(({ title }) => title);
  assert.deepEqual(await titles("refund days"), [
    "Holidays",
    "Returns",
    "REFUND_DAYS",
    "MAX_REFUNDS",
  ]);
  assert.deepEqual(await titles("refund days", "--limit", "2"), ["Holidays", "Returns"]);
  assert.deepEqual(await titles("REFUND_DAYS", "--limit", "2"), ["Holidays", "REFUND_DAYS"]);
});

Deno.test("facts become atoms anchored to their symbol, else their file, and only once", async () => {
  using project = await KnowlProject.create(SHOP);
  const report = await feed(project);
  assert.deepEqual(report.skipped, ["1 test: ask for them with --extractor test-descriptions"]);
  assert.deepEqual(await anchors(project), {
    "REFUND_DAYS": `symbol://${REFUNDS}#REFUND_DAYS`,
    "MAX_REFUNDS": `symbol://${REFUNDS}#MAX_REFUNDS`,
    "line.count": "symbol://src/orders/order.ts#line",
    "POST /orders": "src/orders/routes.ts",
  });
  const before = project.snapshot(".knowl/atoms");
  assert.deepEqual(counts(await feed(project)), [0, 0, 4]);
  assert.deepEqual(project.snapshot(".knowl/atoms"), before);

  project.edit(REFUNDS, "30", "45");
  const stale = await project.json("list", "--freshness", "stale");
  assert.deepEqual(stale.map(({ content }) => content), ["`REFUND_DAYS` is `30`."]);
});

Deno.test("other languages' facts find their symbols", async () => {
  using project = await KnowlProject.create({
    "api.py":
      'from fastapi import FastAPI\napp = FastAPI()\n\n@app.get("/items")\ndef items():\n    return []\n',
    "level.go": "package shop\n\ntype Level int\n\nconst (\n\tLow Level = iota\n\tHigh\n)\n",
    "Limits.java": "class Limits {\n  static final int MAX_ITEMS = 5;\n}\n",
    "rules.rs": "pub const MAX_SEATS: u32 = 9;\n",
  });
  await feed(project);
  assert.deepEqual(await anchors(project), {
    "GET /items": "symbol://api.py#items",
    "Level": "symbol://level.go#Level symbol://level.go#Low symbol://level.go#High",
    "MAX_ITEMS": "symbol://Limits.java#Limits.MAX_ITEMS",
    "MAX_SEATS": "symbol://rules.rs#MAX_SEATS",
  });
});

Deno.test("filters pick by domain and extractor, and tests come only by name", async () => {
  const picks: [string[], string[]][] = [
    [["--domain", "Payments"], ["MAX_REFUNDS", "REFUND_DAYS"]],
    [["--extractor", "api-paths,validation-rules"], ["POST /orders", "line.count"]],
    [["--domain", "orders", "--domain", "payments", "--extractor", "api-paths"], ["POST /orders"]],
    [["--extractor", "test-descriptions"], ["refuses a late refund"]],
  ];
  for (const [flags, titles] of picks) {
    using project = await KnowlProject.create(SHOP);
    await feed(project, flags);
    assert.deepEqual(Object.keys(await anchors(project)).sort(), titles);
  }
  using project = await KnowlProject.create(SHOP);
  using knowl = openKnowl(project.root);
  const facts = await factsOf(project);
  await assert.rejects(
    knowl.import(facts, { domains: ["paymnts"] }),
    /the input has orders, payments/,
  );
  assert.equal((await knowl.import(facts, { domains: ["orders"] })).imported, 2);
});

Deno.test("a changed fact supersedes its atom, there and back again", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  for (const [from, to] of [["30", "45"], ["45", "30"]]) {
    const [old] = await titled(project, "REFUND_DAYS");
    project.edit(REFUNDS, from, to);
    assert.deepEqual(counts(await feed(project)), [1, 1, 3]);
    const active = await titled(project, "REFUND_DAYS");
    assert.deepEqual(active.map(({ content, stale }) => [content, stale]), [[
      `\`REFUND_DAYS\` is \`${to}\`.`,
      false,
    ]]);
    assert.equal((await project.json("show", old.id)).supersededById, active[0].id);
    assert.deepEqual(counts(await feed(project)), [0, 0, 4]);
  }
});

Deno.test("a fact is known again when a namesake changes its id", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  project.write({ "src/payments/cards.ts": "export const MAX_REFUNDS = 7;\n" });
  assert.deepEqual(counts(await feed(project)), [1, 0, 4]);
  project.edit(REFUNDS, "= 2", "= 3");
  assert.deepEqual(counts(await feed(project)), [1, 1, 4]);
  assert.deepEqual(counts(await feed(project)), [0, 0, 5]);
  const contents = (await titled(project, "MAX_REFUNDS")).map(({ content }) => content);
  assert.deepEqual(contents.sort(), ["`MAX_REFUNDS` is `3`.", "`MAX_REFUNDS` is `7`."]);
});

Deno.test("a route that is mounted elsewhere flags its atom, whose own file is unchanged", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  const [old] = await titled(project, "POST /orders");
  project.edit("src/app.ts", '"/orders"', '"/v2/orders"');
  assert.deepEqual((await feed(project)).flagged, [old.id]);
  await project.json("reviewed", old.id);
  assert.deepEqual(counts(await feed(project)), [0, 0, 4]);
});

Deno.test("a fact that moves to another file takes its atom along", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  const [{ id }] = await titled(project, "POST /orders");
  await project.json("update", id, "--evidence", "src/app.ts");
  project.move("src/orders/routes.ts", "src/orders/api.ts");
  project.edit("src/app.ts", "routes.ts", "api.ts");
  assert.deepEqual(counts(await feed(project)), [0, 1, 3]);
  assert.equal((await anchors(project))["POST /orders"], "src/orders/api.ts src/app.ts");
  assert.deepEqual(counts(await feed(project)), [0, 0, 4]);
});

Deno.test("facts that contradict each other say so", async () => {
  using project = await KnowlProject.create({
    [REFUNDS]: "export const REFUND_WINDOW_DAYS = 30;\n",
    "docs/knowledge/payments/refunds.md": "---\ntype: business_rule\ndomain: payments\n---\n\n" +
      "# Refund policy\n\nThe refund window is 14 days.\n",
  });
  await feed(project);
  const [{ freshness, reasoning }] = await titled(project, "REFUND_WINDOW_DAYS");
  assert.equal(freshness, "needs_review");
  assert.match(reasoning, /docs\/knowledge\/payments\/refunds\.md says 14 days/);
});

Deno.test("what a person reworded or retired stays so", async () => {
  using project = await KnowlProject.create(SHOP);
  await feed(project);
  const [[days], [most]] = [
    await titled(project, "REFUND_DAYS"),
    await titled(project, "MAX_REFUNDS"),
  ];
  await project.json("update", days.id, "--title", "Refund window", "--content", "A month.");
  await project.json("update", most.id, "--status", "rejected");
  assert.deepEqual(counts(await feed(project)), [0, 0, 4]);
});

Deno.test("parts of a monorepo keep their facts apart", async () => {
  const part = (name: string, days: number) => ({
    [`${name}/${REFUNDS}`]: `export const REFUND_DAYS = ${days};\n`,
  });
  using project = await KnowlProject.create({ ...part("eu", 14), ...part("us", 30) });
  for (const folder of ["eu", "us"]) {
    assert.deepEqual(counts(await feed(project, [], folder)), [1, 0, 0]);
  }
  const fromAbove = await project.run(["import", "-"], { stdin: await factsOf(project, "eu") });
  assert.match(
    fromAbove.stderr,
    /Skipped .*refund-days: there is no src\/payments\/refunds\.ts here/,
  );
});

Deno.test("a fact without a name is titled by its id", async () => {
  using project = await KnowlProject.create(SHOP);
  const { facts: [fact] } = JSON.parse(await factsOf(project));
  const stdin = JSON.stringify({ facts: [{ ...fact, name: "", content: "" }] });
  await project.run(["import", "-"], { stdin });
  assert.deepEqual(Object.keys(await anchors(project)), [fact.id]);
});

Deno.test("one malformed fact stops the whole import", async () => {
  using project = await KnowlProject.create(SHOP);
  const result = JSON.parse(await factsOf(project));
  result.facts[3].content = 30;
  const refused = await project.run(["import", "-"], { stdin: JSON.stringify(result) });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /at "facts\.3\.content".*Nothing was imported/);
  assert.deepEqual(await project.json("list"), []);
});
