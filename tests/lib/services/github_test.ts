import assert from "node:assert/strict";
import { GitHubClient } from "../../../lib/services/github/client.ts";
import { derivedGraphqlUrl } from "../../../lib/services/github/endpoint.ts";
import { parseGitHubLink, parseRemote } from "../../../lib/services/github/links.ts";
import { FakeGitHub, post } from "../../support/fake_github.ts";
import { FakeServer, json } from "../../support/fake_server.ts";

const PULL = { owner: "acme", repo: "shop", number: 7 };
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `n${n}`);

function client(fake: FakeGitHub, options = {}) {
  return new GitHubClient({ ...fake.endpoint, fetch, backoffMs: 1, ...options });
}

Deno.test("lists are paged to their end, in order, under the pinned API version", async () => {
  await using fake = new FakeGitHub();
  fake.pulls.set(7, { comments: numbered(420).map((body) => post("dev", body)) });
  assert.deepEqual((await client(fake).comments(PULL)).map(({ body }) => body), numbered(420));
  const versions = fake.requests.map(({ headers }) => headers.get("x-github-api-version"));
  assert.deepEqual(versions, Array(5).fill("2022-11-28"));
});

Deno.test("a link to another origin is asked of the configured one, and a loop fails", async () => {
  await using fake = new FakeGitHub();
  await using other = new FakeServer();
  fake.pulls.set(7, { files: ["a", "b"] });
  const link = `<${other.origin}/repositories/1/pulls/7/files?per_page=1&page=2>; rel="next"`;
  fake.override("/repos/", () => json([{ filename: "a" }], 200, { link }));
  assert.deepEqual((await client(fake).files(PULL)).map(({ path }) => path), ["a", "b"]);
  assert.equal(other.requests.length, 0);
  fake.override("/files", () => json([], 200, { link }));
  await assert.rejects(client(fake).files(PULL), /repeats itself/);
});

Deno.test("a page too large for GitHub is asked for again in smaller ones", async () => {
  await using fake = new FakeGitHub();
  fake.pulls.set(7, { files: numbered(70) });
  fake.fail(({ url }) => url.searchParams.get("per_page") === "100", 502);
  assert.equal((await client(fake).files(PULL)).length, 70);
});

Deno.test("a renamed repository is followed", async () => {
  await using fake = new FakeGitHub();
  fake.pulls.set(7, {});
  fake.override("/old/", () => json({}, 301, { location: "/repositories/1/pulls/7" }));
  assert.equal((await client(fake).pullRequest({ ...PULL, repo: "old" })).title, "The title");
});

Deno.test("refusals are told apart and explained", async () => {
  await using fake = new FakeGitHub();
  const cases: [number, string, Record<string, string>, string, RegExp][] = [
    [401, `Bad ${fake.token}`, {}, "auth", /Bad \*\*\* /],
    [403, "Not accessible", { "x-accepted-github-permissions": "issues=read" }, "auth", /issues=/],
    [403, "SAML", { "x-github-sso": "required; url=https://sso.example/a" }, "auth", /sso.example/],
    [403, "Limit", { "x-ratelimit-remaining": "0" }, "rate_limit", /rate limit/],
    [403, "You have exceeded a secondary rate limit", {}, "rate_limit", /in 60 s/],
    [429, "Slow down", { "retry-after": "120" }, "rate_limit", /in 120 s/],
    [404, "Not Found", {}, "not_found", /private/],
    [410, "Deleted", {}, "not_found", /Deleted/],
    [503, "Down", {}, "unavailable", /503/],
  ];
  for (const [status, said, headers, kind, message] of cases) {
    fake.override("/", () => json({ message: said }, status, headers));
    await assert.rejects(client(fake, { retries: 0 }).issue(PULL), { kind, message });
  }
  fake.override("/", () => new Response("<html>Sign in</html>"));
  await assert.rejects(client(fake).comments(PULL), { kind: "unavailable" });
});

Deno.test("anything but a read is refused before it is sent", async () => {
  await using fake = new FakeGitHub();
  for (const query of ["mutation { addStar }", "query A { a } mutation B { b }"]) {
    await assert.rejects(client(fake).api.query(query, {}), /only reads/);
  }
  assert.equal(fake.requests.length, 0);
});

Deno.test("a missing permission comes through octokit as it was", async () => {
  await using fake = new FakeGitHub();
  const denial = new Deno.errors.NotCapable('Requires net access to "a:1", run again');
  const denied = client(fake, { fetch: () => Promise.reject(denial) });
  await assert.rejects(denied.issue(PULL), (error) => error === denial);
});

Deno.test("thread states are paged, and need a token while REST does not", async () => {
  await using fake = new FakeGitHub();
  const reviewComments = numbered(150).map((body) => post("dev", body));
  fake.pulls.set(7, { reviewComments, resolved: [140] });
  const states = await client(fake).threadStates(PULL);
  assert.deepEqual([states.size, states.get(1)?.resolved], [150, false]);
  assert.deepEqual(states.get(140), { resolved: true, resolvedBy: "maintainer" });
  const anonymous = client(fake, { token: undefined });
  await assert.rejects(anonymous.threadStates(PULL), /needs GITHUB_TOKEN/);
  assert.equal((await anonymous.issue(PULL)).isPullRequest, true);
  assert.deepEqual(fake.writes, []);
});

Deno.test("a README is decoded, and may be absent", async () => {
  await using fake = new FakeGitHub();
  assert.equal(await client(fake).readme(PULL), undefined);
  fake.readme = "# 가게\n".repeat(20);
  assert.equal((await client(fake).readme(PULL))?.text, fake.readme);
  assert.equal((await client(fake).repository(PULL)).fullName, "acme/shop");
});

Deno.test("links, remotes and the GraphQL address are read in every form", () => {
  const shop = { owner: "acme", repo: "shop.js" };
  for (const tail of ["pull/7", "pull/7/", "pull/7/files#diff-1", "pull/7?w=1", "pull/7.diff"]) {
    const link = parseGitHubLink(`https://www.github.com/acme/shop.js/${tail}`);
    assert.deepEqual(link, { kind: "pull", host: "github.com", ...shop, number: 7 });
  }
  assert.equal(parseGitHubLink("https://github.com/acme/shop/issues/7")?.kind, "issue");
  assert.equal(parseGitHubLink("https://github.com/acme/shop.git")?.kind, "repository");
  for (const path of ["acme", "acme/shop/blob/main/a", "acme/shop/pull/new", "topics/deno"]) {
    assert.equal(parseGitHubLink(`https://github.com/${path}`), undefined);
  }
  const remotes = ["git@github.com:", "ssh://git@host:22/", "https://me:pw@github.com/", "work:"];
  for (const start of remotes) assert.deepEqual(parseRemote(`${start}acme/shop.js.git`), shop);
  for (const path of ["/srv/git/shop.git", "../shop", "file:///srv/git/shop", "C:/git/shop"]) {
    assert.equal(parseRemote(path), undefined);
  }
  assert.equal(derivedGraphqlUrl("https://git.example/api/v3"), "https://git.example/api/graphql");
});
