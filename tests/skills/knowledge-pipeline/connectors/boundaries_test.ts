import assert from "node:assert/strict";
import { adf, FakeConfluence, FakeJira } from "../../../support/fake_atlassian.ts";
import { FakeSlack } from "../../../support/fake_slack.ts";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { assertSandbox } from "../../../support/sandbox.ts";
import { GRAPH } from "../core/support.ts";
import { ConnectedProject, daysAgo } from "./support.ts";

const ALL = {
  jira: { project: "PAY" },
  slack: { channels: ["C1"] },
  confluence: { spaceKey: "ENG" },
};
const CODE = { "src/payments/refunds.ts": "export const REFUND_WINDOW_DAYS = 30;\n" };

Deno.test("the graph, the files beside it and every report hold claims, not conversation", async () => {
  await using jira = new FakeJira();
  await using slack = new FakeSlack();
  await using wiki = new FakeConfluence();
  const links = [
    jira.put("PAY-1", {
      summary: "Complaint from Zebracorp",
      description: adf(
        "Zebracorp threatens to leave. The refund window is 14 days. Keep the lawsuit quiet.",
      ),
      comments: ["Given the lawsuit, exports must be encrypted."],
    }),
    slack.addThread("C1", daysAgo(1), [
      { text: "Layoffs are coming, by the way." },
      { text: "Because of the Zebracorp lawsuit, the late fee is 5%. Layoffs aside." },
    ]).replace("acme.", ""),
    wiki.put("1", "Zebracorp lawsuit", adf("Layoffs follow.", "The trial period is 7 days.")),
  ];
  using project = new ConnectedProject(ALL, { ...jira.env, ...slack.env, ...wiki.env }, CODE);
  const outputs = [await project.run(["--fix", "--ci", "--coverage", "--html", "report.html"])];
  for (const format of ["json", "markdown", "github", "sarif"]) {
    outputs.push(await project.run(["--format", format, "--check-contradictions"]));
  }
  const graph = project.read(GRAPH);
  for (const kept of [...links, "14 days", "5%", "7 days", "must be encrypted"]) {
    assert.ok(graph.includes(kept), kept);
  }
  const files = Object.keys(project.snapshot()).map((name) => [name, project.read(name)]);
  const reports = outputs.map(({ stdout, stderr }, index) => [`report ${index}`, stdout + stderr]);
  for (const [name, text] of [...files, ...reports]) {
    assert.doesNotMatch(text, /test-token|threatens|quiet/i, name);
    // The git-ignored cache also keeps what only the comparison needs: word stems, and lists.
    if (!name.includes("/cache/")) assert.doesNotMatch(text, /zebracorp|lawsuit|layoffs/i, name);
  }
});

Deno.test("the project cannot choose variables, and is told of keys that do nothing", async () => {
  await using jira = new FakeJira();
  await using other = new FakeJira();
  const settings = { apiKeyEnv: "SECRET", baseUrlEnv: "ELSEWHERE", filters: { label: ["x"] } };
  const env = { ...jira.env, SECRET: "hunter2hunter2", ELSEWHERE: other.origin };
  using project = new ConnectedProject({ jira: settings, figma: {} }, env);
  const { remarks } = await project.result();
  assert.deepEqual(
    remarks.map((remark) => /graph\.connectors\.([\w.]+)/.exec(remark)?.[1]),
    ["jira.apiKeyEnv", "jira.baseUrlEnv", "jira.filters.label", "figma"],
  );
  assert.deepEqual([jira.saw(btoa(jira.token)), jira.saw("hunter2"), other.requests], [
    true,
    false,
    [],
  ]);
});

Deno.test("a wrong setting stops the run, and names its key", async () => {
  const wrong = [
    [{ jira: { filters: { status: "Done" } } }, "jira.filters.status"],
    [{ slack: { channels: ["#general"] } }, "slack.channels"],
    [{ slack: { channels: ["C1"], lookbackDays: -1 } }, "slack.lookbackDays"],
    [{ confluence: {} }, "confluence.spaceKey"],
  ] as const;
  for (const [connectors, key] of wrong) {
    using project = new ConnectedProject(connectors, {});
    const { code, stderr } = await project.run();
    assert.deepEqual(
      [code, stderr.includes(`"graph.connectors.${key}" must be`)],
      [2, true],
      stderr,
    );
  }
});

Deno.test("the grant has the host and variables of configured connectors only", async () => {
  await using jira = new FakeJira();
  await using slack = new FakeSlack();
  using project = new ConnectedProject({ jira: { apiKeyEnv: "SECRET" } }, {});
  await assertSandbox(["knowledge-pipeline"], {
    cwd: project.root,
    env: { ...jira.env, ...slack.env, SECRET: "secret" },
    allowed: [["net", String(jira.port)], ["env", "JIRA_API_KEY"]],
    refused: [["net", String(slack.port)], ["env", "SLACK_BOT_TOKEN"], ["env", "SECRET"]],
  });
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`the ${launcher} launcher syncs all three, and saves nothing with --no-write`, async () => {
    await using jira = new FakeJira();
    await using slack = new FakeSlack();
    await using wiki = new FakeConfluence();
    jira.put("PAY-1", { summary: "Raise the refund window to 45 days" });
    slack.addThread("C1", daysAgo(1), [{ text: "The late fee is 5%." }]);
    wiki.put("1", "Billing", adf("The trial period is 7 days."));
    const env = { ...jira.env, ...slack.env, ...wiki.env };
    using project = new ConnectedProject(ALL, env);
    const args = ["knowledge-pipeline", "--no-write", "--json"];
    const { json } = await lorekit(args, { cwd: project.root, env, launcher });
    assert.deepEqual(
      json.facts.map(({ source, content }) => `${source} ${content}`),
      ["confluence 7 days", "jira 45 days", "slack 5%"],
    );
    assert.equal(project.exists(".harness"), false);
  });
}

Deno.test("a credential in a ticket does not reach the graph", async () => {
  await using jira = new FakeJira();
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  jira.put("PAY-1", {
    summary: "Deploys",
    description: adf(`Releases must be signed with ${token}.`),
  });
  using project = new ConnectedProject({ jira: ALL.jira }, jira.env, CODE);
  await project.run(["--fix", "--ci"]);
  assert.match(project.read(GRAPH), /must be signed with <secret/);
  assert.doesNotMatch(project.read(GRAPH), /a1B2c3/i);
});
