/** Styled runs of text, as chat and wiki services store them, written as Markdown. */

import { escapeInline, inlineCode, link } from "./write.ts";

/** A run of text in one style. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  href?: string;
  /** The text is Markdown already, such as a formula. */
  verbatim?: boolean;
}

const EMPHASIS = [["strike", "~~"], ["bold", "**"], ["italic", "*"]] as const;
const PUNCTUATION = /[\p{P}\p{S}]/u;

/** Only what could be markup is escaped, so that `C:\new`, `a[0]` and `x < y` read as typed. */
const INLINE_MARKUP =
  /`|\\(?![\p{L}\p{N}])|(?<! )\*|\*(?! )|\](?=[(:])|<(?![\s=])|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/**
 * Markdown that shows the spans' text and nothing else. With `typedLists`, a line that starts like
 * a list item is left to be one, as people mean it in a chat.
 */
export function writeSpans(spans: readonly Span[], { typedLists = false } = {}): string {
  return linesOf(spans).map((line) => {
    const markdown = styled(line)
      .replace(/^(\s*)(#{1,6}(?=\s|$)|>|[-=](?=[-=\s]*$)|\*(?= ))/, "$1\\$2");
    if (typedLists) return markdown;
    return markdown.replace(/^(\s*)([-+](?=\s|$))/, "$1\\$2")
      .replace(/^(\s*\d{1,9})([.)])(?=\s|$)/, "$1\\$2");
  }).join("\n");
}

/** A list item whose further lines are indented far enough to stay inside it. */
export function listItem(marker: string, markdown: string): string {
  return `${marker} ${markdown.replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length + 1)}`)}`
    .trimEnd();
}

/** Emphasis cannot cross a blank line, so each line is written alone. */
function linesOf(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    span.text.split(/\r\n?|\n/).forEach((text, index) => {
      if (index > 0) lines.push([]);
      if (text) lines[lines.length - 1].push({ ...span, text });
    });
  }
  return lines;
}

/** Where markers would show as themselves, as in `**Note:**text`, the line goes without any. */
function styled(line: Span[]): string {
  const fits = line.every((span, index) => index === 0 || markersFit(line[index - 1], span));
  return fits ? emphasised(line, 0) : linked(line);
}

function markersFit(left: Span, right: Span): boolean {
  const changes = EMPHASIS.filter(([style]) => Boolean(left[style]) !== Boolean(right[style]));
  const [before, after] = [edgeOf(left, -1), edgeOf(right, 0)];
  if (changes.length === 0 || /\s/.test(before + after)) return true;
  const [inside, outside, plain] = left[changes[0][0]]
    ? [before, after, right]
    : [after, before, left];
  if (EMPHASIS.some(([style]) => plain[style])) return false;
  if (PUNCTUATION.test(outside)) return true;
  return !PUNCTUATION.test(inside) && (changes.length === 1 || changes[0][0] !== "strike");
}

/** The character at one end of a span once written: code and links end in punctuation. */
function edgeOf(span: Span, end: 0 | -1): string {
  return span.code || targetOf(span) ? "`" : span.text.at(end) ?? "";
}

function emphasised(spans: Span[], level: number): string {
  if (level === EMPHASIS.length) return linked(spans);
  const [style, marker] = EMPHASIS[level];
  return runsOf(spans, (span) => Boolean(span[style])).map((run) => {
    const text = emphasised(run, level + 1);
    const core = text.trim();
    return run[0][style] && core ? text.replace(core, () => marker + core + marker) : text;
  }).join("");
}

function linked(spans: Span[]): string {
  const runs = runsOf(spans, targetOf);
  return runs.map((run, index) => {
    const target = targetOf(run[0]);
    if (target === undefined) {
      const text = written(run, escapeSparingly);
      // An exclamation mark would turn the link after it into an image.
      return index + 1 < runs.length ? text.replace(/!$/, "\\!") : text;
    }
    const isBare = run.length === 1 && run[0].text === target && /^https?:[^\s<>]+$/.test(target);
    // Code cannot escape a bracket, and `[...]:` at the start of a line defines a reference.
    const label = run.map((span) => ({ ...span, code: span.code && !span.text.includes("]") }));
    return isBare ? `<${target}>` : link(written(label, escapeInline), target);
  }).join("");
}

function targetOf({ href }: Span): string | undefined {
  return href && !/^\s*(javascript|vbscript|data):/i.test(href) ? href : undefined;
}

function written(spans: Span[], escape: (text: string) => string): string {
  return runsOf(spans, ({ code, verbatim }) => verbatim ? "verbatim" : Boolean(code)).map((run) => {
    const text = run.map((span) => span.text).join("");
    if (run[0].verbatim) return text;
    return run[0].code ? inlineCode(text) : escape(text);
  }).join("");
}

function escapeSparingly(text: string): string {
  const escaped = text.replace(INLINE_MARKUP, "\\$&");
  return /^~|~$|~[^~]*~/.test(text) ? escaped.replaceAll("~", "\\~") : escaped;
}

function runsOf(spans: Span[], key: (span: Span) => unknown): Span[][] {
  const runs: Span[][] = [];
  for (const span of spans) {
    const run = runs.at(-1);
    if (run && key(run[0]) === key(span)) run.push(span);
    else runs.push([span]);
  }
  return runs;
}
