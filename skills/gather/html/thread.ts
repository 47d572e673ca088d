/** The posts of a forum thread or a question, each under its author's name. */

import type { Head } from "./head.ts";
import { holdsReference, type Measures, measureTree } from "./measure.ts";
import { isAuthor, isDeclaredFurniture, isDiscussion, isFurniture, isSignature } from "./roles.ts";
import { findTeasers } from "./teasers.ts";
import { childElements, createElement, type Element, find, lineage, textOf } from "./tree.ts";

/** What a character of labels and links costs a class, where one of prose earns it 1. */
const LABEL_COST = 0.5;
const LONGEST_NAME = 40;

/** The thread, if the page is one and has replies. */
export function extractThread(body: Element, head: Head): Element | undefined {
  if (!head.isThread) return undefined;
  const measures = measureTree(body);
  const posts = findPosts(body, measures);
  if (posts.length === 0) return undefined;
  const isPost = new Set(posts);
  const spine = new Set(posts.flatMap(lineage));
  const teasers = findTeasers(body, measures);
  const parts: Element[] = [];
  let author = "";
  const keep = (element: Element): void => {
    if (author) parts.push(createElement("p", [createElement("b", [author])]));
    author = "";
    parts.push(element);
  };

  // Between the posts, prose is the opening post or a remark on one; the rest is buttons and counts.
  function visit(element: Element): void {
    if (isPost.has(element)) return keep(element);
    if (!spine.has(element)) {
      const measure = measures(element);
      if (element.tag === "h1") {
        author = "";
        return keep(element);
      }
      if (isAuthor(element) && measure.text > 1 && measure.text < LONGEST_NAME) {
        author ||= textOf(
          find(element, (it) => it.tag === "a" && measures(it).text > 1) ?? element,
        );
        return;
      }
      if (isAside(element) || teasers.has(element)) return;
      if (
        measure.ownProse > 0 || element.tag === "pre" ||
        (element.tag === "table" && holdsReference(measure) && measure.prose === 0)
      ) return keep(element);
    }
    childElements(element).forEach(visit);
  }

  const headline = find(body, ({ tag }) => tag === "h1");
  const start = new Set(headline && lineage(headline));
  const line = lineage(posts[0]);
  const holders = line.filter((it) => lineage(posts.at(-1)!).includes(it));
  visit(holders.find((it) => start.has(it)) ?? body);
  const last = parts.indexOf(posts.at(-1)!);
  const isInThread = (part: Element): boolean => lineage(part).includes(holders[0]);
  const first = parts.findIndex((part) => part === headline || isInThread(part));
  return createElement(
    "div",
    parts.filter((part, index) => (index >= first && index <= last) || isInThread(part)),
  );
}

function isAside(element: Element): boolean {
  return isDeclaredFurniture(element) || isSignature(element) || element.tag === "form" ||
    (isFurniture(element) && !isDiscussion(element));
}

/**
 * The text of every post has the same class, so a reply of two words is known by its like. That
 * class is the repeated one which holds the most prose and the least else.
 */
function findPosts(body: Element, measures: Measures): Element[] {
  const groups = new Map<string, Element[]>();
  function visit(element: Element, above: ReadonlySet<string>): void {
    if (isSignature(element) || isDeclaredFurniture(element)) return;
    const names = /^(div|article|section|td|blockquote|span)$/.test(element.tag)
      ? (element.attributes.class?.split(/\s+/, 8) ?? []).filter((it) => it && !above.has(it))
      : [];
    for (const name of new Set(names)) {
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)!.push(element);
    }
    const within = names.length > 0 && measures(element).prose > 0
      ? new Set([...above, ...names])
      : above;
    if (measures(element).text > 0) {
      for (const child of childElements(element)) visit(child, within);
    }
  }
  visit(body, new Set());

  let best = { posts: [] as Element[], score: 0 };
  for (const posts of groups.values()) {
    const worths = posts.map(measures).map(({ prose, text }) =>
      prose - (text - prose) * LABEL_COST
    );
    const total = worths.reduce((sum, worth) => sum + worth, 0);
    const score = total;
    if (posts.filter((it) => measures(it).text > 0).length > 1 && score >= best.score) {
      best = { posts, score };
    }
  }
  return best.posts;
}
