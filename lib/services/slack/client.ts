/** Threads and channel history, read from Slack. It never joins a channel. */

import type { Transport } from "../../http/client.ts";
import { orFailure, ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { Endpoint } from "../endpoints.ts";
import { type SlackCall, slackCaller } from "./_api.ts";
import { messageToMarkdown } from "./_message.ts";
import { isoTime } from "./_mrkdwn.ts";
import type { FileRecord, MessageRecord, Names, Profile } from "./_records.ts";
import type { SlackLink } from "./links.ts";
import type { SlackFile, SlackMessage } from "./types.ts";

const PAGE_SIZE = "200";
const MENTION = /(?:<@|"user_id":")([UW][A-Z0-9]+)/g;
const LABELLED = /<(?:#|!subteam\^)(\w+)\|@?([^<>"]+)>/g;

type Page = { messages?: MessageRecord[]; response_metadata?: { next_cursor?: string } };

/** Messages come oldest first, paged to their end. Every failure is a `ServiceError`. */
export class SlackClient {
  readonly #call: SlackCall;
  readonly #userNames = new Map<string, Promise<string | undefined>>();
  #mayReadUsers = true;

  constructor(options: Endpoint & Transport) {
    this.#call = slackCaller(options);
  }

  /** The whole thread that a message is in, or that message alone. */
  async thread({ channel, ts, threadTs }: Omit<SlackLink, "host">): Promise<SlackMessage[]> {
    const asked = threadTs ?? ts;
    let records = await this.#list("conversations.replies", { channel, ts: asked });
    // Asked for a reply, Slack returns just that reply, which names its parent.
    const parent = records[0]?.thread_ts;
    if (parent && parent !== asked) {
      records = await this.#list("conversations.replies", { channel, ts: parent });
    }
    if (records.length === 0) throw new ServiceError("not_found", `Slack has no message ${ts}`);
    return await this.#messages(records);
  }

  /** A channel's messages since `oldest`, without their replies: see `replyCount`. */
  async history(channel: string, { oldest }: { oldest?: Date } = {}): Promise<SlackMessage[]> {
    const form = { channel, oldest: oldest && String(Math.floor(oldest.getTime() / 1000)) };
    return await this.#messages(await this.#list("conversations.history", form));
  }

  async #list(
    method: "conversations.replies" | "conversations.history",
    form: Record<string, string | undefined>,
  ): Promise<MessageRecord[]> {
    const records = await allByCursor("Slack", async (cursor) => {
      const page = await this.#call<Page>(method, { ...form, limit: PAGE_SIZE, cursor });
      return { items: page.messages ?? [], next: page.response_metadata?.next_cursor };
    });
    // Later pages may repeat the thread's first message.
    const distinct = new Map(records.map((record, index) => [record.ts ?? index, record]));
    return [...distinct.values()].sort((a, b) => Number(a.ts) - Number(b.ts));
  }

  async #messages(records: MessageRecord[]): Promise<SlackMessage[]> {
    const names = await this.#names(records);
    return records.map((record) => ({
      ts: record.ts ?? "",
      threadTs: record.thread_ts,
      time: isoTime(record.ts),
      author: names.get(record.user ?? "") || record.username || record.bot_profile?.name ||
        nameIn(record.user_profile) || record.user || record.bot_id || "unknown",
      isBot: isFromBot(record),
      subtype: record.subtype,
      text: record.text ?? "",
      markdown: messageToMarkdown(record, names),
      files: (record.files ?? []).map(toFile),
      replyCount: record.reply_count ?? 0,
      reactions: (record.reactions ?? []).map(({ name = "", count = 0 }) => ({ name, count })),
    }));
  }

  /** Rich text names channels and groups by id alone; the text beside it often has the label. */
  async #names(records: MessageRecord[]): Promise<Names> {
    const everything = JSON.stringify(records);
    const names = new Map(everything.matchAll(LABELLED).map(([, id, label]) => [id, label]));
    const users = new Set(everything.matchAll(MENTION).map(([, id]) => id));
    for (const { user } of records) if (user) users.add(user);
    await Promise.all([...users].map(async (id) => {
      if (!this.#userNames.has(id)) this.#userNames.set(id, this.#lookUp(id));
      const name = await this.#userNames.get(id);
      if (name) names.set(id, name);
    }));
    return names;
  }

  /** A thread is worth more than its names, so a failed look-up leaves the id standing. */
  async #lookUp(user: string): Promise<string | undefined> {
    if (!this.#mayReadUsers) return undefined;
    type Reply = { user?: Profile & { profile?: Profile } };
    const reply = await orFailure(this.#call<Reply>("users.info", { user }));
    if (!(reply instanceof ServiceError)) {
      return reply.user?.profile?.display_name || nameIn({ ...reply.user?.profile, ...reply.user });
    }
    if (reply.kind === "auth") this.#mayReadUsers = false;
    return undefined;
  }
}

/** Only classic apps post with the subtype; today's apps post as a user that has a `bot_id`. */
function isFromBot({ subtype, bot_id, bot_profile, user }: MessageRecord): boolean {
  return subtype === "bot_message" || Boolean(bot_id || bot_profile) || user === "USLACKBOT";
}

function nameIn(profile: Profile | undefined): string | undefined {
  return profile?.display_name || profile?.real_name || profile?.name;
}

function toFile(file: FileRecord): SlackFile {
  const { id = "", mode, size, permalink } = file;
  if (mode === "tombstone") return { id, state: "deleted" };
  if (mode === "hidden_by_limit") return { id, state: "hidden" };
  return {
    id,
    name: file.name ?? file.title,
    mimeType: file.mimetype,
    size,
    state: file.is_external ? "external" : "stored",
    url: file.url_private_download ?? file.url_private,
    permalink,
  };
}
