/** The whole content of a page, for documentation, where a lost section is worse than a stray menu. */

import type { Head } from "./head.ts";
import { holdsReference, linkShare, type Measures, measureTree } from "./measure.ts";
import { isDeclaredFurniture, isDiscussion, isFurniture, isMain } from "./roles.ts";
import { type Element, find, findAll, isHeading, lineage, prune } from "./tree.ts";

const DOCUMENTATION_BUILDERS =
  /sphinx|docutils|mkdocs|docusaurus|rustdoc|javadoc|doxygen|docbook|asciidoc|vitepress|vuepress|starlight|gitbook|mintlify|docfx|antora|mediawiki/i;

/** Whether the page is something to look things up in, as opposed to a story. */
export function isDocumentation(body: Element, head: Head): boolean {
  if (DOCUMENTATION_BUILDERS.test(head.generator)) return true;
  return findAll(body, (element) => element.tag === "pre" || isLinkableHeading(element))
    .some((element) => !lineage(element).some(isDiscussion));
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

/** Here an `aside` is a note or a footnote, unless it is mostly links. */
function isFurnitureInMain(element: Element, measures: Measures): boolean {
  const measure = measures(element);
  if (!isFurniture(element) || holdsReference(measure) || isHeading(element)) return false;
  if (isDeclaredFurniture(element)) return element.parent?.tag !== "blockquote";
  if (linkShare(measure) > 0.5) return measure.linked > 0 && !isInSentence(element, measures);
  return element.tag !== "aside" && !isInSentence(element, measures) &&
    (isDiscussion(element) ? /^comments$/.test(element.attributes.id ?? "") : measure.prose === 0);
}

function isFurnitureInBody(element: Element, measures: Measures): boolean {
  const measure = measures(element);
  if (measure.codeBlocks > 0 || isHeading(element)) return false;
  if (element.tag === "header") return linkShare(measure) > 0.3;
  const isAside = element.tag === "aside" && !/^(body|div)$/.test(element.parent?.tag ?? "");
  if (isAside) return linkShare(measure) > 0.5;
  return isFurniture(element) && !isInSentence(element, measures);
}

function isInSentence({ tag, parent }: Element, measures: Measures): boolean {
  return /^(a|span|code|em|strong|b|i|kbd)$/.test(tag) &&
    (/^(p|li|td|th|dt|dd|h\d)$/.test(parent!.tag) || measures(parent!).ownProse > 0);
}

/** The smallest part around `core` that leaves out nothing but links and labels. */
function narrow(root: Element, core: Element): Element {
  const measures = measureTree(root);
  const all = measures(root);
  return lineage(core).find((element) => {
    const part = measures(element);
    return part.codeBlocks === all.codeBlocks && part.headerCells === all.headerCells &&
      part.headings === all.headings && part.prose === all.prose && element.tag === "article";
  }) ?? root;
}
