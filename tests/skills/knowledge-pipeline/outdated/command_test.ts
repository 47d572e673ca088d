import assert from "node:assert/strict";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { Project } from "../core/support.ts";

const FILES = {
  "src/plans.ts": "export const PLANS = {\n  plus: { seats: 5 },\n  team: { seats: 50 },\n};\n" +
    "export function seatsOf(plan) {\n  return PLANS[plan].seats;\n}\n",
  "src/mail.ts": "export function sendInvite() {}\n",
  "package.json": '{ "scripts": { "db:seed": "node seed.js" } }\n',
  "docs/plans.mdx": "# Plans\n\n| Plan | Users |\n| --- | --- |\n| Plus | Up to 5 seats |\n\n" +
    "Setting up takes 5 minutes.\n",
  "templates/help/plans.html": "<h1>{{ title }}</h1>\n<p>The Plus plan has\n5 seats.</p>\n",
  "CHANGELOG.md": "The Plus plan has 5 seats.\n",
  "AGENTS.md":
    "Invitations go through `sendInvite` in `src/mail.ts`.\n\nRun `npm run db:seed`.\n\n" +
    "Name a new page like `src/your_page.ts`, and use `useState`.\n",
};

function committed(files = {}) {
  const project = new Project({ ...FILES, ...files });
  project.commit();
  return project;
}

const places = ({ outdated }) => outdated.map(({ path, line }) => `${path}:${line}`);

async function json(project, ...args) {
  return JSON.parse((await project.run([...args, "--json"])).stdout);
}

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`--since names the passages that state the old value, under the ${launcher} launcher`, async () => {
    using project = committed();
    project.edit("src/plans.ts", "seats: 5 ", "seats: 10 ");
    const args = [
      "knowledge-pipeline",
      "--since=HEAD",
      "--no-write",
      "--fail-on=outdated",
      "--json",
    ];
    const { code, json } = await lorekit(args, { cwd: project.path("."), launcher });
    assert.equal(code, 1);
    assert.deepEqual(places(json), ["docs/plans.mdx:5", "templates/help/plans.html:3"]);
    assert.deepEqual(json.outdated[0], {
      path: "docs/plans.mdx",
      line: 5,
      text: "| Plus | Up to 5 seats |",
      reason: "`seats` is now 10, not 5.",
      change: json.changes[0],
      corrected: "| Plus | Up to 10 seats |",
    });
    assert.deepEqual(json.skipped, [{
      path: "CHANGELOG.md",
      reason: "not counted as documentation: a record of the past",
    }]);
  });
}

Deno.test("no change outdates nothing, and neither does one that mends its documents", async () => {
  using project = committed();
  assert.deepEqual((await json(project, "--since=HEAD")).outdated, []);
  project.edit("src/plans.ts", "seats: 5 ", "seats: 10 ");
  project.edit("docs/plans.mdx", "Up to 5 seats", "Up to 10 seats (5 seats until May)");
  project.edit("templates/help/plans.html", "5 seats", "10 seats");
  assert.deepEqual((await json(project, "--since=HEAD")).outdated, []);
});

Deno.test("the configuration adds documents and takes them out", async () => {
  const knowledge = { documentInclude: ["CHANGELOG.md"], documentExclude: ["docs", "templates"] };
  using project = committed({ "harness.config.json": JSON.stringify({ knowledge }) });
  project.edit("src/plans.ts", "seats: 5 ", "seats: 10 ");
  assert.deepEqual(places(await json(project, "--since=HEAD")), ["CHANGELOG.md:1"]);
});

Deno.test("a drifted fact lists its passages in the plain gate", async () => {
  using project = committed();
  await project.run(["--fix"]);
  project.edit("src/plans.ts", "seats: 5 ", "seats: 10 ");
  const result = await json(project);
  assert.deepEqual(places(result), ["docs/plans.mdx:5", "templates/help/plans.html:3"]);
  assert.match((await project.run([])).stdout, /\| Plus \| Up to 10 seats \|/);
});

function rot(project) {
  project.git("mv", "src/mail.ts", "mail.ts");
  project.edit("mail.ts", "sendInvite", "invite");
  project.write({ "package.json": '{ "scripts": { "seed": "node seed.js" } }\n' });
}

Deno.test("--check-references tells what has rotted from placeholders and others' names", async () => {
  using project = committed();
  assert.equal((await project.run(["--check-references"])).stdout.trim(), "Nothing is outdated.");
  rot(project);
  project.commit();
  const result = await json(project, "--check-references");
  assert.equal(result.verdict, "warn");
  assert.deepEqual(result.outdated.map(({ line, reason, change }) => [line, reason, change]), [
    [
      1,
      "`sendInvite`, once in `src/mail.ts`, no longer exists. " +
      "`src/mail.ts` no longer exists; it is probably `mail.ts` now.",
      null,
    ],
    [
      3,
      "The script `db:seed`, once in `package.json`, no longer exists; it is probably `seed` now.",
      null,
    ],
  ]);
  assert.equal(result.outdated[1].corrected, "Run `npm run seed`.");
});

Deno.test("without history only what is certain is reported, and a remark says so", async () => {
  using project = new Project({ ...FILES, "README.md": "See [the plans](docs/pricing.md).\n" });
  project.write({ "package.json": "{}", "AGENTS.md": "`npm run db:seed`\n\nSee `src/gone.ts`.\n" });
  const result = await json(project, "--check-references");
  assert.deepEqual(places(result), ["AGENTS.md:1", "README.md:1"]);
  assert.match(result.remarks.join(), /no git history/);
});
