import assert from "node:assert/strict";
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
