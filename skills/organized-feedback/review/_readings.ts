/** The forms in which layouts give a unit's author, state and location. */

import type { Unit } from "../types.ts";

/** What is known of a unit besides its words. */
export interface Details
  extends Pick<Unit, "author" | "state" | "location" | "resolved" | "url" | "id"> {
  line?: string;
  /** Whether the layout marks its writer as the pull request's author. */
  isPullAuthor?: boolean;
}

const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}(?:\[bot\])?`;
const PATH = String.raw`[\p{L}\p{N}_.@+/\\-]{1,300}`;
const LINES = String.raw`L?(\d{1,9}(?:[-–]L?\d{1,9})?)`;
const END = String.raw`(?=$|[\s,;:：，)\]）|·])`;
const ALONE = String.raw`(?=\s*(?:$|[,;，()\[\]（）|·—–]|[:：](?:\s|$)|- ))`;
const VERDICT = "approved?|changes[_ ]requested|request(?:ed)?[_ ]changes|comment(?:ed)?|" +
  "dismissed|pending|request_review|conversation";

/** A pattern for the start of a text, and the details in its match. */
export type DetailPattern = [pattern: RegExp, read: (match: RegExpExecArray) => Details];

function reading(pattern: string, read: DetailPattern[1]): DetailPattern {
  return [new RegExp(`^(?:${pattern})`, "iu"), read];
}

function keyed(keys: string, value: string, read: DetailPattern[1]): DetailPattern {
  return reading(String.raw`(?:${keys})\s*[:：=]\s*${value}`, read);
}

// A path may hold spaces, but then it must show a folder or an extension.
const ANY_PATH = String.raw`((?=[^,;|·]{0,300}(?:/|\.\w))[^,;，|·()]{1,300}|${PATH}(?::\d+)?)`;

/** `key: value`, the only form that is trusted on a line of its own. */
export const KEYED: readonly DetailPattern[] = [
  keyed(
    "(?:pr )?author|reviewer|user|by|from|作者|评审人|评审者|审查者|评论者",
    String.raw`@?(${NAME}(?: ${NAME}){0,2}?)(?=\s*(?:$|[,;，()|·—]|- |\w+:))`,
    (m) => m[1] === "unknown" ? {} : { author: m[1] },
  ),
  keyed("state|status|verdict|状态", `(${VERDICT})${END}`, (m) => ({ state: verdict(m[1]) })),
  keyed("state|status|thread|状态", "(?:(resolved|已解决)|unresolved|open|未解决)", (m) => ({
    resolved: m[1] !== undefined,
  })),
  keyed("resolved|已解决", `(?:(true|yes|是)|false|no|否)${END}`, (m) => ({ resolved: !!m[1] })),
  keyed("location|位置|file|path|文件|路径", ANY_PATH, (m) => ({ location: m[1].trim() })),
  keyed("lines?|position|行号?", LINES, (m) => ({ line: m[1] })),
  keyed("url|link|链接", String.raw`(https?://[^\s,;|()]{1,500})${ALONE}`, (m) => ({ url: m[1] })),
  keyed(
    "(?:comment[ _])?id",
    String.raw`((?:[a-z]{1,12}-)?\d{1,20})${ALONE}`,
    (m) => ({ id: m[1] }),
  ),
  keyed(
    "(?:created|updated|submitted)(?:[ _]at)?|date|time|id|url|commit|outdated|时间",
    String.raw`(?:\d[\d:.TZ+ -]*|[0-9a-f]{7,64}|https?:\S+|true|false|yes|no)${ALONE}`,
    () => ({}),
  ),
];

/** Forms that say what they are without a key. */
export const MARKED: readonly DetailPattern[] = [
  reading(`(${VERDICT})${ALONE}`, (m) => ({ state: verdict(m[1]) })),
  reading(`(?:(resolved|已解决)(?: by @?${NAME})?|unresolved|未解决)${ALONE}`, (m) => ({
    resolved: m[1] !== undefined,
  })),
  reading(`(?:pr )?author${ALONE}`, () => ({ isPullAuthor: true })),
  reading(`outdated${ALONE}`, () => ({})),
  reading(
    String.raw`(?:(?:at|on) )?\d{4}-\d\d-\d\d(?:[T ]\d[\d:.]+(?:Z| UTC|[+-][\d:]+)?)?`,
    () => ({}),
  ),
  reading(`(?:(?:on|at|in|@) )?(${PATH})(?::|#|,? lines? )${LINES}${END}`, (m) => ({
    location: `${m[1]}:${m[2]}`,
  })),
  reading(`(?:(?:by|from) @?|@)(${NAME})${END}`, (m) => ({ author: m[1] })),
];

/** Bare words, which mean something only beside the label, or where every unit has them. */
export const BARE: readonly DetailPattern[] = [
  reading(
    String.raw`(?:(?:on|at|in) )?((?=\S{0,300}(?:/|\.[a-z]{1,5}${END}))${PATH})${ALONE}`,
    (m) => ({
      location: m[1],
    }),
  ),
  reading(
    String.raw`(${NAME}) (?:commented|wrote|replied|reviewed)(?:${ALONE}|(?= (?:on|at) \S*\d))`,
    (m) => ({ author: m[1] }),
  ),
  reading(`(${NAME})(?:${ALONE}|(?= (?:on|at) ${PATH}:\\d))`, (m) => ({ author: m[1] })),
];

function verdict(word: string): string {
  const state = word.toUpperCase().replace(" ", "_");
  if (state.includes("CHANGES")) return "CHANGES_REQUESTED";
  return { APPROVE: "APPROVED", COMMENT: "COMMENTED" }[state] ?? state;
}
