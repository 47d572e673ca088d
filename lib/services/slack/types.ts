/** What the Slack client returns. */

/** A file attached to a message. The client does not download it. */
export interface SlackFile {
  id: string;
  /** As its uploader named it, so not safe as a path; absent once the file is gone. */
  name?: string;
  mimeType?: string;
  size?: number;
  /** `deleted` and `hidden` (by the plan's limit) have no address; `external` is not Slack's. */
  state: "stored" | "external" | "deleted" | "hidden";
  /** For a stored file, the download, which needs the token; for an external one, its page. */
  url?: string;
  permalink?: string;
}

/** One message. */
export interface SlackMessage {
  ts: string;
  /** The first message of its thread, if it is in one. */
  threadTs?: string;
  /** `ts` as ISO 8601. */
  time: string;
  /** A person's or a bot's name, else the id. */
  author: string;
  /** Whether an app, a workflow or Slack itself posted it. */
  isBot: boolean;
  /** Set on what is not an ordinary message, such as `channel_join` or `bot_message`. */
  subtype?: string;
  /** The `text` field as Slack holds it. */
  text: string;
  /** The text, blocks and attachments, with names for ids. Files are not in it. */
  markdown: string;
  files: SlackFile[];
  replyCount: number;
  reactions: { name: string; count: number }[];
}
