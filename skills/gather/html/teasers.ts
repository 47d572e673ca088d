/** Previews of other pages, which read like prose and often have no telling name. */

import type { Measures } from "./measure.ts";
import { childElements, type Element, findAll, isElement, type Node } from "./tree.ts";

const FEWEST_IN_A_ROW = 3;
const LONGEST_TEASER = 600;

/** The elements that stand in a row of their like, each short and opening with a link. */
export function findTeasers(body: Element, measures: Measures): Set<Element> {
  const isCard = (element: Element): boolean =>
    /^(div|li|article|section|a)$/.test(element.tag) && measures(element).prose > 0 &&
    measures(element).text < LONGEST_TEASER && opensWithLink(element) === true;
  const rows = findAll(body, ({ children }) => children.length >= FEWEST_IN_A_ROW)
    .map((parent) => childElements(parent).filter(isCard));
  return new Set(rows.filter((cards) => cards.length >= FEWEST_IN_A_ROW).flat());
}

/** Whether the first text is in a link; `undefined` if there is no text. */
function opensWithLink(node: Node): boolean | undefined {
  if (!isElement(node)) return node.trim() ? false : undefined;
  for (const child of node.children) {
    const answer = opensWithLink(child);
    if (answer !== undefined) return answer || node.tag === "a";
  }
  return undefined;
}
