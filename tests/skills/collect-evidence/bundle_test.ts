import assert from "node:assert/strict";
import { post } from "../../support/fake_github.ts";
import { manifest, World } from "./world.ts";

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `n${n}`);

Deno.test("the command prints the library's bundle, having only read", async () => {
  await using world = new World();
  world.listEverything();
  const body = "\ufeff Línea\r\n\ttwo \u0000 \\n 🙂  \n";
  world.pull.fields = { body };
  world.pull.comments!.push(post("greptile-apps[bot]", "Summary"), { user: null });
  world.pull.reviewComments = [
    post("Greptile-Apps[bot]", body, { path: "a.ts", line: 3 }),
    post("dev", "Done", { path: "a.ts", line: null, original_line: 7, in_reply_to_id: 1 }),
    post("dev", "Rename", { path: "b.ts", line: 1, subject_type: "file" }),
  ];
  world.pull.resolved = [1];
  world.pull.reviews = [
    post("lead", "Ship it", { state: "APPROVED", submitted_at: "2026-04-02T00:00:00Z" }),
    post("me", "Draft", { state: "PENDING" }),
  ];

  const { code, json, stderr } = await world.run(["42"]);
  assert.deepEqual([code, stderr], [0, ""]);
  assert.deepEqual(json, await world.collect());
  const { evidence: { pr, linear, slack, notion, greptile, memento }, ...root } = await world
    .collect();
  assert.deepEqual(root, {
    pr_number: 42,
    merge_sha: "9f8e7d6",
    base_branch: "main",
    changed_files: ["src/pay.ts"],
    sufficiency: { verdict: "sufficient", missing: [], reason: "" },
    manifest: { method: "strict", author: "member", url: null },
    warnings: [],
  });
  assert.equal(pr.body, body);
  assert.deepEqual(pr.commits, [{ sha: "a1b2c3d", message: "Retry refunds\n\nTwice at most.\n" }]);
  assert.deepEqual(
    pr.review_comments.map((c) => [c.path, c.line, c.outdated, c.in_reply_to, c.resolved]),
    [["a.ts", 3, false, null, true], ["a.ts", 7, true, 1, true], [
      "b.ts",
      null,
      false,
      null,
      false,
    ]],
  );
  assert.deepEqual(pr.issue_comments.map((c) => [c.author, c.body]), [
    ["greptile-apps[bot]", "Summary"],
    ["ghost", ""],
  ]);
  assert.deepEqual(pr.reviews, [
    {
      id: 1,
      author: "lead",
      state: "APPROVED",
      body: "Ship it",
      submitted_at: "2026-04-02T00:00:00Z",
    },
  ]);
  assert.deepEqual(greptile, [{
    review_id: "greptile-pr-42",
    comments: [{ path: "a.ts", line: 3, body }, { path: null, line: null, body: "Summary" }],
  }]);
  assert.deepEqual([linear[0].title, linear[0].retrieved, memento], ["Refunds fail", true, []]);
  assert.deepEqual([notion[0].url, notion[0].title, notion[0].content], [
    world.pageUrl,
    "Refunds",
    "# Why",
  ]);
  assert.equal(
    slack[0].content,
    "**Reviewer** · 2023-11-14T22:13:20.000Z\n\nRetry **twice**?\n\n" +
      "**Reviewer** · 2023-11-14T22:13:21.000Z\n\nAgreed\n\nAttached: plan.pdf",
  );
  assert.equal(slack[0].messages[0].text, "Retry *twice*?");
  for (const service of world.services) {
    assert.deepEqual(service.writes, []);
    assert.deepEqual(world.services.filter(({ token }) => service.saw(token)), [service]);
  }
});

Deno.test("Linear's lists are paged apart and come oldest first", async () => {
  await using world = new World();
  world.listEverything();
  const at = (n: number) => new Date(n * 1000).toISOString();
  world.linear.issues.set("PAY-12", {
    title: "Refunds fail",
    labels: numbered(120).map((name) => ({ name })),
    comments: numbered(230).map((body, n) => ({
      body,
      createdAt: at(n),
      botActor: { name: "Sync" },
    })),
    history: [
      { createdAt: at(0), toState: { name: "Todo" } },
      ...numbered(150).map((_, n) => ({ createdAt: at(n + 1), toState: null })),
      {
        createdAt: at(200),
        fromState: { name: "Todo" },
        toState: { name: "Done" },
        actor: { name: "Dev" },
      },
    ],
  });
  world.linear.throttle("/", { times: 1 });
  const [issue] = (await world.collect({ retries: 1 })).evidence.linear;
  assert.deepEqual(issue.comments.map(({ body }) => body), numbered(230));
  assert.deepEqual([issue.comments[0].author, issue.labels.length], ["Sync", 120]);
  assert.deepEqual(issue.status_changes, [
    { from: null, to: "Todo", changed_at: at(0), actor: null },
    { from: "Todo", to: "Done", changed_at: at(200), actor: "Dev" },
  ]);

  world.linear.unknownFields = ["history", "botActor"];
  const { evidence: { linear: [plain] }, warnings } = await world.collect();
  assert.deepEqual([plain.retrieved, plain.comments.length, plain.status_changes], [true, 230, []]);
  assert.match(warnings.join(), /no history/);
});

Deno.test("the cap on commits is worked around, and reported where that fails", async () => {
  await using world = new World();
  world.pull.commits = numbered(320).map((message, n) => ({
    message,
    sha: String(n).padEnd(40, "f"),
  }));
  const whole = await world.collect();
  assert.deepEqual(whole.evidence.pr.commits.map(({ message }) => message), numbered(320));
  assert.deepEqual(whole.warnings, []);
  world.github.fail("/compare/", 404);
  assert.deepEqual((await world.collect()).warnings, ["GitHub lists only 250 of 320 commits"]);
});

Deno.test("the cap on files is reported, and made up from the manifest", async () => {
  await using world = new World();
  world.pull.files = numbered(3100);
  world.say(manifest({}, { changed_files: ["n0", "n3099"] }));
  const { changed_files, warnings } = await world.collect();
  assert.deepEqual(changed_files, [...numbered(3000), "n3099"]);
  assert.deepEqual(warnings, ["GitHub lists only 3000 of 3100 changed files; the manifest adds 1"]);
});

Deno.test("a manifest that GitHub contradicts is reported", async () => {
  await using world = new World();
  world.say(manifest({}, { changed_files: ["wrong.ts"], merge_sha: "1234567" }));
  const { changed_files, warnings } = await world.collect();
  assert.deepEqual(changed_files, ["src/pay.ts"]);
  assert.match(warnings.join("\n"), /disagree on 2 changed files[^]*merge_sha is 1234567/);
});

Deno.test("the repository comes from the URL, the flag, the variable or origin, in that order", async () => {
  await using world = new World();
  const wrong = { GITHUB_REPOSITORY: "other/repo" };
  const unset = { GITHUB_REPOSITORY: "" };
  assert.equal((await world.run(["https://github.com/acme/shop/pull/42/files"], wrong)).code, 0);
  assert.equal((await world.run(["#42", "--repo", "acme/shop", "--json"], wrong)).code, 0);
  assert.match((await world.run(["42"], unset)).stderr, /pass --repo/);
  world.project.commit();
  world.project.git("remote", "add", "upstream", "git@github.com:other/repo.git");
  world.project.git("remote", "add", "origin", "https://me:secret@github.com/acme/shop.git");
  assert.equal((await world.run(["42"], unset)).code, 0);
  assert.deepEqual((await world.run(["42"], wrong)).json.sufficiency.missing, ["pull_request"]);
});

Deno.test("what names no pull request exits 2 before any request", async () => {
  await using world = new World();
  const url = "https://github.com/acme/shop";
  for (
    const args of [["0"], ["4x"], [`${url}/issues/42`], ["42", "--repo", "../x"], [
      `${url}/pull/42`,
      "--repo",
      "a/b",
    ]]
  ) {
    const { code, stdout } = await world.run(args);
    assert.deepEqual([args, code, stdout], [args, 2, ""]);
  }
  assert.equal(world.github.requests.length, 0);
});
