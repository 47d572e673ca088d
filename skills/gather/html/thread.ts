/** The posts of a forum thread or a question, each under its author's name. */

import { type Measures, measureTree } from "./measure.ts";
import { isAuthor, isDeclaredFurniture, isDiscussion, isFurniture, isSignature } from "./roles.ts";
import { findTeasers } from "./teasers.ts";
import {
  childElements,
  createElement,
  type Element,
  find,
  lineage,
  prune,
  textOf,
} from "./tree.ts";

/** What a character of labels and links costs a class, where one of prose earns it 1. */
const LABEL_COST = 2;
const LONGEST_NAME = 40;
const LONGEST_SIGNATURE = 3000;

/** A piece of the thread, and the name that stood before it. */
interface Part {
  element: Element;
  author: string;
}

/** The thread; `undefined` if no posts are found, or they leave out the page's `core`. */
export function extractThread(body: Element, core: Element): Element | undefined {
  prune(body, (element) => isSignature(element) && textOf(element).length < LONGEST_SIGNATURE);
  const measures = measureTree(body);
  const posts = findPosts(body, measures);
  if (posts.length === 0) return undefined;
  const parts = partsOf(body, posts, measures);
  const prose = parts.reduce((sum, { element }) => sum + measures(element).prose, 0);
  if (prose < measures(core).prose / 2 && !lineage(core).some(isAside)) return undefined;
  return createElement(
    "div",
    parts.flatMap(({ element, author }) =>
      author ? [createElement("p", [createElement("b", [author])]), element] : [element]
    ),
  );
}

/**
 * The text of every post has the same class, so a reply of two words is known by its like. That
 * class is the repeated one which holds the most prose and the least else.
 */
function findPosts(body: Element, measures: Measures): Element[] {
  const groups = new Map<string, Element[]>();
  const open = new Set<string>();
  function visit(element: Element): void {
    if (isDeclaredFurniture(element)) return;
    const isHolder = /^(div|article|section|td|blockquote|span)$/.test(element.tag);
    const classes = isHolder ? element.attributes.class?.split(/\s+/, 8) : [];
    const names = new Set(classes?.filter((name) => name && !open.has(name)));
    for (const name of names) {
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)!.push(element);
      open.add(name);
    }
    childElements(element).forEach(visit);
    for (const name of names) open.delete(name);
  }
  visit(body);

  let best = { posts: [] as Element[], score: 1 };
  for (const posts of groups.values()) {
    const written = posts.map(measures).filter(({ text }) => text > 0);
    const score = written.reduce(
      (sum, { prose, text }) => sum + prose - (text - prose) * LABEL_COST,
      0,
    );
    if (written.length > 1 && score >= best.score) best = { posts, score };
  }
  return best.posts;
}

/** Between the posts, prose is the opening post or a remark on one. The rest is buttons and counts. */
function partsOf(body: Element, posts: Element[], measures: Measures): Part[] {
  const isPost = new Set(posts);
  const spine = new Set(posts.flatMap(lineage));
  const teasers = findTeasers(body, measures);
  const parts: Part[] = [];
  let author = "";

  function visit(element: Element): void {
    const { text } = measures(element);
    const isBetween = !spine.has(element);
    if (isBetween && isAuthor(element) && text > 1 && text < LONGEST_NAME) {
      author ||= textOf(find(element, (it) => it.tag === "a" && measures(it).text > 1) ?? element);
    } else if (isBetween && (isAside(element) || teasers.has(element))) return;
    else if (
      isPost.has(element) || element.tag === "h1" || (isBetween && isWriting(element, measures))
    ) {
      parts.push({ element, author: element.tag === "h1" ? "" : author });
      author = "";
    } else childElements(element).forEach(visit);
  }
  visit(body);

  const holders = new Set(lineage(posts.at(-1)!));
  const list = lineage(posts[0]).find((it) => holders.has(it))!;
  const isListed = ({ element }: Part): boolean => lineage(element).includes(list);
  const first = parts.findIndex(isListed);
  const headline = parts.findLastIndex(({ element }, index) =>
    index < first && element.tag === "h1"
  );
  return parts.slice(Math.max(headline, 0), parts.findLastIndex(isListed) + 1);
}

function isAside(element: Element): boolean {
  return isDeclaredFurniture(element) || element.tag === "form" ||
    (isFurniture(element) && !isDiscussion(element));
}

function isWriting(element: Element, measures: Measures): boolean {
  const { ownProse, prose, text } = measures(element);
  const isParagraph = (it: Element): boolean => it.tag === "p" && measures(it).prose > 0;
  return element.tag === "pre" || ownProse > 0 ||
    (prose > text / 3 && childElements(element).some(isParagraph));
}
