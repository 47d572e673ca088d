/**
 * How many code blocks, tables and sections of built documentation survive gather.
 *
 *     deno run -A scripts/eval/documentation_pages.ts <folder of built HTML>...
 *
 * Up to 40 evenly spaced pages are taken from each folder. A second HTML parser lists what is in the
 * generator's own content element, and each item's text must be in a block of the same kind.
 */

import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { exitWithUsage } from "../_script.ts";
import { gatherPages, type Nodes, parseMarkdown, plainText } from "./_gathered.ts";

const PAGES_PER_FOLDER = 40;
const CONTENT_CLASS = /\b(theme-doc-markdown|md-content__inner)\b/;
const KINDS = { code: /^pre$/, table: /^table$/, heading: /^h[1-6]$/ };

type Kind = keyof typeof KINDS;
type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;

function htmlFilesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isFile }) => {
    if (isDirectory) return htmlFilesIn(join(folder, name));
    return isFile && name.endsWith(".html") ? [join(folder, name)] : [];
  }).sort();
}

function contentOf(html: string): Element | null {
  const { children } = parseDocument(html);
  const first = (test: (element: Element) => boolean): Element | null =>
    DomUtils.findOne(test, children);
  return first(({ attribs }) => CONTENT_CLASS.test(attribs.class ?? "")) ??
    first(({ name, attribs }) => name === "main" || attribs.role === "main") ??
    first(({ attribs }) => attribs.id === "content");
}

/** Letters and digits alone, so that layout and permalink signs make no difference. */
function essence(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

function isPre({ name }: Element): boolean {
  return name === "pre";
}

function blocksOf(node: Nodes, kind: Kind): string[] {
  if (node.type === kind) return [essence(plainText(node))];
  return "children" in node ? node.children.flatMap((child) => blocksOf(child, kind)) : [];
}

/** A table is known by its cells, leaving out those with code blocks, which count as code. */
function partsOf(element: Element, kind: Kind): string[] {
  const isPlainCell = ({ name, children }: Element): boolean =>
    /^t[dh]$/.test(name) && !DomUtils.existsOne((it) => /^(pre|table)$/.test(it.name), children);
  const parts = kind === "table" ? DomUtils.findAll(isPlainCell, element.children) : [element];
  return parts.map((part) => essence(DomUtils.textContent(part))).filter(Boolean);
}

/** The items of a kind in `content`, and those of them that no block of `markdown` holds. */
function compare(content: Element, markdown: Nodes, kind: Kind): { all: number; lost: string[] } {
  const blocks = blocksOf(markdown, kind);
  const items = DomUtils.findAll(({ name }) => KINDS[kind].test(name), content.children)
    .filter(({ attribs }) => !/\bline-numbers\b/.test(attribs.class ?? ""))
    .filter(({ children }) => kind !== "code" || !DomUtils.existsOne(isPre, children))
    .map((element) => partsOf(element, kind)).filter((parts) => parts.length > 0);
  const lost = items.filter((parts) => {
    const index = blocks.findIndex((block) =>
      kind === "table" ? parts.every((part) => block.includes(part)) : block === parts[0]
    );
    // Each block vouches for one item only.
    if (index >= 0) blocks.splice(index, 1);
    return index < 0;
  });
  return { all: items.length, lost: lost.map((parts) => parts.join(" ").slice(0, 80)) };
}

if (Deno.args.length === 0) exitWithUsage("documentation_pages.ts <folder>...");
for (const folder of Deno.args) {
  const paths = htmlFilesIn(folder);
  const step = Math.ceil(paths.length / PAGES_PER_FOLDER);
  const pages = paths.filter((_, index) => index % step === 0).flatMap((path) => {
    const html = Deno.readTextFileSync(path);
    const content = contentOf(html);
    return content ? [{ path, html, content }] : [];
  });
  const trees = (await gatherPages(pages.map(({ html }) => html))).map(parseMarkdown);
  const figures = (Object.keys(KINDS) as Kind[]).map((kind) => {
    let [kept, total] = [0, 0];
    pages.forEach(({ path, content }, page) => {
      const { all, lost } = compare(content, trees[page], kind);
      for (const item of lost) console.error(`lost ${kind} in ${path}: ${item}`);
      kept += all - lost.length;
      total += all;
    });
    if (kept < total) Deno.exitCode = 1;
    return `${kind} ${kept}/${total}`;
  });
  console.log(`${folder}: ${pages.length} pages, ${figures.join(", ")}`);
}
