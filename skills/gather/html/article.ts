/** The text of a news story or a post, without what publishers put around and into it. */

import { holdsReference, linkShare, type Measures, measureTree } from "./measure.ts";
import { isFurniture, isTrimming } from "./roles.ts";
import {
  childElements,
  type Element,
  find,
  findAll,
  isBlock,
  isHeading,
  lineage,
  prune,
} from "./tree.ts";

/** How much more prose a wider container must bring for it to be part of the same article. */
const WORTHWHILE_GAIN = 0.25;

/** Cuts the article around `core` out of the page. */
export function extractArticle(body: Element, core: Element): Element {
  const spine = new Set(lineage(core));
  const before = measureTree(body);
  prune(body, (element) => !spine.has(element) && isClutter(element, core, before));
  const measures = measureTree(body);
  const article = widen(core, measures);
  prune(article, (element) => !spine.has(element) && isLinkList(element, measures));
  dropTrailingHeadings(article);
  return article;
}

function isClutter(element: Element, core: Element, measures: Measures): boolean {
  if (!isFurniture(element) && !isTrimming(element)) return false;
  const measure = measures(element);
  if (!lineage(element).includes(core)) return true;
  if (holdsReference(measure) || measure.prose > measures(core).prose / 2) return false;
  if (isHeading(element) || find(element, isQuotation)) return false;
  // A name on a few words within a sentence does not make them clutter.
  return isBlock(element) || measures(element.parent!).ownProse <= measure.text;
}

function isQuotation({ tag }: Element): boolean {
  return tag === "blockquote";
}

/** Publishers split an article into several containers, to place things between them. */
function widen(core: Element, measures: Measures): Element {
  let article = core;
  for (const candidate of lineage(core).slice(1)) {
    const [inner, outer] = [measures(article), measures(candidate)];
    const gain = outer.prose - inner.prose;
    const isMostlyProse = gain > (outer.text - inner.text) * 0.7;
    if (article.tag === "article" || candidate.tag === "html") break;
    if (gain > inner.prose * WORTHWHILE_GAIN && isMostlyProse) article = candidate;
  }
  return article;
}

function isLinkList(element: Element, measures: Measures): boolean {
  const measure = measures(element);
  if (!isBlock(element) || holdsReference(measure)) return false;
  if (/^(li|td|tr|tbody)$/.test(element.tag) || element.parent?.tag === "blockquote") return false;
  return linkShare(measure) > 0.7;
}

/** A heading with nothing under it introduced something that has been removed. */
function dropTrailingHeadings(article: Element): void {
  const measures = measureTree(article);
  const blocks = findAll(
    article,
    (element) =>
      isBlock(element) && measures(element).text + measures(element).images > 0 &&
      !childElements(element).some(isBlock),
  );
  const trailing = new Set(blocks.slice(blocks.findLastIndex((block) => !isHeading(block)) + 1));
  if (measures(article).ownProse === 0) prune(article, (element) => trailing.has(element));
}
