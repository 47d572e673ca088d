import assert from "node:assert/strict";
import { collectEvidence } from "../../../skills/collect-evidence/mod.ts";
import { post } from "../../support/fake_github.ts";
import { endless, json } from "../../support/fake_server.ts";
import { manifest, SHA, World } from "./world.ts";

const REQUIRED = [
  /pulls\/42$/,
  /issues\/42\/comments/,
  /pulls\/42\/commits/,
  /pulls\/42\/comments/,
  /reviews/,
];
const FILES = /\/files/;

function assertOnly(result: object, missing: string) {
  const { sufficiency: { verdict, missing: found, reason }, ...rest } = result as Awaited<
    ReturnType<World["collect"]>
  >;
  assert.deepEqual([verdict, found, rest], ["insufficient", [missing], {}]);
  assert.notEqual(reason, "");
}

function withNote(world: World) {
  world.project.commit();
  world.project.git("notes", "add", "-m", "A note", SHA);
  world.github.git = world.project;
  world.listEverything("a1b2c3d");
}

Deno.test("a token that expires on any call in turn leaves nothing but the verdict", async () => {
  for (let call = 0;; call++) {
    await using world = new World();
    withNote(world);
    world.pull.reviewComments = Array.from({ length: 150 }, () => post("dev", "nit"));
    world.github.expireAt(call);
    const result = await world.collect({ directory: undefined });
    if (world.github.requests.length > call) {
      assertOnly(result, "github_auth");
      continue;
    }
    assert.deepEqual([call, result.evidence.memento.length, result.warnings], [14, 1, []]);
    break;
  }
});

Deno.test("each failure of each required call has its verdict", async () => {
  await using world = new World();
  for (const call of [...REQUIRED, FILES]) {
    world.github.fail(call, 403, 1);
    assertOnly(await world.collect(), "github_auth");
    world.github.throttle(call, { seconds: 3600, times: 1 });
    assertOnly(await world.collect({ retries: 2 }), "github_rate_limit");
  }
  for (const call of REQUIRED) {
    world.github.fail(call, 422, 1);
    assertOnly(await world.collect(), "github_unavailable");
  }
  world.github.fail(/commits/, 500);
  assertOnly(await world.collect(), "github_unavailable");
  world.github.pulls.clear();
  const { code, json } = await world.run(["41"]);
  assertOnly(json, "pull_request");
  assert.equal(code, 1);
});

Deno.test("an issue's number is not a pull request without a manifest", async () => {
  await using world = new World();
  world.github.issues.set(7, {});
  assertOnly((await world.run(["7"])).json, "pull_request");
});

Deno.test("a refused token does not wait for other calls", async () => {
  await using world = new World();
  world.github.hang("/");
  world.github.fail(FILES, 401);
  assertOnly(await world.collect({ timeoutMs: 2 ** 30 }), "github_auth");
});

Deno.test("a brief rate limit and a passing fault are waited out", async () => {
  await using world = new World();
  world.github.throttle(FILES, { times: 1 });
  world.github.fail(/pulls\/42$/, 502, 1);
  assert.deepEqual((await world.run(["42"])).json.warnings, []);
});

Deno.test("an unavailable file list falls back to the manifest's, and empty lists are named", async () => {
  await using world = new World();
  world.github.fail(FILES, 422, 1);
  const { changed_files, sufficiency, warnings } = await world.collect();
  assert.deepEqual([changed_files, sufficiency.verdict], [["src/pay.ts"], "sufficient"]);
  assert.match(warnings[0], /the manifest's, unverified/);

  Object.assign(world.pull, { files: [], commits: [] });
  world.say(manifest({}, { changed_files: [] }));
  const { code, json } = await world.run(["42"]);
  assert.deepEqual([code, json.sufficiency.missing], [1, ["changed_files", "commits"]]);
  assert.equal(json.evidence.pr.title, "The title");
});

Deno.test("a token without access to notes or GraphQL still gives the bundle, and says so", async () => {
  await using world = new World();
  withNote(world);
  world.pull.reviewComments = [post("dev", "nit")];
  world.github.fail(/\/git\/|graphql/, 403);
  world.github.fail(/reviews/, 404);
  const { sufficiency, evidence, warnings } = await world.collect();
  assert.deepEqual([sufficiency.verdict, evidence.memento[0].summary], ["sufficient", "A note\n"]);
  assert.equal(evidence.pr.review_comments[0].resolved, null);
  assert.match(warnings.join("\n"), /notes from GitHub.*\n.*the reviews.*\n.*threads are resolved/);
});

Deno.test("a failing optional source gives a reason and never insufficient", async () => {
  await using world = new World();
  world.listEverything();
  const others = [world.linear, world.slack, world.notion];
  const assertUnread = async (reason: RegExp, options = {}) => {
    const bundle = await world.collect(options);
    const { linear, slack, notion } = bundle.evidence;
    assert.equal(bundle.sufficiency.verdict, "sufficient");
    assert.deepEqual([linear[0].title, linear[0].comments, slack[0].content, notion[0].content], [
      null,
      [],
      null,
      null,
    ]);
    for (const entry of [linear[0], slack[0], notion[0]]) {
      assert.equal(entry.retrieved, false);
      assert.match(entry.reason!, reason);
    }
    for (const { token } of others) assert.ok(!JSON.stringify(bundle).includes(token));
  };
  const tokenless = ({ endpoint }: { endpoint: { url: string } }) => ({ url: endpoint.url });
  const [linear, slack, notion] = others.map(tokenless);
  await assertUnread(/is not set/, { linear, slack, notion });
  assert.deepEqual(others.flatMap(({ requests }) => requests), []);
  for (const service of others) service.throttle("/", { seconds: 3600 });
  await assertUnread(/rate limit/);
  for (const service of others) service.override("/", () => new Response("<html>"));
  await assertUnread(/without JSON/);
  for (const service of others) service.override("/", () => endless());
  await assertUnread(/larger than the limit/);
  for (const service of others) {
    const message = `Echo ${service.token}`;
    service.override("/", () => json({ code: "x", message, errors: [{ message }] }, 500));
  }
  await assertUnread(/500/);
});

Deno.test("a link that is not the service's own is never requested", async () => {
  await using world = new World();
  const url = `${world.slack.origin}/archives/C1/p1700000000000100`;
  world.say(manifest({ slack: [{ url }], notion: [{ url }], linear: [{ id: "NO-1" }] }));
  const { linear, slack, notion } = (await world.collect()).evidence;
  assert.deepEqual([linear, slack, notion].map(([entry]) => entry.retrieved), [
    false,
    false,
    false,
  ]);
  assert.deepEqual([world.slack.requests, world.notion.requests], [[], []]);
});

Deno.test("another host's pull request is not looked for on github.com", async () => {
  const fetch = () => assert.fail("no request is due");
  const url = "https://git.example/acme/shop/pull/42";
  await assert.rejects(collectEvidence(url, { fetch }), /set GITHUB_API_URL/);
});

Deno.test("a pull request on github.com is not looked for on an Enterprise server", async () => {
  const fetch = () => assert.fail("no request is due");
  const github = { url: "https://git.example/api/v3" };
  const url = "https://github.com/acme/shop/pull/42";
  await assert.rejects(collectEvidence(url, { fetch, github }), /Cannot reach "github.com"/);
});
