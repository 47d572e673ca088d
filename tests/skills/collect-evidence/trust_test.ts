import assert from "node:assert/strict";
import { post } from "../../support/fake_github.ts";
import { manifest, STRANGER, World } from "./world.ts";

Deno.test("a member whom GitHub calls a contributor is trusted if they can write", async () => {
  await using world = new World();
  world.pull.fields = post("private", "See PAY-12", STRANGER);
  world.pull.comments = [post("stranger", manifest(), STRANGER), post("ci[bot]", "Green")];
  world.pull.reviews = [post("lead", "Fine"), post("private", "Thanks", STRANGER)];
  const outcome = async () => {
    const { evidence } = await world.collect({ discover: true });
    return [evidence.linear.map(({ id }) => id), evidence.pr.trusted_authors];
  };
  assert.deepEqual(await outcome(), [[], ["lead"]]);
  assert.equal(world.github.received("/private/permission").length, 1);
  world.github.writers.add("private");
  assert.deepEqual(await outcome(), [["PAY-12"], ["lead", "private"]]);
  world.github.fail("/permission", 403);
  assert.deepEqual(await outcome(), [[], ["lead"]]);
});

Deno.test("the issues that it closes are read, and threads have their hunk and address", async () => {
  await using world = new World();
  const body = "Fixes #7, closes: acme/shop#42. See #1. `fixes #2` <!-- Fixes #3 -->";
  world.pull.fields = { body };
  world.pull.closes = [7, 8];
  world.pull.commits![0].message = "Resolves https://github.com/acme/shop/issues/9";
  const [diff_hunk, url] = ["@@ -1 +1 @@\n+retry()", "https://github.com/acme/shop/pull/42#r1"];
  world.pull.reviewComments = [post("lead", "Why?", { diff_hunk, html_url: url })];
  world.github.issues.set(7, { fields: { title: "Slow" }, comments: [post("pm", "Twice")] });
  world.github.issues.set(8, { fields: post("user", "Help", STRANGER) });
  const { pr, github_issues } = (await world.collect()).evidence;
  assert.deepEqual(
    github_issues!.map((it) => [it.number, it.source, it.retrieved, it.title, it.comments.length]),
    [[7, "pr_body", true, "Slow", 1], [9, "commit_message", false, null, 0], [
      8,
      "pr_link",
      true,
      "The title",
      0,
    ]],
  );
  assert.deepEqual(pr.trusted_authors, ["author", "lead", "pm"]);
  assert.deepEqual([pr.review_comments[0].diff_hunk, pr.review_comments[0].url], [diff_hunk, url]);
});

Deno.test("a stranger cannot have an issue of another repository read", async () => {
  await using world = new World();
  world.pull.fields = post("stranger", "Fixes acme/secret#1", STRANGER);
  const { evidence, warnings } = await world.collect();
  assert.deepEqual([evidence.github_issues, world.github.received("secret")], [[], []]);
  assert.match(warnings[0], /other repositories/);
  world.github.writers.add("stranger");
  assert.equal((await world.collect()).evidence.github_issues![0].repository, "acme/secret");
});
