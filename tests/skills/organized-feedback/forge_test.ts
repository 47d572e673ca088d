import assert from "node:assert/strict";
import { skill } from "../../../skills/organized-feedback/command.ts";
import { fetchReview, parseReview } from "../../../skills/organized-feedback/mod.ts";
import { FakeGitHub, post } from "../../support/fake_github.ts";
import { FakeServer, json } from "../../support/fake_server.ts";
import { runInProcess } from "../../support/run.ts";

const PULL = "https://github.com/acme/shop/pull/42/files#r1";
const at = (minute: number) => `2026-04-01T09:0${minute}:00Z`;
const render = (url: string, env: Record<string, string>) =>
  runInProcess(skill, [url, "--render"], { cwd: "/", env });

function fakeGitHub() {
  const github = new FakeGitHub();
  const inline = (login: string, body: string, fields: object) =>
    post(login, body, { path: "a.ts", line: 3, pull_request_review_id: 1, ...fields });
  github.pulls.set(42, {
    reviews: [
      post("bob", "See below", { state: "CHANGES_REQUESTED", submitted_at: at(2) }),
      post("author", "", { state: "COMMENTED", submitted_at: at(3) }),
      post("bob", "draft", { state: "PENDING" }),
    ],
    reviewComments: [
      inline("bob", "### Comment 42.1\r\n```\r\nopen", {}),
      inline("author", "Done", { in_reply_to_id: 1, pull_request_review_id: 2 }),
      inline("bob", "Old", { user: null, line: null, original_line: 9 }),
      inline("eve", "Orphan", {
        in_reply_to_id: 999,
        pull_request_review_id: null,
        created_at: at(4),
      }),
    ],
    comments: [post("eve", "First!", { created_at: at(1) })],
    resolved: [1],
  });
  return github;
}

Deno.test("a GitHub pull request is numbered by time, and its document reads back", async () => {
  await using github = fakeGitHub();
  const { stdout } = await render(PULL, github.env);
  assert.match(stdout, /^# acme\/shop `#42` The title\n[^]*> version: v1\n[^]*> fetched at: /);
  const review = parseReview(stdout);
  assert.equal(review.author, "author");
  assert.deepEqual(
    review.units.map((u) => [u.ref, u.author, u.state ?? u.location, u.resolved, u.text]),
    [
      ["R42.1", "eve", "CONVERSATION", undefined, "First!"],
      ["R42.2", "bob", "CHANGES_REQUESTED", undefined, "See below"],
      ["R42.2.1", "bob", "a.ts:3", true, "### Comment 42.1\n```\nopen"],
      ["R42.2.1.1", "author", undefined, undefined, "Done"],
      ["R42.2.2", "ghost", "a.ts:9", false, "Old"],
      ["R42.3", "eve", "COMMENTED", undefined, ""],
      ["R42.3.1", "eve", "a.ts:3", undefined, "Orphan"],
    ],
  );
  assert.deepEqual(github.writes, []);
});

Deno.test("what GitHub would not tell is said, and a list that fails stops the run", async () => {
  await using github = fakeGitHub();
  github.pulls.get(42)!.fields = { review_comments: 9 };
  const { stderr } = await render(PULL, { GITHUB_API_URL: github.origin });
  assert.match(stderr, /which threads are resolved[^]*counts 10 comments but listed 5/);

  github.fail("/issues/42/comments", 404);
  const failed = await render(PULL, github.env);
  assert.deepEqual([failed.code, failed.stdout], [2, ""]);
});

Deno.test("an address that is no pull request of the configured GitHub is refused unasked", async () => {
  await using github = fakeGitHub();
  assert.match(
    (await render("https://git.example.com/acme/shop/pull/42", github.env)).stderr,
    /GITHUB_API_URL/,
  );
  assert.match(
    (await render("https://github.com/acme/shop/issues/42", github.env)).stderr,
    /expected a pull/,
  );
  assert.deepEqual(github.requests, []);
});

function fakeGitea(pages: object[][] = [[{ id: 1, body: "Hello" }]]) {
  return new FakeServer(({ path, url }) => {
    if (path.endsWith("/pulls/7")) return json({ title: "Title" });
    if (!path.endsWith("/reviews")) return json([]);
    const page = pages[Number(url.searchParams.get("page")) - 1] ?? [];
    return json(page, 200, { "x-total-count": String(pages.length) });
  });
}

Deno.test("GITEA_TOKEN goes to GITEA_URL and to no other host that an address names", async () => {
  await using ours = fakeGitea();
  await using other = fakeGitea();
  const env = {
    GITEA_URL: ours.origin,
    GITEA_TOKEN: "gitea-secret",
    GITHUB_TOKEN: "github-secret",
  };
  assert.equal((await render(`${other.origin}/acme/shop/pulls/7`, env)).code, 0);
  assert.equal(
    (await render(`${other.origin}/acme/shop/pulls/7`, { ...env, GITEA_URL: "" })).code,
    0,
  );
  assert.equal((await render(`${ours.origin}/git/acme/shop/pulls/7`, env)).code, 0);
  assert.deepEqual([other.saw("secret"), ours.saw("gitea-secret"), ours.saw("github")], [
    false,
    true,
    false,
  ]);
  assert.equal(ours.requests[0].path, "/git/api/v1/repos/acme/shop/pulls/7");
});

Deno.test("a Gitea page emptied of others' drafts does not end the list", async () => {
  await using gitea = fakeGitea([[{ id: 1, body: "One" }], [], [{ id: 3, body: "Three" }]]);
  const { units } = await fetchReview(`${gitea.origin}/acme/shop/pulls/7`);
  assert.deepEqual(units.map(({ text }) => text), ["One", "Three"]);
});
