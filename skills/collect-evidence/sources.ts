/** The optional sources. One that fails becomes an entry that says why, and the run goes on. */

import { messageOf, rethrowIfDenied } from "../../lib/errors.ts";
import type { Transport } from "../../lib/http/client.ts";
import { ServiceError } from "../../lib/http/errors.ts";
import { escapeLine } from "../../lib/markdown/write.ts";
import type { Endpoint } from "../../lib/services/endpoints.ts";
import { LinearClient, type LinearIssue } from "../../lib/services/linear/client.ts";
import { NotionClient } from "../../lib/services/notion/client.ts";
import { SlackClient } from "../../lib/services/slack/client.ts";
import { parseSlackLink } from "../../lib/services/slack/links.ts";
import type { SlackMessage } from "../../lib/services/slack/types.ts";
import type { LinearEvidence, NotionEvidence, Retrieval, SlackEvidence } from "./bundle.ts";
import type { Reference } from "./manifest/manifest.ts";
import type { Run } from "./run.ts";

type Endpoints = { linear?: Endpoint; slack?: Endpoint; notion?: Endpoint };

/** Linear, Slack and Notion, for one run. */
export class Sources {
  readonly #linear: LinearClient;
  readonly #slack: SlackClient;
  readonly #notion: NotionClient;
  readonly #issues = new Map<string, Promise<LinearIssue | ServiceError>>();
  readonly #run: Run;

  constructor(
    { linear, slack, notion }: Endpoints,
    { transport, run }: { transport: Transport; run: Run },
  ) {
    this.#linear = new LinearClient({ ...linear, ...transport });
    this.#slack = new SlackClient({ ...slack, ...transport });
    this.#notion = new NotionClient({ ...notion, ...transport });
    this.#run = run;
  }

  /** An issue, fetched once although discovery and collection both ask. */
  linearIssue(key: string): Promise<LinearIssue | ServiceError> {
    const issue = this.#issues.get(key) ?? this.#survive(this.#linear.issue(key));
    this.#issues.set(key, issue);
    return issue;
  }

  async linear({ value: id, source }: Reference): Promise<LinearEvidence> {
    const issue = await this.linearIssue(id);
    if (issue instanceof ServiceError) {
      const lists = { comments: [], labels: [], status_changes: [] };
      return { id, title: null, description: null, ...lists, ...failed(issue, source) };
    }
    if (!issue.statusChanges) this.#run.warn("Linear gave no history, so status_changes is empty");
    return {
      id,
      title: issue.title,
      description: issue.description,
      comments: issue.comments.map(({ id, author, body, createdAt, parentId, isExternal }) => (
        {
          author,
          body,
          created_at: createdAt,
          id,
          in_reply_to: parentId,
          ...isExternal && { external: true },
        }
      )),
      labels: issue.labels,
      status_changes: (issue.statusChanges ?? [])
        .map(({ from, to, changedAt, actor }) => ({ from, to, changed_at: changedAt, actor })),
      retrieved: true,
      source,
    };
  }

  async slack({ value: url, source }: Reference): Promise<SlackEvidence> {
    const link = parseSlackLink(url);
    const thread = link
      ? await this.#survive(this.#slack.thread(link))
      : new ServiceError("invalid", "This is not a link to a Slack message");
    if (thread instanceof ServiceError) {
      return { url, content: null, messages: [], ...failed(thread, source) };
    }
    const messages = thread.map(({ author, ts, text }) => ({ author, ts, text }));
    return { url, content: thread.map(transcript).join("\n\n"), messages, retrieved: true, source };
  }

  async notion({ value: url, source }: Reference): Promise<NotionEvidence> {
    const page = await this.#survive(this.#notion.page(url));
    if (page instanceof ServiceError) {
      return { url, title: null, content: null, properties: {}, ...failed(page, source) };
    }
    for (const warning of page.warnings) this.#run.warn(`${warning} (${url})`);
    const { title, markdown: content, properties } = page;
    return { url, title, content, properties, retrieved: true, source };
  }

  /** Even a reply of a shape that nobody foresaw costs only its own entry. */
  async #survive<T>(work: Promise<T>): Promise<T | ServiceError> {
    try {
      return await work;
    } catch (error) {
      rethrowIfDenied(error);
      this.#run.signal.throwIfAborted();
      if (error instanceof ServiceError) return error;
      return new ServiceError("unavailable", `Cannot understand the reply: ${messageOf(error)}`);
    }
  }
}

function failed({ message }: ServiceError, source: string): Retrieval {
  return { retrieved: false, reason: message, source };
}

function transcript({ author, time, markdown, files }: SlackMessage): string {
  const attached = files.map(({ name, state }) => `Attached: ${escapeLine(name ?? `(${state})`)}`);
  return [`**${escapeLine(author)}** · ${time}`, markdown, ...attached].filter(Boolean).join(
    "\n\n",
  );
}
