/** A tree of HTML as Markdown. */

import { MIB } from "../../../../lib/files/text.ts";
import { blockQuote } from "../../../../lib/markdown/write.ts";
import { refuse } from "../parse.ts";
import {
  childElements,
  createElement,
  type Element,
  find,
  findAll,
  isBlock,
  isElement,
  isHeading,
  type Node,
  textOf,
} from "../tree.ts";
import { renderCode } from "./code.ts";
import { absolute, renderLine, renderParagraphs } from "./inline.ts";
import { dataRows, renderTable } from "./table.ts";

/** Lists and quotations nested deeper are flattened, or indenting would outgrow the page. */
const MAX_INDENTS = 12;
/** Made absolute, every link may repeat the base address, whose length the page chooses. */
const MAX_LINK_CHARACTERS = 32 * MIB;

interface BlockContext {
  base: URL;
  indents: number;
}

/** The content of `root`, with links resolved against `base`. */
export function renderMarkdown(root: Element, base: URL): string {
  const links = findAll(root, ({ tag }) => /^(a|img|#gap)$/.test(tag));
  if (links.length * base.href.length > MAX_LINK_CHARACTERS) {
    refuse(`its links are over the limit of ${MAX_LINK_CHARACTERS / MIB} MiB`);
  }
  return renderBlock(root, { base, indents: 0 }).join("\n\n");
}

function renderChildren({ children }: Element, scope: BlockContext): string[] {
  const groups: string[][] = [];
  let run: Node[] = [];
  for (const child of children) {
    if (isElement(child) && (isBlock(child) || find(child, isBlock))) {
      groups.push(renderParagraphs(run, scope.base), renderBlock(child, scope));
      run = [];
    } else run.push(child);
  }
  return [...groups, renderParagraphs(run, scope.base)].flat().filter(Boolean);
}

function renderBlock(element: Element, scope: BlockContext): string[] {
  const { tag } = element;
  if (tag === "pre") return [renderCode(element)];
  if (tag === "#gap") return [renderGap(element, scope)];
  if (tag === "hr") return ["---"];
  if (isHeading(element)) return [renderHeading(element, scope)];
  if (tag === "a") moveLinkInside(element);
  if (scope.indents >= MAX_INDENTS) return renderChildren(element, scope);
  const indented = { ...scope, indents: scope.indents + 1 };
  if (tag === "ol" || (tag === "ul" && !holdsSections(element))) {
    return [renderList(element, indented)];
  }
  if (tag === "blockquote") {
    const quoted = renderChildren(element, indented).join("\n\n");
    return quoted ? [blockQuote(quoted)] : [];
  }
  const rows = dataRows(element);
  if (!rows) return renderChildren(element, scope);
  const captions = childElements(element).filter((child) => child.tag === "caption");
  return [
    ...captions.flatMap((caption) => renderChildren(caption, scope)),
    ...renderTable(rows, (cell) => renderChildren(cell, indented)),
  ];
}

/** A comment, so that the mark is not taken for the page's own words. */
function renderGap({ attributes: { kind, src, labels } }: Element, { base }: BlockContext): string {
  // A long query is a player's settings, which change with every visit.
  const detail = absolute(src, base)?.replace(/\?.{60,}/, "") ?? (labels && `labelled ${labels}`);
  return `<!-- ${
    [`${kind} left out`, detail].filter(Boolean).join(": ").replaceAll(">", "&gt;")
  } -->`;
}

function renderHeading(heading: Element, { base }: BlockContext): string {
  for (const { attributes } of findAll(heading, ({ tag }) => tag === "a")) {
    if (attributes.href?.startsWith("#")) attributes.href = undefined;
  }
  // Hashes at the end of the line would be read as closing the heading.
  const text = renderLine(heading.children, base).replace(/ #(#{0,5})$/, " \\#$1");
  return text && `${"#".repeat(Number(heading.tag[1]))} ${text}`;
}

/** Markdown cannot link several blocks, so the first one with text carries the link. */
function moveLinkInside(anchor: Element): void {
  const holder = find(anchor, isHeading) ??
    find(anchor, (it) => isBlock(it) && it.tag !== "pre" && !find(it, isBlock) && !!textOf(it));
  if (!holder) return;
  holder.children = [{ ...createElement("a", holder.children), attributes: anchor.attributes }];
}

/** Some generators lay out whole sections as the items of a list. */
function holdsSections(list: Element): boolean {
  return childElements(list).every((item) => find(item, isHeading)) && !!find(list, isHeading);
}

function renderList(list: Element, scope: BlockContext): string {
  const items: string[][] = [];
  for (const child of list.children) {
    const isItem = isElement(child) && child.tag === "li";
    const blocks = renderChildren(isItem ? child : { ...list, children: [child] }, scope);
    if (blocks.length === 0) continue;
    // A list placed directly in another belongs to the item before it.
    const isSublist = isElement(child) && /^[ou]l$/.test(child.tag) && items.length > 0;
    if (isSublist) items.at(-1)!.push(blocks.join("\n\n"));
    else items.push(blocks);
  }
  const start = Number(/^\d{1,6}$/.exec(list.attributes.start ?? "")?.[0] ?? 1);
  return items.map((blocks, index) => {
    const marker = list.tag === "ol" ? `${start + index}. ` : "- ";
    const gapBefore = (block: string): string => /^(-|1\.) /.test(block) ? "\n" : "\n\n";
    const text = blocks.map((block, place) => place ? gapBefore(block) + block : block).join("");
    return marker + text.replace(/\n(?=[^\n])/g, `\n${" ".repeat(marker.length)}`);
  }).join("\n");
}
