/** HTML within a line, as Markdown. */

import { escapeInline, escapeText, inlineCode, link } from "../../../../lib/markdown/write.ts";
import { withoutCredentials } from "../../urls.ts";
import {
  collapseSpaces,
  createElement,
  type Element,
  find,
  isBlock,
  isElement,
  type Node,
  rawText,
  textOf,
} from "../tree.ts";

const MARKS: Record<string, string | undefined> = {
  b: "**",
  strong: "**",
  i: "*",
  em: "*",
  s: "~~",
  del: "~~",
  strike: "~~",
};
const CODE_TAGS = /^(code|kbd|samp|tt)$/;
const BLOCK_START = /^(?:>|(?:#{1,6}|[-+=]+|\d{1,9}[.)])(?= |$))/;

interface InlineContext {
  base: URL;
  /** The marks already open, which cannot be nested; `[` stands for a link. */
  open: readonly string[];
}

/** A run of inline nodes as paragraphs: one `<br>` breaks the line, two start a new paragraph. */
export function renderParagraphs(nodes: Node[], base: URL): string[] {
  const lines = render(nodes, { base, open: [] }).split("\n")
    .map((line) => escapeBlockStart(line.replace(/ {2,}/g, " ").trim()));
  return lines.join("\n").trim().split(/\n{2,}/).filter(Boolean)
    .map((paragraph) => paragraph.replaceAll("\n", "  \n"));
}

/** Keeps a line of inline Markdown from being read as a heading, a list or a quotation. */
export function escapeBlockStart(line: string): string {
  return line.replace(BLOCK_START, escapeText);
}

/** Nodes on a single line, as in a heading. */
export function renderLine(nodes: Node[], base: URL): string {
  return render(nodes, { base, open: [] }).replace(/\s+/g, " ").trim();
}

function render(nodes: Node[], scope: InlineContext): string {
  const parts = joinNeighbours(nodes).map((node) => renderNode(node, scope)).filter(Boolean);
  // An exclamation mark would turn the link after it into an image.
  return parts.map((part, index) =>
    part.endsWith("!") && parts[index + 1]?.startsWith("[") ? `${part.slice(0, -1)}\\!` : part
  ).join("");
}

/** `<b>a</b><b>b</b>` would give `**a****b**`, and split text could hide markup from escaping. */
function joinNeighbours(nodes: Node[]): Node[] {
  const runs: Node[][] = [];
  const kindOf = (node: Node): string | undefined =>
    isElement(node) ? MARKS[node.tag] ?? (CODE_TAGS.test(node.tag) ? "`" : undefined) : "text";
  for (const node of withoutSpans(nodes)) {
    const run = runs.at(-1);
    if (run && kindOf(node) !== undefined && kindOf(node) === kindOf(run[0])) run.push(node);
    else runs.push([node]);
  }
  return runs.map((run) => {
    if (!isElement(run[0])) return run.join("");
    if (run.length === 1) return run[0];
    return createElement(run[0].tag, run.filter(isElement).flatMap(({ children }) => children));
  });
}

function withoutSpans(nodes: Node[], flat: Node[] = []): Node[] {
  for (const node of nodes) {
    if (!isElement(node) || node.tag !== "span") {
      flat.push(node);
      continue;
    }
    const shift = /vertical-align\s*:\s*(sup|sub)/.exec(node.attributes.style ?? "")?.[1];
    if (shift) flat.push({ ...node, tag: shift });
    else withoutSpans(node.children, flat);
  }
  return flat;
}

function renderNode(node: Node, scope: InlineContext): string {
  if (!isElement(node)) return escapeInline(collapseSpaces(node).replaceAll("\u200b", ""));
  const { tag, attributes, children } = node;
  if (tag === "br") return "\n";
  if (tag === "#lines") return escapeInline(rawText(node).replace(/[^\S\n]+/g, " "));
  if (tag === "img") return image(node, scope.base);
  if (tag === "math") return inlineCode(textOf(node));
  if (tag === "#blank" || tag === "#gap") return escapeInline(`[${attributes.kind} left out]`);
  if (tag === "input") return attributes.checked === undefined ? "[ ] " : "[x] ";
  if (CODE_TAGS.test(tag)) return code(node, scope);
  const target = tag === "a" ? absolute(attributes.href, scope.base) : undefined;
  const mark = target ? "[" : MARKS[tag];
  if (!mark || scope.open.includes(mark)) {
    const inner = render(children, scope);
    // Without its tag, an exponent or an index would join the number before it.
    const isShifted = (tag === "sup" || tag === "sub") && !/^\s*\\?\[|\n/.test(inner);
    if (isShifted) return wrap(inner, (text) => `<${tag}>${text}</${tag}>`);
    return isBlock(node) ? ` ${inner} ` : inner;
  }
  const inner = render(children, { ...scope, open: [...scope.open, mark] });
  if (target) return wrap(inner.replaceAll("\n", " "), (text) => link(text, target));
  return inner.split("\n").map((line) => wrap(line, (text) => mark + text + mark)).join("\n");
}

/** Markdown allows no space just inside a mark, so the spaces move outside. */
function wrap(text: string, markUp: (text: string) => string): string {
  const core = text.trim();
  return core ? text.replace(core, () => markUp(core)) : text;
}

function code(element: Element, scope: InlineContext): string {
  const anchor = find(element, ({ tag }) => tag === "a");
  const isOneLink = anchor && textOf(anchor) === textOf(element) && !scope.open.includes("[");
  const target = isOneLink ? absolute(anchor.attributes.href, scope.base) : undefined;
  return wrap(
    collapseSpaces(rawText(element)).replaceAll("\u200b", ""),
    (text) => target ? link(inlineCode(text), target) : inlineCode(text),
  );
}

function image({ attributes }: Element, base: URL): string {
  const source = absolute(attributes.src, base);
  if (!source || attributes.width === "1" || attributes.width === "0") return "";
  return `!${link(escapeInline(textOf(attributes.alt ?? "")), source)}`;
}

/** The address that `reference` stands for, if it is one to link to. */
export function absolute(reference: string | undefined, base: URL): string | undefined {
  const url = reference === undefined ? null : URL.parse(reference, base);
  return url && /^(https?|mailto|ftp|tel):$/.test(url.protocol)
    ? withoutCredentials(url)
    : undefined;
}
