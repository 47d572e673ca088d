import assert from "node:assert/strict";
import { FakeSlack } from "../../support/fake_slack.ts";
import { TempProject } from "../../support/project.ts";
import { namesIn, OUT, run, Site } from "./_support.ts";

const TS = "1700000000.000100";

function file(slack: FakeSlack, name: string, content: string) {
  const id = `F${slack.files.size}`;
  slack.files.set(id, content);
  return { id, name, url_private_download: `${slack.origin}/files/${id}` };
}

Deno.test("a thread is named after its first message and has every page, name and file", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  slack.pageSize = 1;
  slack.users.set("U1", "Author").set("W2", "Mentioned");
  const url = slack.addThread("C1", TS, [
    { user: "U1", text: "*Retry* policy, <@W2>?" },
    { bot_profile: { name: "Builds" }, text: "```C:\\new\\temp &amp;lt;```" },
    { user: "U1", files: [file(slack, "shot 1.png", "PNG"), { id: "F9", mode: "tombstone" }] },
    { user: "U1", text: "-n" },
  ]);
  await run(project, [url], { env: slack.env });
  const expected = [
    "# Retry policy, @Mentioned?",
    `> Slack thread archive\n> Source: ${url}\n> Last updated: 2023-11-14 22:13 UTC`,
    "---\n\n**Author** · 2023-11-14 22:13 UTC\n\n**Retry** policy, @Mentioned?",
    "---\n\n**Builds** · 2023-11-14 22:13 UTC\n\n```text\nC:\\new\\temp &lt;\n```",
    "---\n\n**Author** · 2023-11-14 22:13 UTC",
    "📎 **Attachments**\n- ![shot 1.png](<attachments/shot 1.png>)\n- (a deleted file)",
    "---\n\n**Author** · 2023-11-14 22:13 UTC\n\n-n\n",
  ];
  assert.equal(project.read(`${OUT}/retry-policy-mentioned.md`), expected.join("\n\n"));
  assert.equal(project.read(`${OUT}/attachments/shot 1.png`), "PNG");
  const reply = `https://acme.slack.com/archives/C1/p1700000001000100?thread_ts=${TS}`;
  await run(project, [reply], { env: slack.env });
  assert.equal(namesIn(project).length, 3);
});

Deno.test("files of one name stay apart across threads, and a refresh changes nothing", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  const urls = ["one", "two"].map((text, index) =>
    slack.addThread(`C${index}`, TS, [{ text, files: [file(slack, "../../log.txt", text)] }])
  );
  await run(project, urls, { env: slack.env });
  assert.match(project.read(`${OUT}/two.md`), /\(<attachments\/log_2.txt>\)/);
  assert.equal(project.read(`${OUT}/attachments/log_2.txt`), "two");
  const { stderr } = await run(project, ["--refresh"], { env: slack.env, now: new Date() });
  assert.match(stderr, /2 sources: 2 unchanged/);
  assert.deepEqual(namesIn(project, `${OUT}/attachments`), ["log.txt", "log_2.txt"]);
});

Deno.test("a file that fails on a refresh keeps its copy, also after a failed refresh", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  const files = [file(slack, "image.png", "one"), file(slack, "image.png", "two")];
  const options = { env: slack.env };
  await run(project, [slack.addThread("C1", TS, [{ text: "x", files }])], options);
  const before = project.read(`${OUT}/x.md`);
  slack.fail("conversations.replies", 404, 1);
  assert.equal((await run(project, ["--refresh"], options)).code, 1);
  slack.fail("/files/F1", 404);
  const { stdout, stderr } = await run(project, ["--refresh"], options);
  assert.match(stdout, /^unchanged/);
  assert.match(stderr, /Did not download "image.png"/);
  assert.equal(project.read(`${OUT}/x.md`), before);

  Deno.removeSync(project.path(`${OUT}/attachments/image_2.png`));
  await run(project, ["--refresh"], options);
  assert.match(project.read(`${OUT}/x.md`), /image.png>\)\n- image.png \(not downloaded\)/);
});

Deno.test("a backslash in the first message stays in the title", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  await run(project, [slack.addThread("C1", TS, [{ text: "C:\\new" }])], { env: slack.env });
  assert.match(project.read(`${OUT}/cnew.md`), /^# C:\\+new\n/);
});

Deno.test("a sign-in page is not saved as a file, and no other host is asked", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  await using foreign = new Site();
  const files = [file(slack, "a.zip", "ZIP"), { name: "b.zip", url_private: foreign.url("/b") }];
  slack.override(
    "/files/",
    () => new Response("Sign in", { headers: { "content-type": "text/html" } }),
  );
  const result = await run(project, [slack.addThread("C1", TS, [{ text: "x", files }])], {
    env: slack.env,
  });
  assert.match(
    project.read(`${OUT}/x.md`),
    /- a.zip \(not downloaded\)\n- b.zip \(not downloaded\)/,
  );
  assert.match(result.stderr, /files:read/);
  assert.deepEqual([namesIn(project), foreign.requests], [["x.md", "x.meta.yaml"], []]);
});

Deno.test("a link in place of the attachments folder moves no file", async () => {
  using project = new TempProject({ [`${OUT}/.keep`]: "" });
  using outside = new TempProject();
  await using slack = new FakeSlack();
  Deno.symlinkSync(outside.root, project.path(`${OUT}/attachments`));
  const url = slack.addThread("C1", TS, [{ text: "x", files: [file(slack, "a.txt", "A")] }]);
  assert.equal((await run(project, [url], { env: slack.env })).code, 1);
  assert.deepEqual([outside.snapshot(), project.exists(`${OUT}/x.md`)], [{}, false]);
});

Deno.test("a channel is never joined, and a missing token is named", async () => {
  using project = new TempProject();
  await using slack = new FakeSlack();
  const url = slack.addThread("C1", TS, [{ text: "x" }]);
  slack.refuse("conversations.replies", "not_in_channel");
  const outside = await run(project, [url], { env: slack.env });
  assert.deepEqual([outside.code, slack.writes], [1, []]);
  assert.match(outside.stderr, /invite/i);
  const anonymous = await run(project, [url], { env: { ...slack.env, SLACK_BOT_TOKEN: "" } });
  assert.match(anonymous.stderr, /SLACK_BOT_TOKEN/);
});
