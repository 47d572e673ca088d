import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../mod.ts";
import { TempProject } from "../../../support/project.ts";

const FILES = {
  "api/openapi.yaml": `openapi: 3.0.3
paths:
  /loans:
    get:
      responses: { 200: { content: { application/json: { schema: { $ref: "./loan.json" } } } } }
`,
  "api/loan.json": '{ "properties": { "days": { "type": "integer", "maximum": 30 } } }',
  "db/migrations/1_a.sql": "CREATE TABLE loans (days int DEFAULT 7, fee int);",
  "db/migrations/2_b.sql": "ALTER TABLE loans DROP fee, ADD code text UNIQUE;",
  "db/migrations/3_c.sql": "ALTER TABLE loans ALTER days SET DEFAULT 14;",
  "config/app.yml": "refund-days: 30\nport: 80\napi-token: 8f3k2j4h5g6f7d8s\n",
};

async function recorded(files: Record<string, string> = FILES) {
  const project = new TempProject(files);
  await runKnowledgePipeline(project.root, { fix: true });
  return project;
}

async function gate({ root }: TempProject) {
  const { verdict, findings, unreadable } = await runKnowledgePipeline(root);
  return [
    verdict,
    ...findings.map(({ classification, name }) => `${classification} ${name}`),
    ...unreadable.map(({ path }) => `unreadable ${path}`),
  ];
}

Deno.test("the graph holds contracts, the schema that migrations end in, and settings that are rules", async () => {
  using project = new TempProject(FILES);
  const { facts } = await runKnowledgePipeline(project.root);
  assert.deepEqual(
    facts.map(({ extractor, name, content }) => `${extractor} ${name}: ${content}`).sort(),
    [
      "contracts GET /loans: GET /loans: loan",
      "contracts loan: { days: integer (maximum 30) }",
      "schemas loans.code: optional, unique (code)",
      "schemas loans.days: optional, default 14",
      "settings refund-days: 30",
    ],
  );
});

Deno.test("the gate fails on a part of a contract, a new migration and a setting", async () => {
  using project = await recorded();
  project.edit("config/app.yml", "port: 80", "port: 81");
  project.write({ "db/migrations/4_d.sql": "CREATE INDEX by_days ON loans (days);" });
  assert.deepEqual(await gate(project), ["pass"]);
  project.edit("api/loan.json", "30", "3");
  project.edit("config/app.yml", "30", "3");
  project.write({ "db/migrations/5_e.sql": "ALTER TABLE loans ALTER days SET NOT NULL;" });
  assert.deepEqual((await gate(project)).sort(), [
    "drifted loan",
    "drifted loans.days",
    "drifted refund-days",
    "fail",
  ]);
});

Deno.test("a broken file hides the facts of those that are read with it, and none is called gone", async () => {
  using project = await recorded();
  project.edit("api/loan.json", "} } }", "");
  project.edit("db/migrations/1_a.sql", ");", "");
  const said = await gate(project);
  assert.deepEqual(said.filter((it) => /^(stale|drifted)/.test(it)), []);
  assert.ok(
    said.includes("unreadable api/loan.json") && said.includes("unreadable db/migrations/1_a.sql"),
  );
});

Deno.test("migrations add to a schema beside them only what it does not say", async () => {
  using project = new TempProject({
    "prisma/schema.prisma": "model Loan {\n  days Int @default(7)\n}\n",
    "prisma/migrations/1_a/migration.sql":
      'CREATE TABLE "Loan" (days int DEFAULT 7 CHECK (days > 0));',
  });
  const { facts } = await runKnowledgePipeline(project.root);
  assert.deepEqual(facts.map(({ path, content }) => [path.split("/")[1], content]).sort(), [
    ["migrations", "check days > 0"],
    ["schema.prisma", "required, default 7"],
  ]);
});
