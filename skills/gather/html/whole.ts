/**
 * The whole content of a page, for documentation, where a lost section is worse than a stray menu.
 */

import type { Head } from "./head.ts";
import { holdsReference, linkShare, type Measures, measureTree } from "./measure.ts";
import { isDeclaredFurniture, isDiscussion, isFurniture, isMain, isPromotion } from "./roles.ts";
import { type Element, find, findAll, isBlock, isHeading, lineage, prune } from "./tree.ts";

const DOCUMENTATION_BUILDERS =
  /sphinx|docutils|mkdocs|docusaurus|rustdoc|javadoc|doxygen|docbook|asciidoc|vitepress|vuepress|starlight|gitbook|mintlify|docfx|antora|mediawiki/i;

const LONGEST_PROMOTION = 500;

/** Whether the page is something to look things up in, as opposed to a story. */
export function isDocumentation(body: Element, head: Head): boolean {
  if (DOCUMENTATION_BUILDERS.test(head.generator)) return true;
  const isSign = (element: Element): boolean =>
    element.tag === "pre" || isLinkableHeading(element) ||
    (element.tag === "th" && !head.isPublication && !lineage(element).some(isFurniture));
  return findAll(body, isSign).some((element) => !lineage(element).some(isDiscussion));
}

function isLinkableHeading(element: Element): boolean {
  if (!isHeading(element)) return false;
  const id = element.attributes.id ?? element.parent?.attributes.id;
  return id !== undefined && !!find(element, ({ attributes }) => attributes.href === `#${id}`);
}

/** Cuts the part around `core` that holds all the content out of the page. */
export function extractWhole(body: Element, core: Element): Element {
  const measures = measureTree(body);
  const main = findMain(body, measures);
  const spine = new Set(lineage(core));
  const isOutside = (element: Element): boolean =>
    main ? isFurnitureInMain(element, measures) : isFurnitureInBody(element, measures);
  const root = main ?? body;
  prune(root, (element) => !spine.has(element) && isOutside(element));
  return narrow(root, core);
}

function findMain(body: Element, measures: Measures): Element | undefined {
  const mains = findAll(body, isMain).filter((element) => measures(element).text > 0);
  return mains.toSorted((a, b) => measures(b).text - measures(a).text)[0];
}

/** Here a sidebar or an `aside` with prose in it is a note, a tip or a footnote. */
function isFurnitureInMain(element: Element, measures: Measures): boolean {
  const measure = measures(element);
  if (!isFurniture(element) || isPartOfText(element, measures)) return false;
  if (isDiscussion(element) && measure.headings > 0) return true;
  if (holdsReference(measure)) return false;
  if (isDeclaredFurniture(element) || linkShare(measure) > 0.5) return true;
  if (isPromotion(element)) return measure.text < LONGEST_PROMOTION;
  return element.tag !== "aside" && measure.prose === 0;
}

function isFurnitureInBody(element: Element, measures: Measures): boolean {
  const measure = measures(element);
  if (element.tag === "header" && linkShare(measure) > 0.3) return true;
  const isInContent = lineage(element).some(({ tag }) => tag === "article" || tag === "section");
  if (isInContent || measure.codeBlocks > 0) return isFurnitureInMain(element, measures);
  return isFurniture(element) && !isPartOfText(element, measures);
}

/** Whatever its name, such an element is a piece of a sentence, a table or a quotation. */
function isPartOfText(element: Element, measures: Measures): boolean {
  const parent = element.parent!;
  if (isHeading(element) || parent.tag === "blockquote") return true;
  if (/^(td|th|tr|dt|dd)$/.test(element.tag)) return linkShare(measures(element)) < 0.5;
  return !isBlock(element) &&
    (/^(p|li|td|th|dt|dd|h\d)$/.test(parent.tag) || measures(parent).ownProse > 0);
}

/** The `article` around `core`, if that leaves out nothing but links and labels. */
function narrow(root: Element, core: Element): Element {
  const measures = measureTree(root);
  const all = measures(root);
  return lineage(core).find((element) => {
    const part = measures(element);
    return part.codeBlocks === all.codeBlocks && part.headerCells === all.headerCells &&
      part.headings === all.headings && part.prose === all.prose && element.tag === "article";
  }) ?? root;
}
