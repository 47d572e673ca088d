/** Reading back a file that an earlier run wrote and its user has worked in. */

import { couldClose, type Fence, fenceOn } from "../../../lib/markdown/fences.ts";
import { HEADINGS } from "./entry.ts";

/** A voice as the file has it. */
export interface EarlierVoice {
  entry: EarlierEntry;
  /** As it is written there, escapes and all. */
  author?: string;
  location?: string;
  /** The comment's address, else its id. */
  identity?: string;
  isAside: boolean;
  /** Whether lorekit had its own reason to tick the box. */
  wasClosed: boolean;
  /** The quoted lines, without their marks. */
  quote: string[];
}

/** An entry as the file has it. */
export interface EarlierEntry {
  box?: string;
  trailer: string;
  voices: EarlierVoice[];
  /** Every line that lorekit would not have written. */
  notes: string[];
  /** All its lines. */
  lines: string[];
}

const REF = String.raw`R\d+(?:\.\d+)+`;
const HEADLINE = new RegExp(
  String
    .raw`^[-*+] \[(.{0,3}?)\] (.*?)\*\*(?:request-for-change|question|unknown)\*\*(?: · [^·]+?)*? · ${REF}(?:, ${REF})*(?: · [*_](?:\\.|[^\\])+?[*_](?!\w))?(.*)$`,
);
const VOICE = new RegExp(String.raw`^(\s*)[-*+] ${REF}(?: · (.*))?$`);
/** What ends a voice's line, after which anything is the user's. */
const VOICE_END =
  / · (?:\[link\]\((?:<([^<>]+)>|([^()\s]+))\)|id `([^`]+)`|(?:answered|no reply|supplement|resolved|withdrawn|APPROVED|CHANGES_REQUESTED|COMMENTED|CONVERSATION|DISMISSED)\b|\*\*new\*\*)/g;
const OWN_LINES: ReadonlySet<string> = new Set(Object.values(HEADINGS));

/** The entries, and what the user wrote above the first. Nothing if it is some other file. */
export function readEarlier(
  text: string,
): { preamble: string[]; entries: EarlierEntry[] } | undefined {
  const preamble: string[] = [];
  const entries: EarlierEntry[] = [];
  /** The voice whose code and quotation may follow. */
  let voice: EarlierVoice | undefined;
  let hunk: Fence | undefined;
  let previous = "";
  for (const line of text.replace(/^\ufeff/, "").split(/\r\n?|\n/)) {
    const [headline, head, fence] = [HEADLINE.exec(line), VOICE.exec(line), fenceOn(line)];
    if (!hunk && OWN_LINES.has(line.trimEnd())) {
      voice = undefined;
      continue;
    }
    if (!hunk && (headline || head?.[1] === "")) {
      const trailer = [headline?.[2] && ` ${headline[2]}`, headline?.[3]].join("").trimEnd();
      entries.push({ box: headline?.[1], trailer, voices: [], notes: [], lines: [] });
      voice = undefined;
    }
    const entry = entries.at(-1);
    entry?.lines.push(line);
    if (!entry) preamble.push(line);
    else if (hunk) hunk = fence && !fence.info && couldClose(hunk, fence) ? undefined : hunk;
    else if (head) entry.voices.push(voice = readVoice(head, entry));
    else if (fence?.info === "diff" && VOICE.test(previous) && voice) hunk = fence;
    else if (voice && /^\s+>/.test(line) && (previous.trim() || voice.quote.length === 0)) {
      voice.quote.push(line.replace(/^\s+> ?/, ""));
    } else if (!headline) {
      entry.notes.push(line);
      // A note may be squeezed in above a quotation, but one below it ends it.
      if (voice && voice.quote.length > 0 && previous.trim() === "") voice = undefined;
    }
    previous = line;
  }
  const isOurs = entries.length > 0 || text.includes(HEADINGS.title);
  return isOurs ? { preamble, entries } : undefined;
}

function readVoice([, indent, written = ""]: RegExpExecArray, entry: EarlierEntry): EarlierVoice {
  const details = ` · ${written}`;
  const ends = [...details.matchAll(VOICE_END)];
  const last = ends.at(-1);
  const note = last ? details.slice(last.index + last[0].length).trim() : "";
  if (note) entry.notes.push(`  ${note}`);
  const [first] = details.slice(3, ends[0]?.index).split(" · ");
  return {
    entry,
    author: first && !first.startsWith("`") ? first : undefined,
    location: / · `([^`]+)`/.exec(details)?.[1],
    identity: last?.[1] ?? last?.[2] ?? last?.[3],
    isAside: indent.length > (entry.box === undefined ? 0 : 3) && entry.voices.length > 0,
    wasClosed: ends.some(([fact]) => /resolved$|withdrawn$/.test(fact)),
    quote: [],
  };
}
