/** The `rich_text` block, in which Slack's editor stores what people type. */

import { listItem, type Span, writeSpans } from "../../markdown/spans.ts";
import { blockQuote, codeBlock } from "../../markdown/write.ts";
import { isoTime } from "./_mrkdwn.ts";
import type { Element, Names } from "./_records.ts";

/** Slack's editor indents no further than this. */
const MAX_INDENT = 8;

export function richTextToMarkdown({ elements = [] }: Element, names: Names): string {
  const parts: string[] = [];
  // Nesting is a number on consecutive lists; each level is as wide as its parent's marker.
  const markerWidths: number[] = [];
  for (const element of elements) {
    const continuesList = markerWidths.length > 0;
    if (element.type === "rich_text_list") {
      parts.push(continuesList ? "\n" : "\n\n", list(element, markerWidths, names));
    } else {
      markerWidths.length = 0;
      parts.push("\n\n", paragraph(element, names));
    }
  }
  return parts.join("").trim();
}

function paragraph(element: Element, names: Names): string {
  const spans = (element.elements ?? [element]).map((leaf) => spanOf(leaf, names));
  if (element.type === "rich_text_preformatted") {
    return codeBlock(spans.map(({ text }) => text).join(""), element.language);
  }
  const markdown = writeSpans(spans, { typedLists: true }).trim();
  return element.type === "rich_text_quote" ? blockQuote(markdown) : markdown;
}

function list(element: Element, markerWidths: number[], names: Names): string {
  const { elements = [], indent = 0, offset = 0, style } = element;
  const level = Math.max(Math.min(indent, markerWidths.length, MAX_INDENT), 0);
  markerWidths.splice(level);
  const margin = " ".repeat(markerWidths.reduce((sum, width) => sum + width, 0));
  return elements.map((item, index) => {
    const marker = style === "ordered" ? `${offset + index + 1}.` : "-";
    markerWidths[level] = marker.length + 1;
    return listItem(marker, paragraph(item, names)).replace(/^(?=.)/gm, margin);
  }).join("\n");
}

function spanOf(leaf: Element, names: Names): Span {
  const { bold, italic, strike, code } = typeof leaf.style === "object" ? leaf.style ?? {} : {};
  return { bold, italic, strike, code, href: leaf.url, text: textOf(leaf, names) };
}

function textOf(leaf: Element, names: Names): string {
  const named = (id = ""): string => names.get(id) ?? id;
  switch (leaf.type) {
    case "user":
      return `@${named(leaf.user_id)}`;
    case "usergroup":
      return `@${named(leaf.usergroup_id)}`;
    case "channel":
      return `#${named(leaf.channel_id)}`;
    case "broadcast":
      return `@${leaf.range ?? "here"}`;
    case "emoji":
      return `:${leaf.name}:`;
    case "date":
      return leaf.fallback ?? isoTime(leaf.timestamp);
    default:
      return (typeof leaf.text === "string" && leaf.text) || (leaf.url ?? leaf.value ?? "");
  }
}
