/** All that a message says, whether in its text, its blocks or its attachments, as Markdown. */

import { writeSpans } from "../../markdown/spans.ts";
import { blockQuote, escapeLine, link, paragraphs, table } from "../../markdown/write.ts";
import { decodeEntities, mrkdwnToMarkdown } from "./_mrkdwn.ts";
import type { Attachment, Element, MessageRecord, Names } from "./_records.ts";
import { richTextToMarkdown } from "./_rich_text.ts";

/** Block Kit nests three deep; this stops a reply that does not. */
const MAX_DEPTH = 10;

export function messageToMarkdown(message: MessageRecord, names: Names): string {
  const attachments = (message.attachments ?? []).map((attached) => attachment(attached, names));
  return paragraphs([body(message, names), ...attachments]);
}

/** With blocks, `text` is their stand-in for notifications, and is kept only if it says more. */
function body(
  { text = "", blocks = [] }: Pick<MessageRecord, "text" | "blocks">,
  names: Names,
): string {
  const fromText = mrkdwnToMarkdown(text ?? "", names);
  const fromBlocks = (blocks ?? []).map((element) => block(element, names));
  const shown = paragraphs(fromBlocks);
  if (shown && blocks.every(({ type }) => type === "rich_text")) return shown;
  const known = new Set(wordsOf(shown));
  const saysMore = !shown || wordsOf(fromText).some((word) => !known.has(word));
  return paragraphs([saysMore ? fromText : "", shown]);
}

function block(element: Element | null | undefined, names: Names, depth = 0): string {
  if (!element || depth > MAX_DEPTH) return "";
  const inner = (child?: Element | null): string => block(child, names, depth + 1);
  const { type, text, url } = element;
  if (type === "rich_text") return richTextToMarkdown(element, names);
  if (type === "divider") return "* * *";
  if (type === "image") return image(element.image_url, element.alt_text);
  if (type === "table") {
    const [header = [], ...rows] = (element.rows ?? []).map((row) => row.map(inner));
    return header.length > 0 ? table(header, rows) : "";
  }
  if (typeof text === "string") {
    if (type === "markdown") return text;
    if (type === "mrkdwn") return mrkdwnToMarkdown(text, names);
    return writeSpans([{ text: decodeEntities(text) }]);
  }
  if (type === "header" || type === "button") {
    const label = typeof text?.text === "string" ? decodeEntities(text.text) : "";
    return writeSpans([{ text: label, bold: type === "header", href: url }]);
  }
  const elements = (element.elements ?? []).map(inner).filter(Boolean).join(" ");
  const fields = (element.fields ?? []).map(inner);
  return paragraphs([
    inner(element.title),
    inner(text),
    ...fields,
    elements,
    inner(element.accessory),
  ]);
}

function attachment(attached: Attachment, names: Names): string {
  const mrkdwn = (text?: string): string => mrkdwnToMarkdown(String(text ?? ""), names);
  const bold = (text?: string, href?: string): string =>
    writeSpans([{ text: decodeEntities(text ?? ""), bold: true, href }]);
  const shared = attached.message_blocks?.flatMap(({ message }) => message?.blocks ?? []);
  const content = paragraphs([
    bold(attached.title, attached.title_link ?? attached.from_url),
    body({ text: attached.text, blocks: attached.blocks ?? shared }, names),
    ...(attached.fields ?? []).map(({ title, value }) =>
      [bold(title), mrkdwn(value)].filter(Boolean).join(": ")
    ),
    image(attached.image_url),
  ]);
  const quoted = paragraphs([
    bold(attached.author_name),
    content || mrkdwn(attached.fallback),
    mrkdwn(attached.footer),
  ]);
  return paragraphs([mrkdwn(attached.pretext), quoted && blockQuote(quoted)]);
}

function image(url: string | undefined, alt = ""): string {
  return url ? `!${link(escapeLine(alt), url)}` : escapeLine(alt);
}

function wordsOf(markdown: string): string[] {
  return markdown.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
