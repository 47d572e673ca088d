import assert from "node:assert/strict";
import * as fc from "fast-check";
import { SlackClient } from "../../../lib/services/slack/client.ts";
import { parseSlackLink } from "../../../lib/services/slack/links.ts";
import { FakeSlack } from "../../support/fake_slack.ts";

const TS = "1700000000.000100";

function client(fake: FakeSlack, options = {}) {
  return new SlackClient({ ...fake.endpoint, fetch, backoffMs: 1, ...options });
}

async function read(messages: Record<string, unknown>[]) {
  await using fake = new FakeSlack();
  fake.users.set("U1", "Reviewer").set("W2", "Guest");
  fake.addThread("C1", TS, messages);
  return await client(fake).thread({ channel: "C1", ts: TS });
}

Deno.test("links are read in every form, and only on Slack's hosts", () => {
  const at = { channel: "C1", ts: TS };
  const path = "/archives/C1/p1700000000000100";
  assert.deepEqual(parseSlackLink(`https://a.slack.com${path}`), { host: "a.slack.com", ...at });
  const reply = parseSlackLink(`https://a.enterprise.slack.com${path}?cid=C1&amp;thread_ts=1.5`);
  assert.equal(reply?.threadTs, "1.5");
  assert.equal(parseSlackLink(`https://app.slack.com/client/T1/C1/thread/C1-${TS}`)?.ts, TS);
  for (const url of [`https://notslack.com${path}`, "https://a.slack.com/archives/C1", "text"]) {
    assert.equal(parseSlackLink(url), undefined);
  }
});

Deno.test("a link to a reply gives the whole thread, paged, each message once", async () => {
  await using fake = new FakeSlack();
  fake.pageSize = 15;
  fake.users.set("U1", "Reviewer");
  const texts = Array.from({ length: 50 }, (_, n) => `m${n}`);
  fake.addThread("C1", TS, texts.map((text) => ({ user: "U1", text })));
  fake.throttle("replies", { times: 1 });
  const thread = await client(fake).thread({ channel: "C1", ts: "1700000007.000100" });
  assert.deepEqual(thread.map(({ text }) => text), texts);
  assert.deepEqual([thread[0].author, thread[0].time], ["Reviewer", "2023-11-14T22:13:20.000Z"]);
  assert.equal(fake.received("users.info").length, 1);
});

Deno.test("history starts at the oldest time and leaves replies out", async () => {
  await using fake = new FakeSlack();
  fake.pageSize = 1;
  fake.addThread("C1", "1600000000.000000", [{ text: "old" }]);
  fake.addThread("C1", TS, [{ text: "first" }, { text: "reply" }]);
  fake.addThread("C1", "1700000100.000000", [{ text: "second" }]);
  const history = await client(fake).history("C1", { oldest: new Date("2023-01-01") });
  assert.deepEqual(history.map((m) => [m.text, m.replyCount]), [["first", 1], ["second", 0]]);
});

Deno.test("refusals say what to do, and no channel is joined", async () => {
  await using fake = new FakeSlack();
  const thread = (options = {}) => client(fake, options).thread({ channel: "C1", ts: TS });
  await assert.rejects(thread(), { kind: "not_found", message: /channel_not_found/ });
  await assert.rejects(thread({ token: "wrong" }), { kind: "auth", message: /invalid_auth/ });
  await assert.rejects(thread({ token: undefined }), /SLACK_BOT_TOKEN is not set/);
  fake.refuse("replies", "not_in_channel");
  await assert.rejects(thread(), /\/invite/);
  fake.refuse("replies", "missing_scope", { needed: "groups:history" });
  await assert.rejects(thread(), /groups:history/);
  fake.throttle("replies", { seconds: 600 });
  await assert.rejects(thread(), { kind: "rate_limit" });
  assert.deepEqual(fake.writes, []);
});

Deno.test("mrkdwn becomes Markdown that shows the same text", async () => {
  const cases = [
    ["C:\\new\\temp \\c rest", "C:\\new\\temp \\c rest"],
    ["-n", "-n"],
    ["*bold* _it_ ~gone~ *_both_*", "**bold** *it* ~~gone~~ ***both***"],
    ["snake_case_name, a * b, x[0] &lt; 2", "snake_case_name, a * b, x[0] < 2"],
    [
      "<@U1> <@W2> <@U9> <#C1|ops> <!here> <!subteam^S1|@oncall>",
      "@Reviewer @Guest @U9 #ops @here @oncall",
    ],
    [
      "<https://a.example/?a=1&amp;b=_2_|see> <https://a.example>",
      "[see](https://a.example/?a=1&b=_2_) <https://a.example>",
    ],
    ["<mailto:a@b.example|a@b.example>", "[a@b.example](mailto:a@b.example)"],
    ["<!date^1700000000^{date}|Nov 14>", "Nov 14"],
    ["&amp;lt; &lt;script&gt;", "\\&lt; \\<script>"],
    [
      "`a *b* &lt;c&gt;` and ```x\n*y* <https://a.example>```",
      "`a *b* <c>` and\n\n```\nx\n*y* https://a.example\n```",
    ],
    ["&gt; quoted\nafter", "> quoted\n\nafter"],
    ["# not a title\n---\n- a list", "\\# not a title\n\\---\n- a list"],
    ["open ``` fence", "open \\`\\`\\` fence"],
  ];
  const thread = await read(cases.map(([text]) => ({ text })));
  assert.deepEqual(thread.map(({ text, markdown }) => [text, markdown]), cases);
});

Deno.test("rich text keeps its lists, quotes, code and mentions", async () => {
  const leaf = (text: string, style = {}) => ({ type: "text", text, style });
  const section = (...elements: object[]) => ({ type: "rich_text_section", elements });
  const list = (style: string, indent: number, text: string, offset = 0) => (
    { type: "rich_text_list", style, indent, offset, elements: [section(leaf(text))] }
  );
  const elements = [
    section(leaf("Ask ", { bold: true }), { type: "user", user_id: "U1" }, leaf(" in "), {
      type: "channel",
      channel_id: "C7",
    }, { type: "emoji", name: "eyes" }),
    list("ordered", 0, "one"),
    list("bullet", 1, "inner"),
    list("ordered", 0, "two", 1),
    {
      type: "rich_text_quote",
      elements: [{ type: "link", url: "https://a.example", text: "doc" }],
    },
    { type: "rich_text_preformatted", elements: [leaf("```\nx")] },
  ];
  const [{ markdown }] = await read([{
    text: "<#C7|ops>",
    blocks: [{ type: "rich_text", elements }],
  }]);
  assert.equal(
    markdown,
    "**Ask** @Reviewer in #ops:eyes:\n\n1. one\n   - inner\n2. two\n\n" +
      "> [doc](https://a.example)\n\n````\n```\nx\n````",
  );
});

Deno.test("a bot's message may live in blocks, attachments or files alone", async () => {
  const mrkdwn = (text: string) => ({ type: "mrkdwn", text });
  const cell = (text: string) => ({ type: "raw_text", text });
  const [blocks, attached, unknown, files] = await read([
    {
      bot_profile: { name: "Deploys" },
      text: "Deploy failed",
      blocks: [
        { type: "header", text: { type: "plain_text", text: "Deploy failed" } },
        { type: "section", text: mrkdwn("_api_"), fields: [mrkdwn("*Env*")] },
        { type: "context", elements: [mrkdwn("by"), mrkdwn("<@U1>")] },
        { type: "table", rows: [[cell("a")], [cell("1|2")]] },
      ],
    },
    {
      bot_id: "B1",
      attachments: [{ title: "Alert", text: "Disk", fields: [{ title: "Host", value: "db" }] }],
    },
    { text: "A call started", blocks: [{ type: "call" }] },
    { files: [{ id: "F1", mode: "tombstone" }, { id: "F2", name: "a.png", url_private: "u" }] },
  ]);
  assert.equal(
    blocks.markdown,
    "**Deploy failed**\n\n*api*\n\n**Env**\n\nby @Reviewer\n\n| a |\n| --- |\n| 1\\|2 |",
  );
  assert.equal(attached.markdown, "> **Alert**\n>\n> Disk\n>\n> **Host**: db");
  assert.equal(unknown.markdown, "A call started");
  assert.deepEqual([blocks.author, attached.author, files.author], ["Deploys", "B1", "unknown"]);
  assert.deepEqual(files.files.map((f) => [f.state, f.url]), [["deleted", undefined], [
    "stored",
    "u",
  ]]);
});

Deno.test("no mix of markup loses a word, and long runs of it end", async () => {
  const piece = fc.constantFrom(..."*_~`<>|\n\\ @".split(""), "```", "&gt;", "&amp;", " word ");
  const texts = (await fc.sample(fc.array(piece, { maxLength: 30 }), { seed: 4, numRuns: 500 }))
    .map((pieces) => pieces.join("").replaceAll("<@", "@"));
  texts.push(...["*a ", "<a:", "`", " ", "~", "- "].map((run) => `${run.repeat(20_000)} word`));
  for (const { text, markdown } of await read(texts.map((text) => ({ text })))) {
    assert.equal(markdown.split("word").length, text.split("word").length, text);
  }
});
