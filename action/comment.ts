/**
 * Keeps one comment on a pull request equal to a report: `comment.ts OWNER/NAME NUMBER FILE`. A
 * failure only warns, since a fork's token can never write and the job's summary has the report.
 * @module
 */

import { messageOf } from "../lib/errors.ts";
import { createHttp } from "../lib/http/client.ts";
import { workflowCommand } from "../lib/terminal/workflow_command.ts";

const MARK = "<!-- lorekit check -->";
const PAGE_SIZE = 100;

interface Comment {
  id: number;
  body?: string;
  user?: { login: string; type: string };
}

const api = Deno.env.get("GITHUB_API_URL") ?? "";
const auth = { token: Deno.env.get("GITHUB_TOKEN"), origin: api };
const http = createHttp({ service: "GitHub", fetch, auth });

async function request<Reply>(method: string, path: string, body?: string): Promise<Reply> {
  const reply = await http(`${api}/${path}`, {
    method,
    headers: { accept: "application/vnd.github+json", "content-type": "application/json" },
    body: body && JSON.stringify({ body }),
  });
  if (!reply.ok) throw new Error(`GitHub answered ${reply.status}`);
  return await reply.json();
}

/** Anyone can post the mark, so only a bot's comment or the token's own counts. */
async function earlierComment(comments: string): Promise<Comment | undefined> {
  const self = await request<{ login: string }>("GET", "user").catch(() => undefined);
  for (let page = 1;; page++) {
    const found = await request<Comment[]>("GET", `${comments}?per_page=${PAGE_SIZE}&page=${page}`);
    const own = found.find(({ body, user }) =>
      body?.startsWith(MARK) && (self ? user?.login === self.login : user?.type === "Bot")
    );
    if (own || found.length < PAGE_SIZE) return own;
  }
}

async function keepComment([repository, number, file]: string[]): Promise<void> {
  const report = Deno.readTextFileSync(file);
  const body = `${MARK}\n${report}`;
  const comments = `repos/${repository}/issues/${number}/comments`;
  const earlier = await earlierComment(comments);
  if (earlier) {
    await request("PATCH", `repos/${repository}/issues/comments/${earlier.id}`, body);
  } else if (/^### /m.test(report)) {
    // A report with no open section is worth no notification.
    await request("POST", comments, body);
  }
}

try {
  await keepComment(Deno.args);
} catch (error) {
  const advice = 'It needs "pull-requests: write", which a fork\'s pull request never has';
  const message = `Cannot write the comment: ${messageOf(error)}. ${advice}`;
  console.log(workflowCommand({ level: "warning", message }).trimEnd());
}
