/**
 * The Markdown endpoint's two dialects as plain Markdown. Version 1 puts each block on a line and
 * indents children with tabs; version 2 parts blocks with blank lines. Both mix in tags.
 */

import { blockQuote, inlineCode, link, table } from "../../markdown/write.ts";
import { MAX_DEPTH } from "./markdown.ts";

/** A line, a fenced block or a table, with how many tabs came before it. */
interface Piece {
  text: string;
  depth: number;
  /** Whether a blank line came before it. */
  parted: boolean;
}

const ITEM = /^(?:[-*+]|\d{1,9}\.) /;
const FENCE = /^(`{3,}|\$\$$)/;
const LINKS = "mention(?:-[a-z-]+)?|date|page|database|bookmark|embed|file|pdf|video|audio|image";
const LINK_TAG = new RegExp(`<(${LINKS}|unknown)(\\s[^<>]*)?>(?:([^<]*)</\\1>)?`, "g");
const LAYOUT_TAG =
  /<\/?(?:details|toggle|callout|columns?|tabs?|span|u|p|synced[\w-]*|empty-block|table_of_contents|meeting-notes|notes|transcript)(?:\s[^<>]*)?\/?>/g;
const MARKERS: Record<string, string> = { b: "**", summary: "**", i: "*", s: "~~" };

export function dialectToMarkdown(dialect: string): string {
  const output: string[] = [];
  /** For each open list item, its depth and how far its content is indented. */
  const items: { depth: number; width: number }[] = [];
  const callouts: string[] = [];
  let previous = "";
  for (const { text, depth, parted } of piecesOf(dialect)) {
    while (items.length > 0 && items[items.length - 1].depth >= depth) items.pop();
    if (text.startsWith("<callout")) callouts.push(attribute(text, "icon"));
    let markdown = FENCE.test(text)
      ? text
      : text.startsWith("<table>") || text.startsWith("<table ")
      ? pipeTable(text)
      : inline(text).trim();
    if (markdown) {
      const margin = " ".repeat(items.reduce((sum, { width }) => sum + width, 0));
      const marker = ITEM.exec(markdown)?.[0];
      if (marker && items.length < MAX_DEPTH) items.push({ depth, width: marker.length });
      const kind = marker ? "item" : markdown[0] === "|" ? "row" : "";
      const joins = kind !== "" && kind === previous && !parted;
      if (callouts.length > 0) markdown = blockQuote(`${callouts.at(-1)} ${markdown}`.trim());
      const isSameCallout = callouts.at(-1) === "" && output.at(-1)?.startsWith(">");
      output.push(joins ? "\n" : isSameCallout ? "\n>\n" : "\n\n", markdown.replace(/^/gm, margin));
      callouts.fill("", -1);
      previous = kind;
    }
    if (text.endsWith("</callout>")) callouts.pop();
  }
  return output.join("").trim();
}

function* piecesOf(dialect: string): Generator<Piece> {
  const lines = dialect.split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    const first = lines[index].trimStart();
    if (!first) continue;
    const depth = lines[index].length - first.length;
    const parted = lines[index - 1]?.trim() === "";
    const closing = /^<table[ >]/.test(first) ? "</table>" : FENCE.exec(first)?.[0];
    const text = [first];
    let isOpen = closing !== undefined && !first.includes(closing, 1 + closing.length / 2);
    while (closing && isOpen && ++index < lines.length) {
      const indent = lines[index].length - lines[index].trimStart().length;
      text.push(lines[index].slice(Math.min(indent, depth)));
      isOpen = closing === "</table>"
        ? !lines[index].includes(closing)
        : lines[index].trim() !== closing;
    }
    yield { text: text.join("\n"), depth, parted };
  }
}

function pipeTable(html: string): string {
  const rows = html.split(/<tr\b[^<>]*>/).slice(1).map((row) =>
    row.split(/<t[dh]\b[^<>]*>/).slice(1).map((cell) => inline(cell.split(/<\/t[dh]>/)[0]).trim())
  ).map((cells) => cells.map((cell) => cell.replaceAll("\\|", "|")));
  if (rows.length === 0) return "";
  return html.includes('header-row="true"') ? table(rows[0], rows.slice(1)) : table([], rows);
}

/** Code spans and escaped characters are set aside first: a tag inside them is text. */
function inline(line: string): string {
  return line.split(/(`[^`]*`|\\<)/).map((part, index) =>
    index % 2 === 1 ? part : part
      .replace(/ ?\{(?:[\w-]+="[^"{}]*" ?)+\}$/, "")
      .replace(/<code>([^<]*)<\/code>/g, (_, code) => inlineCode(code))
      .replace(LINK_TAG, (_, name, attributes = "", label = "") => linkTag(name, attributes, label))
      .replace(/<a(\s[^<>]*)>([^<]*)<\/a>/g, (_, attributes, label) =>
        linkTag("a", attributes, label))
      .replace(LAYOUT_TAG, "")
      .replace(/<(b|i|s|summary)>( ?)/g, (_, name, space) =>
        space + MARKERS[name])
      .replace(/( ?)<\/(b|i|s|summary)>/g, (_, space, name) => MARKERS[name] + space)
  ).join("");
}

function linkTag(name: string, attributes: string, label: string): string {
  const value = (...names: string[]): string[] =>
    names.map((name) => attribute(attributes, name)).filter(Boolean);
  const [url = ""] = value("source", "src", "href", "url");
  if (name === "unknown") {
    return `<!-- unsupported: ${value("alt").join().replace(/\W/g, "") || "block"} -->`;
  }
  if (name.endsWith("date")) return label || value("start", "end").join(" to ");
  if (name === "mention-user" || url.startsWith("user:")) {
    return `@${label.replace(/^@/, "") || "user"}`;
  }
  return /^https?:/.test(url) ? `${name === "image" ? "!" : ""}${link(label || url, url)}` : label;
}

function attribute(tag: string, name: string): string {
  return new RegExp(`\\s${name}="(?:\\{\\{)?([^"]*?)(?:\\}\\})?"`).exec(tag)?.[1] ?? "";
}
