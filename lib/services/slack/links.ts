/** Links to Slack messages. */

/** The message that a link points at. */
export interface SlackLink {
  /** Such as `acme.slack.com`. */
  host: string;
  channel: string;
  /** The message's id: a time, kept as text because a number would lose digits. */
  ts: string;
  /** The thread's first message, where the link points at a reply. */
  threadTs?: string;
}

const PERMALINK = /^\/archives\/([A-Z0-9]+)\/p(\d{10})(\d{0,6})\/?$/i;
const WEB_CLIENT = /^\/client\/\w+\/\w+\/thread\/([A-Z0-9]+)-(\d{10})\.(\d{6})\/?$/;

/** Whether `hostname` is one of Slack's own. */
export function isSlackHost(hostname: string): boolean {
  return /(^|\.)slack(-gov)?\.com$/.test(hostname);
}

/** Reads a permalink, or the address of a thread in the web client. */
export function parseSlackLink(address: string): SlackLink | undefined {
  // Slack's own messages, and HTML, carry links with the ampersand escaped.
  const url = URL.parse(address.trim().replaceAll("&amp;", "&"));
  if (!url || !/^https?:$/.test(url.protocol) || !isSlackHost(url.hostname)) return undefined;
  const match = PERMALINK.exec(url.pathname) ?? WEB_CLIENT.exec(url.pathname);
  if (!match) return undefined;
  const [, channel, seconds, fraction] = match;
  const threadTs = /^\d+\.\d+$/.exec(url.searchParams.get("thread_ts") ?? "")?.[0];
  const ts = `${seconds}.${fraction.padEnd(6, "0")}`;
  return { host: url.hostname, channel: channel.toUpperCase(), ts, ...threadTs && { threadTs } };
}

/** The permalink of a message. */
export function slackPermalink({ host, channel, ts }: SlackLink): string {
  return `https://${host}/archives/${channel}/p${ts.replace(".", "")}`;
}
