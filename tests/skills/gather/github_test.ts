import assert from "node:assert/strict";
import { gather } from "../../../skills/gather/mod.ts";
import { FakeGitHub, post } from "../../support/fake_github.ts";
import { TempProject } from "../../support/project.ts";
import { metaOf, namesIn, OUT, run } from "./_support.ts";

const SHOP = "https://github.com/acme/shop";

Deno.test("a pull request has its comments, reviews and inline threads", async () => {
  using project = new TempProject();
  await using github = new FakeGitHub();
  const place = {
    path: "src/pay.ts",
    line: null,
    original_line: 7,
    diff_hunk: "@@ -1 +1 @@\n+retry()",
  };
  github.pulls.set(4, {
    fields: { title: "Retry payments", body: "Why.", user: { login: "dev" }, merged: true },
    comments: [post("lead", "Thanks")],
    reviews: [
      post("lead", "", { state: "COMMENTED" }),
      post("lead", "Good", { state: "APPROVED", submitted_at: "2026-04-01T09:00:00Z" }),
    ],
    reviewComments: [
      post("lead", "Bounded?", place),
      post("dev", "Yes", { ...place, in_reply_to_id: 1 }),
    ],
  });
  await run(project, [`${SHOP}/pull/4/files`], { env: github.env });
  const at = "(2026-04-01T09:00:00Z):";
  const expected = [
    `# Retry payments\n\n> Source: ${SHOP}/pull/4/files\n\nState: MERGED | Author: dev\n\nWhy.`,
    `---\n**lead** ${at}\nThanks`,
    `## Reviews\n\n**lead** APPROVED ${at}\nGood`,
    "## Inline comments\n\n### `src/pay.ts:7` (outdated)\n\n```diff\n@@ -1 +1 @@\n+retry()\n```",
    `**lead** ${at}\nBounded?\n\n**dev** ${at}\nYes\n`,
  ];
  assert.equal(project.read(`${OUT}/pr-acme-shop-4.md`), expected.join("\n\n"));
  assert.equal((await run(project, [`${SHOP}/issues/4`], { env: github.env })).code, 0);
  assert.deepEqual(namesIn(project), ["pr-acme-shop-4.md", "pr-acme-shop-4.meta.yaml"]);
});

Deno.test("issues and repositories get their names, and a missing one stops nothing", async () => {
  using project = new TempProject();
  await using github = new FakeGitHub();
  github.readme = "## Install";
  github.issues.set(9, {
    comments: Array.from({ length: 130 }, (_, n) => post("dev", `Note ${n}`)),
  });
  const urls = [`${SHOP}/issues/404`, `${SHOP}/issues/9`, `${SHOP}.git`];
  assert.equal((await run(project, urls, { env: github.env })).code, 1);
  assert.equal(project.read(`${OUT}/issue-acme-shop-9.md`).match(/^Note \d+$/gm)?.length, 130);
  assert.match(
    project.read(`${OUT}/repo-acme-shop.md`),
    /^# acme\/shop\n[^]*A shop\n\n## Install\n$/,
  );
  assert.equal(metaOf(project, "github-com-acme-shop-issues-404").failure_reason, "not_found");
});

Deno.test("a link to the Enterprise host that GITHUB_API_URL names is read through its API", async () => {
  using project = new TempProject();
  await using github = new FakeGitHub();
  github.issues.set(9, { comments: [post("dev", "Inside")] });
  const hosts = { "git.example": "git.example/api/v3", "acme.ghe.example": "api.acme.ghe.example" };
  for (const [host, api] of Object.entries(hosts)) {
    const gatherIssue = (tail: string) =>
      gather([`https://${host}/acme/shop/issues/9${tail}`], {
        outputDir: project.path(OUT),
        services: { github: { url: `https://${api}`, token: github.token } },
        fetch: (url, init) => fetch(String(url).replace(`https://${api}`, github.origin), init),
        resolve: () => Promise.resolve([]),
      });
    const [first] = await gatherIssue("");
    assert.match(Deno.readTextFileSync(first.output!), /Inside/);
    assert.equal((await gatherIssue("#issuecomment-1"))[0].output, first.output);
  }
  assert.equal(namesIn(project).filter((name) => name.endsWith(".md")).length, 2);
});

Deno.test("a link to github.com is not looked for on an Enterprise server", async () => {
  using project = new TempProject();
  const [result] = await gather([`${SHOP}/issues/9`], {
    outputDir: project.root,
    services: { github: { url: "https://git.example/api/v3" } },
    fetch: () => Promise.reject(new Error("no request is due")),
    resolve: () => Promise.resolve([]),
  });
  assert.equal(result.handler, "generic");
});
