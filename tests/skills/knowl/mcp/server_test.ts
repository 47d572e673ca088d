import assert from "node:assert/strict";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { TempProject } from "../../../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { assertSandbox } from "../../../support/sandbox.ts";
import { ids, KnowlProject, PAY } from "../project.ts";
import { byHand, Host } from "./host.ts";

const RETRY = { category: "constraint", title: "Retry limit", content: "Three tries at most." };
const MAY_RETRY = "symbol://src/pay.ts#mayRetry";

const line = (message: object) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const HELLO = line({
  id: 0,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  },
}) + line({ method: "notifications/initialized" });

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`an agent stores, finds, rates and reviews an atom under the ${launcher} launcher`, async () => {
    using project = await KnowlProject.create();
    await using host = await Host.start(project.path("src"), { launcher });
    assert.ok((await host.call("symbols", { path: "pay.ts" })).symbols.includes(MAY_RETRY));
    const { id, created } = await host.call("store", { ...RETRY, evidence: [MAY_RETRY] });
    assert.deepEqual([created, await project.states(id)], [true, ["current"]]);
    const hit = async () => (await host.call("query", { query: "retries" })).atoms[0];
    assert.deepEqual([(await hit()).id, (await hit()).freshness], [id, "fresh"]);

    project.edit("src/pay.ts", "LIMIT = 3", "LIMIT = 5");
    const { freshness, evidence: [{ reason }] } = await hit();
    assert.deepEqual([freshness, reason], ["stale", "mayRetry in src/pay.ts has changed"]);
    assert.deepEqual(ids((await host.call("status")).atoms), [id]);

    await host.call("feedback", { itemId: id, used: true, useful: false, causedCorrection: true });
    const [row] = (await project.json("access")).correctionCausing;
    assert.deepEqual([row.id, row.retrievals, row.used, row.useful, row.corrections], [
      id,
      3,
      1,
      0,
      1,
    ]);

    await host.call("update", { itemId: id, content: "Five tries at most." });
    assert.equal((await host.call("reviewed", { itemId: id })).freshness, "fresh");
    const [about] = (await host.call("about", { path: project.path("src/pay.ts") })).atoms;
    assert.deepEqual([about.id, about.content], [id, "Five tries at most."]);
  });

  Deno.test(`the ${launcher} launcher's server answers what it was sent and ends with stdin`, async () => {
    using project = await KnowlProject.create();
    const params = { name: "knowl_store", arguments: { ...RETRY, evidence: [MAY_RETRY] } };
    const call = (id: number) => line({ id, method: "tools/call", params });
    const stdin = `${HELLO}not JSON\n${call(1)}${call(2)}`;
    const result = await lorekit(["knowl", "serve"], { cwd: project.root, stdin, launcher });
    const replies = result.stdout.trimEnd().split("\n").map((reply) => JSON.parse(reply));
    assert.deepEqual([result.code, ids(replies)], [0, [0, 1, 2]]);
    const created = replies.slice(1).map(({ result }) =>
      JSON.parse(result.content[0].text).created
    );
    assert.deepEqual(created, [true, false]);
    assert.match(result.stderr, /^Ignored a message: [^\n]*\n$/);
  });
}

Deno.test("the server has knowl's sandbox, for the project that it is given", async () => {
  using project = await KnowlProject.create();
  using elsewhere = new TempProject({ "notes.txt": "" });
  await assertSandbox(["knowl", "serve", project.path("src")], {
    cwd: elsewhere.root,
    allowed: [["read", project.path("src/pay.ts")], ["write", project.path(".knowl/x")]],
    refused: [["write", project.path("src/pay.ts")], ["read", elsewhere.path("notes.txt")], [
      "run",
      "git",
    ]],
  });
  await project.store();
  await using host = await Host.start(elsewhere.root, { args: [project.path("src")] });
  assert.equal((await host.call("status")).active, 1);
});

Deno.test("a message past the limit ends the server with a reason", async () => {
  using project = await KnowlProject.create();
  const result = await project.run(["serve"], { stdin: "x".repeat(11 * 1024 * 1024) });
  assert.deepEqual([result.code, result.stdout], [2, ""]);
  assert.match(result.stderr, /over 10 MiB/);
});

Deno.test("without a project it says what to do, and works once that is done", async () => {
  using repository = new KnowlProject({ "app/package.json": "{}", "app/src/pay.ts": PAY });
  repository.commit();
  await using host = await Host.start(repository.path("app"));
  assert.match(host.client.getInstructions()!, /lorekit knowl init/);
  assert.ok((await host.toolNames()).includes("knowl_query"));
  assert.match(await host.refusal("query", { query: "retry" }), /run "lorekit knowl init" first/);
  assert.deepEqual([repository.exists(".knowl"), repository.exists("app/.knowl")], [false, false]);
  await repository.run(["init"], { cwd: repository.path("app") });
  await host.call("store", { ...RETRY, evidence: [MAY_RETRY] });
  assert.deepEqual(await host.titles("retry"), ["Retry limit"]);
});

Deno.test("the tools", async (t) => {
  using project = await KnowlProject.create();
  await using host = await Host.start(project.root);

  await t.step("failures are tool errors that say what is wrong", async () => {
    const refusals: [string, object, RegExp][] = [
      ["query", {}, /at query/],
      ["query", { query: "x", limit: 1.5 }, /whole number/],
      ["store", { ...RETRY, category: "rumour" }, /"constraint"/],
      ["store", { ...RETRY, evidance: [MAY_RETRY] }, /takes .*evidence.*evidance/s],
      ["store", { ...RETRY, evidence: [`${MAY_RETRY}x`] }, /the nearest is/],
      ["store", { ...RETRY, evidence: ["../outside.ts"] }, /not inside/],
      ["store", { ...RETRY, content: `ghp_${"a1".repeat(18)}` }, /GitHub token/],
      ["feedback", { itemId: "ffffffff", used: true }, /there is none/],
      ["forget", {}, /has the tools knowl_query/],
    ];
    for (const [tool, args, message] of refusals) {
      assert.match(await host.refusal(tool, args), message);
    }
    assert.equal((await host.call("status")).active, 0);
  });

  await t.step("evidence may be objects, and null stands for an argument left out", async () => {
    const evidence = [
      { type: "symbol", locator: MAY_RETRY },
      { type: "commit", locator: "abc1234", relationship: "derived_from" },
      { locator: "src/pay.ts" },
    ];
    const atom = await host.call("store", { ...RETRY, evidence, tags: null });
    assert.deepEqual(atom.evidence.map((each) => Object.values(each).join(" ")), [
      `symbol ${MAY_RETRY} supports current`,
      "commit abc1234 derived_from untracked",
      "file src/pay.ts supports current",
    ]);
    const next = await host.call("store", { ...RETRY, content: "Five tries at most." });
    const retired = await host.call("update", { itemId: atom.id, supersededBy: next.id });
    assert.deepEqual([retired.status, retired.supersededById], ["superseded", next.id]);
  });

  await t.step("calls made at once all succeed", async () => {
    const titles = ["Okapi 1", "Okapi 2", "Okapi 3", "Okapi 4"];
    await Promise.all(titles.map((title) => host.call("store", { ...RETRY, title })));
    assert.deepEqual(await host.titles("okapi"), titles);
  });

  await t.step("answers are bounded and say where they are cut", async () => {
    const long = "zebra ".repeat(3000).trim();
    for (let at = 0; at < 60; at++) {
      const cites = byHand(`Long ${at}`, long).replace("title", "affectedPaths: src\ntitle");
      project.write({ [`.knowl/atoms/long-${at}.md`]: cites });
    }
    const hits = await host.text("query", { query: "zebra", limit: 1000 });
    const about = await host.text("about", { path: "src" });
    assert.ok(Math.max(hits.length, about.length) <= 24_000);
    const { atoms } = JSON.parse(hits);
    assert.equal(atoms.length, 25);
    assert.match(atoms[0].content, /… \(17\d\d\d more characters\)$/);
    assert.equal(JSON.parse(about).atoms.at(-1), "… (35 more)");
    assert.equal((await host.call("show", { itemId: atoms[0].id })).content, long);
  });

  await t.step("knowl_impact comes with its setting, within the budget", async () => {
    let notices = 0;
    host.client.setNotificationHandler(ToolListChangedNotificationSchema, () => void notices++);
    assert.ok(!(await host.toolNames()).includes("knowl_impact"));
    await host.refusal("impact");
    await project.json("config", "set", "impact.enabled", "true");
    assert.deepEqual([(await host.call("impact")).findings, notices], [[], 1]);
    const listed = await host.client.listTools();
    assert.ok(listed.tools.some(({ name }) => name === "knowl_impact"));
    assert.ok(listed.tools.length <= 10);
    assert.ok(JSON.stringify(listed).length <= 8000, `${JSON.stringify(listed).length} characters`);
  });

  await t.step("a finding is listed until it is resolved, in any natural spelling", async () => {
    const spellings = [
      (id) => ({ resolve: { id, resolution: "false_positive" } }),
      (id) => ({ resolve: { findingId: id, as: "False positive" } }),
      (id) => ({ resolve: id, as: "false-positive" }),
      (id) => ({ resolve: id, resolution: "falsePositive" }),
      (id) => ({ resolve: "false_positive", findingId: id }),
    ];
    for (const [at, spell] of spellings.entries()) {
      await project.json("impact", "read", "src/pay.ts", "--session", `s${at}`);
      project.edit("src/pay.ts", "amount *", `amount * ${at + 2} *`);
      const [finding] =
        (await host.call("impact", { tier: "certain", session: `s${at}` })).findings;
      assert.deepEqual([finding.path, finding.symbols], ["src/pay.ts", ["fee"]]);
      assert.match(await host.refusal("impact", { resolve: finding.id }), /resolve\.resolution/);
      const answer = await host.call("impact", { scope: "all", ...spell(finding.id) });
      assert.equal(answer.resolved.resolution, "false_positive");
      assert.equal(answer.precision.certain.false_positive, at + 1);
      assert.ok(!ids(answer.findings).includes(finding.id));
    }
  });
});
