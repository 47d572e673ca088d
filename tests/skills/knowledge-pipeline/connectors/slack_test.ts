import assert from "node:assert/strict";
import { json } from "../../../support/fake_server.ts";
import { FakeSlack } from "../../../support/fake_slack.ts";
import { ConnectedProject, DAY_MS, daysAgo, NOW } from "./support.ts";

const CHANNEL = { slack: { channels: ["C1"], lookbackDays: 30 } };

function post(slack: FakeSlack, days: number, ...texts: string[]) {
  return slack.addThread("C1", daysAgo(days), texts.map((text) => ({ text }))).replace("acme.", "");
}

function message(slack: FakeSlack, start: string) {
  return slack.channels.get("C1")!.find(({ text }) => String(text).startsWith(start))!;
}

Deno.test("threads within the look-back are paged to the end; bots state no rules", async () => {
  await using slack = new FakeSlack();
  slack.pageSize = 2;
  const thread = post(slack, 3, "Any news?", "No.", "Soon.", "The refund window is 14 days.");
  const single = post(slack, 5, "The late fee is 5%.");
  post(slack, 1, "Lunch?");
  post(slack, 40, "The trial period is 7 days.");
  slack.addThread("C1", daysAgo(2), [{
    subtype: "bot_message",
    text: "The build time is 9 minutes.",
  }]);
  const app = { user: "U9", bot_id: "B9", bot_profile: { name: "Assistant" } };
  slack.addThread("C1", daysAgo(6), [{ ...app, text: "The grace period is 3 days." }]);
  using project = new ConnectedProject(CHANNEL, slack.env);
  assert.deepEqual(await project.claims(), [`14 days ${thread}`, `5% ${single}`]);
  assert.deepEqual(slack.writes, []);
});

Deno.test("a claim outlives the look-back, in a fresh clone too, until it is edited or deleted", async () => {
  await using slack = new FakeSlack();
  const edited = post(slack, 3, "Any news?", "The refund window is 14 days.");
  const deleted = post(slack, 5, "The late fee is 5%.");
  using project = new ConnectedProject(CHANNEL, slack.env);
  const recorded = await project.claims("--fix", "--ci");
  project.now = new Date(NOW.getTime() + 90 * DAY_MS);
  assert.deepEqual([await project.claims(), await project.changes()], [recorded, []]);
  project.forgetCache();
  assert.deepEqual([await project.claims(), await project.changes()], [recorded, []]);

  message(slack, "The refund").text = "The refund window is 21 days.";
  slack.channels.get("C1")!.pop();
  assert.deepEqual(await project.changes(), [`drifted ${edited}`, `stale ${deleted}`]);
});

Deno.test("an idle thread is read again when it is answered, and after an hour", async () => {
  await using slack = new FakeSlack();
  const link = post(slack, 3, "Any news?", "Not yet.");
  const other = post(slack, 4, "Who knows the fee?", "Let me look.");
  using project = new ConnectedProject(CHANNEL, slack.env);
  await project.result();
  slack.requests.length = 0;
  assert.deepEqual([await project.claims(), slack.received("replies")], [[], []]);

  message(slack, "Any news").reply_count = 2;
  const answer = { ts: daysAgo(1), thread_ts: daysAgo(3), text: "The refund window is 14 days." };
  slack.channels.get("C1")!.push(answer);
  assert.deepEqual(await project.claims(), [`14 days ${link}`]);
  message(slack, "Let me").text = "The late fee is 5%.";
  project.now = new Date(NOW.getTime() + 3_600_000);
  assert.deepEqual(await project.claims(), [`14 days ${link}`, `5% ${other}`]);
});

Deno.test("a thread that cannot be read, or a missing token, makes nothing stale", async () => {
  await using slack = new FakeSlack();
  post(slack, 3, "Any news?", "The refund window is 14 days.");
  using project = new ConnectedProject(CHANNEL, slack.env);
  await project.result("--fix", "--ci");
  slack.refuse("conversations.replies", "missing_scope");
  for (
    const [token, reason] of [[slack.token, /missing_scope/], ["", /SLACK_BOT_TOKEN/]] as const
  ) {
    project.env = { ...slack.env, SLACK_BOT_TOKEN: token };
    const { findings, unreadable: [failure] } = await project.result();
    assert.deepEqual([findings, failure.path, failure.unchecked.length], [[], "slack", 1]);
    assert.match(failure.reason, reason);
  }
});

Deno.test("a run that a rate limit cuts short keeps its work, and later runs finish it", async () => {
  await using slack = new FakeSlack();
  for (let day = 1; day <= 7; day++) post(slack, day, "Any news?", `The fee ${day} is ${day}%.`);
  using project = new ConnectedProject(CHANNEL, slack.env);
  slack.ration("replies", { budget: 0, seconds: 3600 });
  const outcomes = [];
  for (let run = 1; run <= 3; run++) {
    slack.override("replies", ({ body }) => {
      const ts = new URLSearchParams(body).get("ts");
      return json({
        ok: true,
        messages: slack.channels.get("C1")!.filter((m) => m.thread_ts === ts),
      });
    }, 3);
    project.now = new Date(NOW.getTime() + run * DAY_MS);
    const { unreadable, facts } = await project.result();
    outcomes.push([unreadable.length, facts.length]);
  }
  assert.deepEqual(outcomes, [[1, 0], [1, 0], [0, 7]]);
});
