/** Ordinary cases against `emulate`, whose servers were written by others. */

import assert from "node:assert/strict";
import { createEmulator } from "emulate";
import { skill } from "../../../skills/collect-evidence/command.ts";
import { TempProject } from "../../support/project.ts";
import { runInProcess } from "../../support/run.ts";
import { manifest } from "./world.ts";

const TOKEN = "emulated-token";

async function emulator(service: "github" | "slack" | "linear", seed: object, login: string) {
  const tokens = { [TOKEN]: { login, scopes: ["repo"] } };
  const server = await createEmulator({ service, port: 0, seed: { tokens, [service]: seed } });
  return {
    url: server.url,
    async send(path: string, body?: object, method = body ? "POST" : "GET") {
      const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
      const response = await fetch(server.url + path, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const reply = await response.json();
      assert.ok(
        response.ok && reply.ok !== false && !reply.errors,
        `${path}: ${JSON.stringify(reply)}`,
      );
      return reply;
    },
    [Symbol.asyncDispose]: () => server.close(),
  };
}

Deno.test("a merged pull request with notes, a thread and an issue is collected from emulate", async () => {
  await using github = await emulator("github", {
    users: [{ login: "acme" }],
    repos: [{ owner: "acme", name: "shop", auto_init: true }],
  }, "acme");
  await using slack = await emulator(
    "slack",
    { users: [{ name: "dev", real_name: "Developer" }] },
    "dev",
  );
  await using linear = await emulator("linear", {
    users: [{ email: "dev@example.com", name: "Developer" }],
    teams: [{ key: "PAY", name: "Payments" }],
    labels: [{ name: "decision", team: "PAY" }],
    issues: [{ team: "PAY", title: "Refunds fail", description: "Often", labels: ["decision"] }],
    comments: [{ issue: "PAY-1", body: "Retry them", user: "dev@example.com" }],
  }, "dev@example.com");

  const { channel, ts } = await slack.send("/api/chat.postMessage", {
    channel: "general",
    text: "Retry?",
  });
  const reply = await slack.send("/api/chat.postMessage", {
    channel,
    thread_ts: ts,
    text: "Agreed",
  });
  const url = `https://acme.slack.com/archives/${channel}/p${reply.ts.replace(".", "")}`;

  const repo = (path: string, body?: object, method?: string) =>
    github.send(`/repos/acme/shop/${path}`, body, method);
  const commit = async (ref: string, path: string, content: string, parents: string[]) => {
    const blob = await repo("git/blobs", { content });
    const tree = await repo("git/trees", {
      tree: [{ path, mode: "100644", type: "blob", sha: blob.sha }],
    });
    const { sha } = await repo("git/commits", { message: `Add ${path}`, tree: tree.sha, parents });
    await repo("git/refs", { ref, sha });
    return sha as string;
  };
  const sha = await commit("refs/heads/topic", "pay.ts", "x", [
    (await repo("git/ref/heads/main")).object.sha,
  ]);
  await commit(
    "refs/notes/commits",
    `${sha.slice(0, 2)}/${sha.slice(2)}`,
    "## Context\nWhy ü\n",
    [],
  );
  const { number } = await repo("pulls", { title: "Retry refunds", head: "topic", base: "main" });
  await repo(`pulls/${number}/comments`, {
    body: "Why twice?",
    path: "pay.ts",
    line: 1,
    commit_id: sha,
  });
  await repo(`pulls/${number}/reviews`, { body: "Fine", event: "COMMENT" });
  const merge = await repo(`pulls/${number}/merge`, {}, "PUT");
  for (let n = 0; n < 105; n++) await repo(`issues/${number}/comments`, { body: `c${n}` });
  const identifiers = {
    linear: [{ id: "PAY-1" }, { id: "PAY-9" }],
    slack: [{ url }],
    memento: [{ sha: sha.slice(0, 7) }],
  };
  await repo(`issues/${number}/comments`, {
    body: manifest(identifiers, { number, merge_sha: merge.sha }),
  });

  using folder = new TempProject();
  const { json: { evidence, sufficiency } } = await runInProcess(skill, [
    String(number),
    "--repo",
    "acme/shop",
  ], {
    cwd: folder.root,
    env: {
      GITHUB_API_URL: github.url,
      GITHUB_TOKEN: TOKEN,
      SLACK_API_URL: `${slack.url}/api`,
      SLACK_BOT_TOKEN: TOKEN,
      LINEAR_API_URL: `${linear.url}/graphql`,
      LINEAR_API_KEY: TOKEN,
    },
  });
  // emulate computes no diff, so its pull requests change no files.
  assert.deepEqual(sufficiency.missing, ["changed_files"]);
  const { pr, memento: [note], slack: [thread], linear: [issue, unknown] } = evidence;
  assert.deepEqual(
    [
      pr.title,
      pr.issue_comments.length,
      pr.review_comments[0].body,
      pr.reviews[0].body,
      note.summary,
    ],
    ["Retry refunds", 105, "Why twice?", "Fine", "## Context\nWhy ü\n"],
  );
  assert.match(thread.content ?? thread.reason, /Retry\?[^]*Agreed/);
  assert.deepEqual(
    [issue.reason, issue.title, issue.labels, issue.comments[0]?.body, unknown.retrieved],
    [undefined, "Refunds fail", ["decision"], "Retry them", false],
  );
});
