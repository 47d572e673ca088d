/** Slack's replies, in which every field is optional. */

/** A block, an element within one, or a text object: Slack nests all three freely. */
export interface Element {
  type?: string;
  text?: string | Element;
  elements?: Element[];
  fields?: Element[];
  rows?: (Element | null)[][];
  accessory?: Element;
  title?: Element;
  /** Flags on a leaf; `bullet` or `ordered` on a list. */
  style?: string | { bold?: boolean; italic?: boolean; strike?: boolean; code?: boolean };
  indent?: number;
  offset?: number;
  language?: string;
  url?: string;
  image_url?: string;
  alt_text?: string;
  user_id?: string;
  channel_id?: string;
  usergroup_id?: string;
  name?: string;
  range?: string;
  value?: string;
  timestamp?: number;
  fallback?: string;
}

export interface Attachment {
  pretext?: string;
  author_name?: string;
  title?: string;
  title_link?: string;
  from_url?: string;
  text?: string;
  fallback?: string;
  fields?: { title?: string; value?: string }[];
  blocks?: Element[];
  message_blocks?: { message?: { blocks?: Element[] } }[];
  image_url?: string;
  footer?: string;
}

export interface FileRecord {
  id?: string;
  name?: string;
  title?: string;
  mimetype?: string;
  size?: number;
  mode?: string;
  is_external?: boolean;
  url_private?: string;
  url_private_download?: string;
  permalink?: string;
}

export interface Profile {
  display_name?: string;
  real_name?: string;
  name?: string;
}

export interface MessageRecord {
  ts?: string;
  thread_ts?: string;
  subtype?: string;
  user?: string;
  username?: string;
  user_profile?: Profile;
  bot_id?: string;
  bot_profile?: { name?: string };
  text?: string;
  blocks?: Element[];
  attachments?: Attachment[];
  files?: FileRecord[];
  reply_count?: number;
  reactions?: { name?: string; count?: number }[];
}

/** The names of users, channels and groups, by id. */
export type Names = ReadonlyMap<string, string>;
