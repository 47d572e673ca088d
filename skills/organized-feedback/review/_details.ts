/**
 * Author, state and location, wherever a layout puts them. Only what is recognised is taken, so
 * that no word of a comment is lost as metadata.
 */

import type { Unit } from "../types.ts";

/** What is known of a unit besides its words. */
export interface Details extends Pick<Unit, "author" | "state" | "location" | "resolved"> {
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

type Reading = [pattern: RegExp, read: (match: RegExpExecArray) => Details];

function reading(pattern: string, read: Reading[1]): Reading {
  return [new RegExp(`^(?:${pattern})`, "iu"), read];
}

function keyed(keys: string, value: string, read: Reading[1]): Reading {
  return reading(String.raw`(?:${keys})\s*[:：=]\s*${value}`, read);
}

const UNTIL_NEXT = String.raw`([^,;，|·()]{1,300})`;

/** `key: value`, the only form that is trusted on a line of its own. */
const KEYED: readonly Reading[] = [
  keyed(
    "(?:pr )?author|reviewer|user|by|from|作者|评审人|评审者|审查者|评论者",
    String.raw`@?(${NAME}(?: ${NAME}){0,2}?)(?=\s*(?:$|[,;，()|·—]|- |\w+:))`,
    (m) => ({ author: m[1] }),
  ),
  keyed("state|status|verdict|状态", `(${VERDICT})${END}`, (m) => ({ state: verdict(m[1]) })),
  keyed("state|status|thread|状态", "(?:(resolved|已解决)|unresolved|open|未解决)", (m) => ({
    resolved: m[1] !== undefined,
  })),
  keyed("resolved|已解决", `(?:(true|yes|是)|false|no|否)${END}`, (m) => ({ resolved: !!m[1] })),
  keyed("location|位置|file|path|文件|路径", UNTIL_NEXT, (m) => ({ location: m[1].trim() })),
  keyed("lines?|position|行号?", LINES, (m) => ({ line: m[1] })),
  keyed(
    "(?:created|updated|submitted)(?:[ _]at)?|date|time|id|url|commit|outdated|时间",
    String.raw`(?:\d[\d:.TZ+ -]*|[0-9a-f]{7,64}|https?:\S+|true|false|yes|no)${ALONE}`,
    () => ({}),
  ),
];

/** Forms that say what they are without a key. */
const MARKED: readonly Reading[] = [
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

/** Bare words, which mean something only beside the label. */
const BARE: readonly Reading[] = [
  reading(
    String.raw`(?:(?:on|at|in) )?((?=\S{0,300}(?:/|\.[a-z]{1,5}${END}))${PATH})${ALONE}`,
    (m) => ({
      location: m[1],
    }),
  ),
  reading(`(${NAME})(?:${ALONE}|(?= (?:on|at) ${PATH}:\\d))`, (m) => ({ author: m[1] })),
];

const SEPARATORS = /^(?:[\s,;，()\[\]（）|·•—–*`]|-(?=\s))+/;
const MAX_DETAILS_LENGTH = 600;

/** Reads what follows a label on its line, and gives back the part that is the comment's text. */
export function readBesideLabel(rest: string, details: Details): string {
  const head = plain(rest.slice(0, MAX_DETAILS_LENGTH));
  const colon = /^\s*[:：]/.exec(head);
  // After a colon, a lone word such as "Done" is the comment and not a name.
  const isBareName = !colon || /^\s*[:：]\s*[a-z\d_.-]+\s*\(/i.test(head);
  const found: Details = {};
  const readings = isBareName ? [...KEYED, ...MARKED, ...BARE] : [...KEYED, ...MARKED.slice(-2)];
  const left = consume(head.slice(colon?.[0].length), found, readings);
  Object.assign(details, found);
  const text = left.replace(/^[\s)\]）]*(?:[:：—–]|-(?=\s))?\s*/, "");
  if (text === "") return rest.slice(MAX_DETAILS_LENGTH);
  return originalTail(rest, { head, text });
}

/** Takes a line below the label if it holds details and nothing else. */
export function readDetailLine(line: string, details: Details): boolean {
  if (line.length > MAX_DETAILS_LENGTH) return false;
  const text = plain(line).replace(/^\s*(?:>\s*)?(?:[-+]\s+)?/, "").trim();
  const found: Details = {};
  // Alone on a line, "Resolved" or "Approved" is as likely to be all that the writer said.
  if (/^[A-Z]?[a-z]+$/.test(text) && !/^\s*[>*_]/.test(line)) return false;
  if (!/^[\s)\]）:：]*$/.test(consume(text, found, [...KEYED, ...MARKED]))) return false;
  const repeats = Object.keys(found).some((key) => key in details);
  if (text === "" || (repeats && !KEYED.some(([pattern]) => pattern.test(text)))) return false;
  Object.assign(details, found);
  return true;
}

function consume(text: string, found: Details, readings: readonly Reading[]): string {
  for (let rest = text;;) {
    const next = rest.replace(SEPARATORS, "");
    if (next === "") return "";
    const [pattern, read] = readings.find(([pattern]) => pattern.test(next)) ?? [];
    const match = pattern?.exec(next);
    const detail = match && read?.(match);
    if (!match || !detail || Object.keys(detail).some((key) => key in found)) return rest;
    Object.assign(found, detail);
    rest = next.slice(match[0].length);
  }
}

const MARKUP = /\*+|`|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

function plain(text: string): string {
  return text.replace(MARKUP, "");
}

/** The end of `rest`, markup and all, that reads as `text` at the end of `head`. */
function originalTail(rest: string, { head, text }: { head: string; text: string }): string {
  let index = 0;
  for (const character of head.slice(0, head.length - text.length)) {
    index = rest.indexOf(character, index) + character.length;
  }
  return rest.slice(index).trim();
}

function verdict(word: string): string {
  const state = word.toUpperCase().replace(" ", "_");
  if (state.includes("CHANGES")) return "CHANGES_REQUESTED";
  return { APPROVE: "APPROVED", COMMENT: "COMMENTED" }[state] ?? state;
}
