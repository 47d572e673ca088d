/** Finding the element in which a page's running text is concentrated. */

import { linkShare, type Measures } from "./measure.ts";
import { isDiscussion, isFurniture, isMain, isNamedArticleBody, isSmallPrint } from "./roles.ts";
import { findTeasers } from "./teasers.ts";
import { childElements, type Element } from "./tree.ts";

/**
 * What a paragraph still counts for with each level of other content between it and a container.
 */
const DECAY = 0.5;
/** Names mislead, as in "page-with-sidebar", so they only weigh a candidate down. */
const FURNITURE_WEIGHT = 0.4;
const DISCUSSION_WEIGHT = 0.1;
const NAMED_BODY_WEIGHT = 1.5;

/** The container with the most prose close below it. */
export function findCore(body: Element, measures: Measures): Element {
  const teasers = findTeasers(body, measures);
  let best = { element: body, score: 0 };

  /** Gives the prose that `element` hands up to its parent. */
  function visit(element: Element, inherited: number): number {
    const measure = measures(element);
    if (measure.prose === 0) return 0;
    const ownWeight = teasers.has(element) ? FURNITURE_WEIGHT : weightOf(element);
    const weight = isMain(element) ? 1 : Math.min(inherited, ownWeight);
    const shares = childElements(element).map((child) => visit(child, weight)).filter(Boolean);
    const gathered = shares.reduce((sum, share) => sum + share, measure.ownProse);
    const bonus = isNamedArticleBody(element) ? NAMED_BODY_WEIGHT : 1;
    const score = gathered * weight * bonus * (1 - linkShare(measure));
    const isContainer = !/^(p|li|ul|ol|dl|dd|pre|blockquote|tr|tbody)$/.test(element.tag);
    if (isContainer && score > best.score) best = { element, score };
    if (isFurniture(element)) return 0;
    return gathered * ownWeight * (shares.length > 1 && isContainer ? DECAY : 1);
  }

  visit(body, 1);
  return best.element;
}

function weightOf(element: Element): number {
  if (isSmallPrint(element)) return DISCUSSION_WEIGHT;
  if (!isFurniture(element)) return 1;
  return isDiscussion(element) ? DISCUSSION_WEIGHT : FURNITURE_WEIGHT;
}
