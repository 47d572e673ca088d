/** The Atlassian Document Format as Markdown. */

import { writeSpans } from "../../markdown/spans.ts";
import type { Span } from "../../markdown/spans.ts";
import { blockQuote, codeBlock, escapeText, table } from "../../markdown/write.ts";

/** Real documents nest about ten deep; this stops a reply that does not end. */
const MAX_DEPTH = 50;
const INLINE = new Set(["text", "hardBreak", "mention", "emoji", "date", "status", "inlineCard"]);

/** A node as it is on the wire. */
export interface AdfNode {
  type?: string;
  text?: string;
  content?: (AdfNode | null)[];
  marks?: { type?: string; attrs?: { href?: string } }[];
  attrs?: { level?: number; text?: string; url?: string; timestamp?: string; title?: string };
}

/** A description, comment or page. Older sites send plain text instead of a document. */
export function adfToMarkdown(document: AdfNode | string | null | undefined): string {
  return typeof document === "string" ? escapeText(document) : block(document ?? {}, 0);
}

function block(node: AdfNode, depth: number): string {
  if (depth > MAX_DEPTH) return "";
  const { type = "", attrs } = node;
  const children = childrenOf(node);
  const inner = (child: AdfNode): string => block(child, depth + 1);
  if (type === "codeBlock") return codeBlock(children.map(({ text }) => text ?? "").join(""));
  if (type === "blockCard" || type === "embedCard") return writeSpans([spanOf(node)]);
  if (type.endsWith("List")) {
    const marker = type === "orderedList" ? "1. " : "- ";
    const indent = `\n${" ".repeat(marker.length)}`;
    return children.map((item) => marker + inner(item).replaceAll("\n", indent)).join("\n");
  }
  if (type === "table") {
    const rows = children.map((row) => childrenOf(row).map(inner));
    // Without a header, the first row is data, which a Markdown header would swallow.
    const hasHeader = childrenOf(children[0] ?? {}).every((cell) => cell.type === "tableHeader");
    return rows.length > 0 ? table(hasHeader ? rows.shift()! : [], rows) : "";
  }
  const text = children.some((child) => INLINE.has(child.type ?? ""))
    ? writeSpans(children.map(spanOf))
    : children.map(inner).filter(Boolean).join("\n\n");
  if (type === "heading") {
    const level = Math.min(Math.max(Number(attrs?.level) || 1, 1), 6);
    return `${"#".repeat(level)} ${text.replace(/\\?\n/g, " ")}`;
  }
  if (type === "blockquote") return blockQuote(text);
  return attrs?.title ? `${escapeText(String(attrs.title))}\n\n${text}` : text;
}

function childrenOf({ content }: AdfNode): AdfNode[] {
  return Array.isArray(content) ? content.flatMap((child) => child ?? []) : [];
}

function spanOf({ type, text, attrs, marks = [] }: AdfNode): Span {
  if (type === "hardBreak") return { text: "\n" };
  if (type === "date") {
    return { text: new Date(Number(attrs?.timestamp)).toJSON()?.slice(0, 10) ?? "" };
  }
  const mark = (name: string) => marks.find((each) => each.type === name);
  return {
    text: String(text ?? attrs?.text ?? attrs?.url ?? ""),
    bold: Boolean(mark("strong")),
    italic: Boolean(mark("em")),
    strike: Boolean(mark("strike")),
    code: Boolean(mark("code")),
    href: attrs?.url ?? mark("link")?.attrs?.href,
  };
}
