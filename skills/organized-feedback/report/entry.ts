/** The output file as data, and its text. */

import { stretchesOf } from "../../../lib/markdown/fences.ts";
import {
  blockQuote,
  codeBlock,
  escapeLine,
  inlineCode,
  link,
} from "../../../lib/markdown/write.ts";
import { oneLine, printable } from "../../../lib/terminal/text.ts";

// In order: an escape or a code span, both kept; then a stray run of backticks, which could pair up
// across lines, the start of HTML or of an image, and the colon of a link definition.
const INLINE = /(\\.|(`+)(?!`)[^`]{1,2000}\2(?!`))|`+|<(?=[a-z!?/])|(?<=!)\[|(?<=\]):/gi;
const HEADING = /^((?:[\s>*+-]|\d{1,9}[.)]){0,40}?)(#{1,6}(?=\s|$)|[=-](?=[=-]*\s*$))/;

/** The lines that stand between entries. */
export const HEADINGS = {
  title: "# Organized Feedback",
  noWork: "No requests or questions.",
  supplements: "**Supplements**",
  gone: "**No longer in the review**",
  unknown: "# Unknown Items",
} as const;

const NEW_MARK = "**new**";
/** A comment is on the last line of its hunk, and a new file's hunk is the whole file. */
const HUNK_LINES = 6;

/** What one unit said towards an entry. */
export interface Voice {
  ref: string;
  author?: string;
  location?: string;
  /** Such as `answered`; Markdown already. */
  facts: string[];
  url?: string;
  id?: string;
  hunk?: string;
  words: string;
  /** Whether it is a supplement under the voice before it. */
  isAside?: boolean;
  isNew?: boolean;
}

/** A request, a question or an unknown item; without a `box`, a thread that holds no work. */
export interface Entry {
  /** What stands between the brackets. */
  box?: string;
  /** The kind and its subfields; Markdown already. */
  labels: string[];
  /** An outside judge's summary. */
  summary?: string;
  voices: Voice[];
  /** What the user wrote at the end of the first line, and on lines of their own. */
  trailer?: string;
  notes?: string[];
}

/** An entry as Markdown. */
export function renderEntry(
  { box, labels, summary, voices, trailer = "", notes = [] }: Entry,
): string {
  const own = voices.filter(({ isAside }) => !isAside);
  const headline = [
    ...labels,
    own.some(({ isNew }) => isNew) && NEW_MARK,
    [...new Set(own.map(({ ref }) => ref))].join(", "),
    summary && `*${escapeLine(oneLine(summary))}*`,
  ].filter(Boolean).join(" · ");
  const body = voices.map(renderVoice).join("\n");
  const text = box === undefined ? body : `- [${box}] ${headline}${trailer}\n${indent(body)}`;
  return notes.length > 0 ? `${text}\n\n${notes.join("\n")}` : text;
}

/** A voice's words as the file has them, without the marks of the quotation. */
export function shownWords({ words }: Voice): string {
  return inertMarkdown(words);
}

function renderVoice(voice: Voice): string {
  const { ref, author, location, facts, url, id, hunk, words, isAside, isNew } = voice;
  const head = [
    ref,
    author && escapeLine(oneLine(author)),
    location && inlineCode(oneLine(location)),
    ...facts,
    isNew && NEW_MARK,
    url ? link("link", url) : id && `id ${inlineCode(id)}`,
  ].filter(Boolean).join(" · ");
  const code = hunk && codeBlock(endOf(printable(hunk)), "diff");
  const below = [code, words && blockQuote(shownWords(voice))].flatMap((part) =>
    part ? indent(part) : []
  );
  const text = [`- ${head}`, ...below].join("\n");
  return isAside ? indent(text) : text;
}

function endOf(hunk: string): string {
  return hunk.trimEnd().split("\n").filter((line) => !line.startsWith("@@")).slice(-HUNK_LINES)
    .map((line) => line.slice(0, 200).trimEnd()).join("\n");
}

function indent(text: string): string {
  return text.replace(/^(?=[^\n])(?<![^\n])/gm, "  ");
}

/**
 * A comment's Markdown as it was written, but unable to add a section, load an image or hide what
 * follows. Code and emphasis still show, since they are part of what the reviewer said.
 */
function inertMarkdown(markdown: string): string {
  return stretchesOf(printable(markdown)).map(({ fence, lines }) =>
    fence ? codeBlock(lines.join("\n"), fence.info) : lines.map(inertLine).join("\n")
  ).join("\n");
}

function inertLine(line: string): string {
  return line.replace(INLINE, (match, kept?: string) => kept ?? match.replace(/./g, "\\$&"))
    .replace(HEADING, "$1\\$2");
}
