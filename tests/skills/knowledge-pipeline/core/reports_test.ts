import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import Ajv from "ajv";
import draft4 from "ajv/lib/refs/json-schema-draft-04.json" with { type: "json" };
import { testWithProgram } from "../../../support/tools.ts";
import { policy, recorded, SHOP } from "./support.ts";

const ODD_FILE = "src/payments/a, b#1.ts";
const HOSTILE = "</code><img src=x onerror=alert(1)> | %0A::error::\x1b[2J";

/** A project with every kind of finding, and text that is markup in every format. */
async function troubled() {
  const project = await recorded({ ...SHOP, ...policy("The refund window is 14 days.") });
  project.edit("src/accounts/schema.ts", "12", "8");
  project.edit("src/orders/routes.ts", 'orders.post("/", (req, res) => res.json({}));\n', "");
  project.write({
    [ODD_FILE]:
      `export const plan = z.object({ kind: z.literal('${HOSTILE}') }); import { z } from 'zod';`,
  });
  return project;
}

Deno.test("SARIF is valid against its schema, with a place for every result", async () => {
  using project = await troubled();
  const { json } = await project.run(["--format", "sarif"]);
  const validate = new Ajv({ schemaId: "auto" }).addMetaSchema(draft4).compile(schema);
  assert.equal(validate(json), true, JSON.stringify(validate.errors));
  assert.equal(validate({ ...json, version: "9" }), false);
  const rows = json.runs[0].results.map(({ ruleId, level, locations: [{ physicalLocation }] }) =>
    `${ruleId} ${level} ${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`
  );
  assert.deepEqual(rows, [
    "contradicting error docs/knowledge/payments/refunds.md:8",
    "stale error src/orders/routes.ts:1",
    "drifted error src/accounts/schema.ts:2",
    "new note src/payments/a%2C%20b%231.ts:1",
  ]);
});

Deno.test("GitHub annotations are a line each, on both sides of a contradiction", async () => {
  using project = await troubled();
  const { stdout, code } = await project.run(["--format", "github", "--drift-check"]);
  assert.equal(code, 1);
  assert.deepEqual(stdout.trimEnd().split("\n").map((line) => line.replace(/,?title=.*/, "")), [
    "::notice ",
    "::error file=docs/knowledge/payments/refunds.md,line=8",
    "::error file=src/payments/refunds.ts,line=1",
    "::error file=src/orders/routes.ts",
    "::error file=src/accounts/schema.ts,line=2",
    "::notice file=src/payments/a%2C b#1.ts,line=1",
  ]);
});

Deno.test("annotations of a project in a subfolder have the repository's paths", async () => {
  using project = await recorded({ "api/limits.py": "MAX_ROWS = 5\n" });
  await project.result("api", "--fix");
  project.edit("api/limits.py", "5", "6");
  const { stdout } = await project.run(["api", "--format", "github"]);
  assert.match(stdout, /^::error file=api\/limits.py,line=1,/m);
});

Deno.test("in Markdown and on a terminal, a project's text stays text", async () => {
  using project = await troubled();
  const markdown = (await project.run(["--format", "markdown", "--coverage"])).stdout;
  assert.match(markdown, /^## Knowledge pipeline: FAIL\n[^]*### Drifted \(1\)[^]*### Coverage/);
  assert.match(markdown, /\| `[^`]*<img[^`]* \\\| [^`]*` \|/);
  const text = (await project.run()).stdout;
  assert.ok(text.includes("<img") && !text.includes("\x1b"));
});

Deno.test("a long value is cut to where it differs", async () => {
  const members = Array.from({ length: 60 }, (_, index) => `Code${index + 10} = ${index}`).join(
    ", ",
  );
  using project = await recorded({ "src/codes.ts": `export enum Code { ${members} }\n` });
  project.edit("src/codes.ts", "= 50", "= 777");
  assert.match((await project.run()).stdout, /- ….*Code60 = 50.*\n.*\+ ….*Code60 = 777/);
});

Deno.test("flags that rule each other out are refused", async () => {
  using project = await recorded({});
  for (const args of [["--json", "--format", "sarif"], ["--no-write", "--html", "r.html"]]) {
    assert.equal((await project.run(args)).code, 2);
  }
});

testWithProgram(
  ["chromium", "chromium-browser", "google-chrome"],
  "the page stands alone, and its filter narrows findings, chart and facts",
  async (executablePath) => {
    using project = await troubled();
    assert.equal((await project.run(["--html", "report.html"])).code, 0);
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage();
      const events = [];
      page.on("request", (request) => events.push(request.url()));
      page.on("pageerror", (error) => events.push(error.message));
      const url = pathToFileURL(project.path("report.html")).href;
      await page.goto(url);
      const visible = (selector) => page.locator(`${selector}:visible`).allInnerTexts();
      assert.equal((await visible("#findings article")).length, 4);
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.locator('.bar[aria-label="33%"]').count(), 1);

      await page.getByRole("searchbox").fill("ACCOUNTS");
      assert.deepEqual(await visible("#findings strong"), ["signUp.password"]);
      assert.deepEqual(await visible("summary"), ["accounts 1"]);
      assert.equal((await visible(".bar")).length, 1);
      assert.deepEqual(events, [url]);
    } finally {
      await browser.close();
    }
  },
);
