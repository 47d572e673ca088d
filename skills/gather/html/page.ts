/**
 * From a page's HTML to the Markdown of its main content.
 *
 * Documentation keeps everything but its menus. A forum thread keeps every post under its author.
 * An article keeps its text, images and footnotes, and loses bylines, captions, comments and
 * teasers. The extraction is our own because defuddle and Readability lose more formulas and code,
 * and keep more clutter in articles.
 */

import { extractArticle } from "./article.ts";
import { findCore } from "./core.ts";
import { type Head, readHead } from "./head.ts";
import { renderMarkdown } from "./markdown/blocks.ts";
import { measureTree } from "./measure.ts";
import { parseHtml } from "./parse.ts";
import { restoreCode } from "./restore/code.ts";
import { restoreControls } from "./restore/controls.ts";
import { restoreFormulas } from "./restore/formulas.ts";
import { markEmbeds, notesOnGaps } from "./restore/gaps.ts";
import { restoreImages } from "./restore/images.ts";
import { placeDeferred } from "./restore/streams.ts";
import { isFootnotes, isMain } from "./roles.ts";
import { extractThread } from "./thread.ts";
import { type Element, find, findAll, isHeading, lineage, prune, textOf } from "./tree.ts";
import { dropUnseen } from "./unseen.ts";
import { extractWhole, isDocumentation } from "./whole.ts";

/** The main content of a page. */
export interface MainContent {
  /** Plain text; empty if the page has no title. */
  title: string;
  /** The content below the title; empty if the page has none. */
  markdown: string;
  /** What could not be kept, if anything. Each such place is marked in `markdown`. */
  notes?: string[];
}

/** Each rewrites as plain HTML something that a reader sees only by way of scripts or styles. */
const RESTORERS = [
  placeDeferred,
  restoreFormulas,
  restoreImages,
  restoreCode,
  restoreControls,
  markEmbeds,
];

/** With less prose than this a page is a listing or a notice, and has no article to cut out. */
const SHORTEST_ARTICLE = 200;

/**
 * Finds the main content of a page and writes it as Markdown with absolute links. It runs no script
 * and makes no request.
 *
 * @param html The page's source.
 * @param url The page's address, against which its links resolve.
 * @throws {InputError} If the page is past the limits on nesting or size.
 */
export function extractMainContent(html: string, url: string | URL): MainContent {
  const document = parseHtml(html);
  const head = readHead(document, new URL(url));
  const body = find(document, ({ tag }) => tag === "body") ?? document;
  for (const restore of RESTORERS) restore(body);
  dropUnseen(body);
  const isReference = isDocumentation(body, head);
  prune(body, isPermalink);
  const headlines = findAll(body, ({ tag }) => tag === "h1").map(textOf).filter(Boolean);
  const content = extractContent(body, head, isReference);
  const title = takeTitle(content, { declared: head.title, headlines });
  const notes = notesOnGaps(content);
  return { title, markdown: renderMarkdown(content, head.base), ...notes.length > 0 && { notes } };
}

function extractContent(body: Element, head: Head, isReference: boolean): Element {
  const measures = measureTree(body);
  const core = findCore(body, measures);
  const thread = head.isThread ? extractThread(body, core) : undefined;
  if (thread) return thread;

  const isPlain = !head.isPublication && find(body, isMain) !== undefined;
  const isWhole = isReference || isPlain ||
    measures(core).prose < SHORTEST_ARTICLE;
  const footnotes = findAll(body, isFootnotes);
  const content = isWhole ? extractWhole(body, core) : extractArticle(body, core, head);
  appendStrays(content, footnotes);
  return content;
}

/** Footnotes often stand outside the element that holds the text. */
function appendStrays(content: Element, footnotes: Element[]): void {
  const kept = new Set([...lineage(content), ...findAll(content, isFootnotes)]);
  const all = new Set(footnotes);
  for (const element of footnotes) {
    const isOutermost = !lineage(element.parent!).some((it) => all.has(it));
    if (isOutermost && !kept.has(element)) content.children.push(element);
  }
}

/** The mark beside a heading that links to the heading itself. */
function isPermalink(element: Element): boolean {
  return element.tag === "a" && element.attributes.href?.includes("#") === true &&
    /^[#¶§🔗⚓\u200b\ue000-\uf8ff]?$/u.test(textOf(element)) &&
    !find(element, (it) => it.tag === "img");
}

/** Picks the title and removes it from `content`, since the file's header repeats it. */
function takeTitle(content: Element, page: { declared: string; headlines: string[] }): string {
  const first = find(content, isHeading);
  // The declared title usually adds the site's name to the headline.
  const [headline] = page.headlines.filter((text) => page.declared.includes(text))
    .toSorted((a, b) => b.length - a.length);
  // Among several headings of the first rank, the first may be only a section's.
  const isTitle = first?.tag === "h1" && (!page.declared || page.declared.includes(textOf(first)) ||
    findAll(content, ({ tag }) => tag === "h1").length === 1);
  const own = isTitle ? textOf(first) : "";
  const isFullHeadline = headline !== undefined && headline.length > page.declared.length / 3;
  const title = own || (isFullHeadline ? headline : page.declared || page.headlines[0] || "");
  if (first && textOf(first) === title) prune(content, (element) => element === first);
  return title;
}
