import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { adf, FakeJira } from "../../../support/fake_atlassian.ts";
import { policy } from "../core/support.ts";
import { ConnectedProject, loopbackFetch } from "./support.ts";

const PAY = { jira: { project: "PAY" } };
const CODE = { "src/payments/refunds.ts": "export const REFUND_WINDOW_DAYS = 30;\n" };
const saying = (text: string) => ({ summary: "Payments", description: adf(text) });

function fill(jira: FakeJira) {
  return [
    jira.put("PAY-1", saying("The refund window is 14 days.")),
    jira.put("PAY-2", saying("The session timeout is 20 minutes.")),
    jira.put("PAY-3", saying("The settlement SLA is 24 hours.")),
  ];
}

Deno.test("tickets and their comments are paged to the end, within project and filters", async () => {
  await using jira = new FakeJira();
  const links = fill(jira);
  const comments = ["Hello.", "Thanks!", "Noted.", "Fine.", "The late fee is 5%."];
  jira.put("PAY-3", { comments, labels: ['say "hi"'] });
  jira.put("OPS-1", saying("The backup interval is 6 hours."));
  using project = new ConnectedProject(PAY, jira.env);
  assert.deepEqual(await project.claims(), [
    `14 days ${links[0]}`,
    `20 minutes ${links[1]}`,
    `24 hours ${links[2]}`,
    `5% ${links[2]}`,
  ]);
  const filters = { status: ["Open"], labels: ['say "hi"'] };
  using filtered = new ConnectedProject({ jira: { filters } }, jira.env);
  assert.deepEqual(await filtered.claims(), [`24 hours ${links[2]}`, `5% ${links[2]}`]);
});

Deno.test("a later run reads only what changed, and sees edits, answers and deletions", async () => {
  await using jira = new FakeJira();
  const links = fill(jira);
  using project = new ConnectedProject(PAY, jira.env);
  await project.result("--fix", "--ci");
  const textQueries = () =>
    jira.requests.splice(0).map(({ url }) => url.searchParams)
      .filter((query) => query.get("fields") !== "updated").map((query) => query.get("jql"));
  textQueries();
  assert.deepEqual([await project.changes(), textQueries()], [[], []]);

  jira.put("PAY-1", saying("The refund window is 21 days."));
  jira.put("PAY-2", { comments: ["The late fee is 5%."] });
  jira.tickets.delete("PAY-3");
  const expected = [`drifted ${links[0]}`, `new ${links[1]}`, `stale ${links[2]}`];
  assert.deepEqual(await project.changes(), expected);
  assert.deepEqual(textQueries(), [
    'project = "PAY" AND key in ("PAY-1", "PAY-2") ORDER BY created ASC',
  ]);
  project.forgetCache();
  assert.deepEqual(await project.changes(), expected);
});

Deno.test("a ticket contradicts the code, and a document, unless it was turned down", async () => {
  for (const files of [CODE, policy("The refund window is 30 days.")]) {
    await using jira = new FakeJira();
    const link = jira.put("PAY-1", saying("The refund window is 14 days."));
    using project = new ConnectedProject(PAY, jira.env, files);
    const [finding, ...others] = (await project.result()).findings;
    assert.deepEqual([finding.classification, others], ["contradicting", []]);
    assert.deepEqual(
      finding.sources.map(({ path }) => path).sort(),
      [link, ...Object.keys(files)].sort(),
    );
    for (const resolution of ["Won't Do", "Duplicate", "Rejected"]) {
      jira.put("PAY-1", { status: "Closed", resolution });
      assert.deepEqual(await project.changes(), [], resolution);
    }
    jira.put("PAY-1", { resolution: "Done" });
    assert.equal((await project.result()).verdict, "fail");
  }
});

Deno.test("a failure, even half-way, is named and makes nothing stale", async () => {
  await using jira = new FakeJira();
  fill(jira);
  using project = new ConnectedProject(PAY, jira.env);
  await project.result("--fix", "--ci");
  const graph = project.read(".harness/knowledge/graph.jsonl");
  async function assertNamed(reason: RegExp) {
    const { findings, unreadable: [failure] } = await project.result("--fix", "--ci");
    assert.deepEqual([findings, failure.path, failure.unchecked.length], [[], "jira", 3]);
    assert.match(failure.reason, reason);
    assert.equal(project.read(".harness/knowledge/graph.jsonl"), graph);
  }
  project.env = { ...jira.env, JIRA_API_KEY: "" };
  await assertNamed(/JIRA_API_KEY is not set/);
  project.env = { ...jira.env, JIRA_BASE_URL: "" };
  await assertNamed(/JIRA_BASE_URL is not set/);
  project.env = { ...jira.env, JIRA_API_KEY: "bot@example.com:expired" };
  await assertNamed(/401/);
  project.env = jira.env;
  jira.fail(({ url }) => url.searchParams.has("nextPageToken"), 400, 1);
  await assertNamed(/400/);
  jira.override("search", () => Response.json({}), 1);
  await assertNamed(/without a list/);
  assert.deepEqual((await project.result()).unreadable, []);
});

Deno.test("the library takes the endpoint and fetch, and a token in any usual form", async () => {
  await using jira = new FakeJira();
  fill(jira);
  using project = new ConnectedProject(PAY, {});
  for (const token of [jira.token, btoa(jira.token), `Basic ${btoa(jira.token)}`]) {
    let calls = 0;
    const { facts } = await runKnowledgePipeline(project.root, {
      write: false,
      connectors: { jira: { url: jira.origin, token } },
      fetch: (input, init) => (calls++, loopbackFetch(input, init)),
    });
    assert.deepEqual([facts.map(({ source }) => source), calls], [["jira", "jira", "jira"], 2]);
  }
  assert.equal(project.exists(".harness"), false);
});

Deno.test("a token is never sent in the clear to another machine", async () => {
  using project = new ConnectedProject(PAY, {});
  const { unreadable } = await runKnowledgePipeline(project.root, {
    connectors: { jira: { url: "http://jira.example", token: "a:b" } },
    fetch: () => assert.fail("A request was made"),
  });
  assert.match(unreadable[0].reason, /must be an https address/);
});

Deno.test("through the gateway for scoped tokens, claims link to the site", async () => {
  await using jira = new FakeJira();
  const link = jira.put("PAY-1", { summary: "The late fee is 5%." });
  using project = new ConnectedProject({ jira: {} }, { ...jira.env, JIRA_BASE_URL: jira.gateway });
  assert.deepEqual(await project.claims(), [`5% ${link}`]);
});
