/** Slack's Web API on loopback: short pages, a repeated parent, and failures that say 200. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

/** A message as it is on the wire. A reply has `thread_ts`. */
export type WireMessage = { ts: string; thread_ts?: string; [field: string]: unknown };

export class FakeSlack extends FakeServer {
  readonly token = "xoxb-slack-test-token";
  /** Every message of each channel, replies included. */
  readonly channels = new Map<string, WireMessage[]>();
  /** Real names by user id. */
  readonly users = new Map<string, string>();
  /** Served at `/files/NAME`; without the token, a sign-in page with status 200. */
  readonly files = new Map<string, Uint8Array<ArrayBuffer> | string>();
  /** The most messages on a page, whatever the caller asks for. */
  pageSize = 200;

  get env() {
    return { SLACK_API_URL: `${this.origin}/api/`, SLACK_BOT_TOKEN: this.token };
  }

  get endpoint() {
    return { url: `${this.origin}/api`, token: this.token };
  }

  /** Calls of any method that does more than read. */
  get writes() {
    return this.received(({ path }) => !/^\/files\/|\.(replies|history|info)$/.test(path));
  }

  /** Adds a thread and gives its permalink. Messages are a second apart from `ts` on. */
  addThread(channel: string, ts: string, messages: Record<string, unknown>[]) {
    const [seconds, fraction] = ts.split(".");
    const thread = messages.map((message, index) => ({
      ts: `${Number(seconds) + index}.${fraction}`,
      ...messages.length > 1 && { thread_ts: ts },
      ...index === 0 && messages.length > 1 && { reply_count: messages.length - 1 },
      ...message,
    }));
    this.channels.set(channel, [...this.channels.get(channel) ?? [], ...thread]);
    return `https://acme.slack.com/archives/${channel}/p${seconds}${fraction}`;
  }

  /** Makes a method answer with one of Slack's error codes. */
  refuse(method: string, error: string, fields: Record<string, string> = {}) {
    this.override(method, () => json({ ok: false, error, ...fields }));
  }

  protected override handle({ method, path, headers, body }: Recorded) {
    const isAuthorised = headers.get("authorization") === `Bearer ${this.token}`;
    const file = this.files.get(decodeURIComponent(path.replace("/files/", "")));
    if (file !== undefined) {
      if (isAuthorised) return new Response(file);
      return new Response("<!DOCTYPE html><h1>Sign in</h1>", {
        headers: { "content-type": "text/html" },
      });
    }
    if (method !== "POST") return json({}, 404);
    const reply = isAuthorised ? this.#answer(path, new URLSearchParams(body)) : "invalid_auth";
    return json(typeof reply === "string" ? { ok: false, error: reply } : { ok: true, ...reply });
  }

  #answer(path: string, form: URLSearchParams) {
    if (path === "/api/users.info") {
      const name = this.users.get(form.get("user") ?? "");
      return name ? { user: { real_name: name, profile: { display_name: "" } } } : "user_not_found";
    }
    if (!/^\/api\/conversations\.(history|replies)$/.test(path)) return "unknown_method";
    const messages = this.channels.get(form.get("channel") ?? "");
    if (!messages) return "channel_not_found";
    const isReply = ({ ts, thread_ts }: WireMessage) => thread_ts && thread_ts !== ts;
    if (path.endsWith("history")) {
      const since = messages.filter((m) =>
        !isReply(m) && Number(m.ts) > Number(form.get("oldest"))
      );
      return this.#page(since.toSorted((a, b) => Number(b.ts) - Number(a.ts)), form);
    }
    const first = messages.find(({ ts }) => ts === form.get("ts"));
    if (!first) return "thread_not_found";
    const page = this.#page(messages.filter((m) => isReply(m) && m.thread_ts === first.ts), form);
    return { ...page, messages: [first, ...page.messages] };
  }

  #page(messages: WireMessage[], form: URLSearchParams) {
    const start = Number(form.get("cursor") || 0);
    const end = start + Math.min(Number(form.get("limit") ?? 1000), this.pageSize);
    const has_more = end < messages.length;
    const response_metadata = { next_cursor: has_more ? String(end) : "" };
    return { messages: messages.slice(start, end), has_more, response_metadata };
  }
}
