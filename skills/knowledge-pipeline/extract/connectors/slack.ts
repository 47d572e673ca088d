/** The threads of Slack channels. */

import { isServiceError, orFailure } from "../../../../lib/http/errors.ts";
import { SlackClient } from "../../../../lib/services/slack/client.ts";
import { parseSlackLink, slackPermalink } from "../../../../lib/services/slack/links.ts";
import type { SlackMessage } from "../../../../lib/services/slack/types.ts";
import { digest } from "../../cache/store.ts";
import { isCurrent, type Item, type Sync, type SyncContext, type Text } from "./connector.ts";
import type { Settings } from "./settings.ts";

const HOUR_MS = 3_600_000;
const THREADS_AT_ONCE = 8;
/** Slack sends a person on to their own workspace from here. */
const HOST = "slack.com";
/** What people write. Joins, topics and other notices state no rules. */
const SPOKEN = [undefined, "thread_broadcast", "file_share", "me_message"];

interface Channel extends SyncContext {
  slack: SlackClient;
  channel: string;
}

/** Reads `channels` and `lookbackDays`. */
export function configure(settings: Settings): Sync {
  const channels = [...new Set(settings.texts("channels"))];
  if (channels.length === 0 || !channels.every((id) => /^[A-Za-z\d]+$/.test(id))) {
    settings.refuse("channels", 'a list of channel ids, such as ["C0123456789"]');
  }
  const days = settings.positiveNumber("lookbackDays") ?? Infinity;
  return async (context) => {
    const slack = new SlackClient(context.service);
    const since = context.now.getTime() - days * 24 * HOUR_MS;
    const oldest = since > 0 ? new Date(since) : undefined;
    const lists = channels.map((channel) => threadsOf({ ...context, slack, channel }, oldest));
    return (await Promise.all(lists)).flat();
  };
}

async function threadsOf(context: Channel, oldest: Date | undefined): Promise<Item[]> {
  const { slack, channel, recorded, memory, keep } = context;
  const history = await slack.history(channel, { oldest });
  const starts = history.filter(({ ts, threadTs = ts }) => threadTs === ts);
  const recent = await fewAtOnce(starts, (start) => recentThread(start, context));
  // What the graph holds is followed for good, so that no claim goes stale by age alone. That
  // rests on the graph rather than the cache, so a fresh clone follows the same threads.
  const older = new Set([
    ...[...recorded].map(parseSlackLink)
      .flatMap((link) => link?.channel === channel.toUpperCase() ? link.ts : []),
    ...history.flatMap(({ threadTs }) => threadTs ?? []),
  ]).difference(new Set(starts.map(({ ts }) => ts)));
  const followed = await fewAtOnce([...older], async (ts) => {
    const link = slackPermalink({ host: HOST, channel, ts });
    if (memory.get(link)?.isFromUnfinishedRun) return [{ link }];
    return (await wholeThread(ts, context)).map(keep);
  });
  return [...recent, ...followed];
}

/**
 * A thread takes several requests. Were all begun at once, a rate limit would leave each half read,
 * so a few are read at a time, and those under way are finished before a failure is thrown.
 */
async function fewAtOnce<T>(threads: T[], read: (thread: T) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  const failures: unknown[] = [];
  const waiting = threads.values();
  await Promise.all(Array.from({ length: THREADS_AT_ONCE }, async () => {
    for (const thread of waiting) {
      await read(thread).then((found) => items.push(...found), (error) => failures.push(error));
      if (failures.length > 0) return;
    }
  }));
  if (failures.length > 0) throw failures[0];
  return items;
}

async function recentThread(start: SlackMessage, context: Channel): Promise<Item[]> {
  const { channel, memory, now, keep } = context;
  const link = slackPermalink({ host: HOST, channel, ts: start.ts });
  const item = { link, version: `${start.replyCount} ${await digest(start.markdown)}` };
  if (start.replyCount === 0) {
    return [isCurrent(item, memory) ? item : { ...item, text: textOf([start]) }];
  }
  // The history shows a new reply but not an edited one, so only idle talk is spared, for a while.
  const known = memory.get(link);
  const isIdle = known && !known.hasClaims && Math.abs(now.getTime() - known.readAt) < HOUR_MS;
  if ((isIdle || known?.isFromUnfinishedRun) && isCurrent(item, memory)) return [item];
  return (await wholeThread(start.ts, context)).map((thread) => keep({ ...thread, ...item }));
}

/** Empty if it was deleted. That the channel itself is there, its history has shown. */
async function wholeThread(ts: string, { slack, channel }: Channel): Promise<Item[]> {
  const messages = await orFailure(slack.thread({ channel, ts }));
  if (!isServiceError(messages)) {
    return [{ link: slackPermalink({ host: HOST, channel, ts }), text: textOf(messages) }];
  }
  if (messages.kind === "not_found" && messages.status === undefined) return [];
  throw messages;
}

function textOf(messages: readonly SlackMessage[]): Text {
  const spoken = messages.filter(({ subtype, isBot }) => !isBot && SPOKEN.includes(subtype));
  return { parts: spoken.map(({ markdown }) => markdown) };
}
