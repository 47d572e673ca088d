/** The text of a news story or a post, without what publishers put around and into it. */

import { dropClosingNotes } from "./closing.ts";
import type { Head } from "./head.ts";
import { holdsReference, linkShare, type Measures, measureTree } from "./measure.ts";
import { createGap } from "./restore/gaps.ts";
import { isDiscussion, isFurniture, isTrimming } from "./roles.ts";
import { findTeasers } from "./teasers.ts";
import {
  childElements,
  type Element,
  find,
  findAll,
  isBlock,
  isHeading,
  lineage,
  prune,
  textOf,
} from "./tree.ts";

/** How much more prose a wider container must bring for it to be part of the same article. */
const WORTHWHILE_GAIN = 0.25;
/** The same, where it brings more containers like the one that holds the core. */
const CONTINUED_GAIN = 0.15;
const LABEL = /^(advert(isement)?s?|sponsored( content)?|related|more|comments|share( this)?):?$/i;
const APPEAL =
  /^\W{0,3}(sign up (for|to)|subscribe (to|now|here)|follow .{1,60} on (twitter|facebook|instagram)|read more:|related( \w+)?:)/i;

/** Cuts the article around `core` out of the page. */
export function extractArticle(body: Element, core: Element, head: Head): Element {
  const spine = new Set(lineage(core));
  const inCore = new Set(findAll(core, () => true));
  const before = measureTree(body);
  const teasers = findTeasers(body, before);
  const comments = findAll(body, (it) => isDiscussion(it) && !spine.has(it))
    .reduce((most, it) => Math.max(most, before(it).prose), 0);
  const wrappers = wrapperClasses(core, before);
  prune(body, (element) => {
    if (before(element).prose > 0 && wrappers.has(kindOf(element))) return false;
    if (inCore.has(element)) return isClutter(element, core, before);
    return !spine.has(element) &&
      (isFurniture(element) || isTrimming(element) || teasers.has(element));
  });
  const measures = measureTree(body);
  const article = widen(core, measures);
  const site = head.base.host.replace(/^www\./, "");
  const isOwnLink = ({ tag, attributes }: Element): boolean =>
    tag === "a" && (URL.parse(attributes.href ?? "")?.host ?? site).endsWith(site);
  const isInsert = (element: Element): boolean =>
    isSignpost(element, measures, isOwnLink) || isAppeal(element, measures);
  if (head.isPublication) prune(article, (element) => !spine.has(element) && isInsert(element));
  if (head.isPublication) dropClosingNotes(article, isOwnLink);
  dropTrailingHeadings(article);
  // Comments that outweigh the article may be what the link was given for.
  if (comments > measures(article).prose) article.children.push(createGap("comment section"));
  return article;
}

/**
 * Page builders wrap every paragraph in a "widget". A kind of element that holds the core, or most
 * of its prose, is how the site lays out text, whatever its name says.
 */
function wrapperClasses(core: Element, measures: Measures): Set<string> {
  const prose = new Map<string, number>();
  for (const element of findAll(core, (it) => isTrimming(it) && !isFurniture(it))) {
    prose.set(kindOf(element), (prose.get(kindOf(element)) ?? 0) + measures(element).prose);
  }
  const within = [...prose].filter(([, length]) => length > measures(core).prose / 2);
  const around = lineage(core).filter((it) => isTrimming(it) && !isFurniture(it));
  return new Set([...within.map(([kind]) => kind), ...around.map(kindOf)]);
}

/** An element's tag and classes, without those that number it. */
function kindOf({ tag, attributes }: Element): string {
  return [tag, ...attributes.class?.split(/\s+/).filter((name) => !/\d/.test(name)) ?? []].join(
    " ",
  );
}

/** Within the text itself, a name is believed only where little is at stake. */
function isClutter(element: Element, core: Element, measures: Measures): boolean {
  if (!isFurniture(element) && !isTrimming(element)) return false;
  const measure = measures(element);
  if (holdsReference(measure) || measure.prose > measures(core).prose / 2) return false;
  if (isHeading(element) || find(element, ({ tag }) => tag === "blockquote")) return false;
  if (/^(td|th|tr)$/.test(element.tag)) return false;
  // A name on a few words within a sentence does not make them clutter.
  return isBlock(element) || measures(element.parent!).ownProse <= measure.text;
}

/** Publishers split an article into several containers, to place things between them. */
function widen(core: Element, measures: Measures): Element {
  let article = core;
  for (const candidate of lineage(core)) {
    const [inner, outer] = [measures(article), measures(candidate)];
    const [gain, added] = [outer.prose - inner.prose, outer.text - inner.text];
    const isWorthwhile = gain > inner.prose * WORTHWHILE_GAIN && gain > added * 0.7;
    const isContinued = gain > inner.prose * CONTINUED_GAIN && gain > added * 0.4 &&
      proseInLikes(core, candidate, measures) - proseInLikes(core, article, measures) > gain * 0.6;
    if (isWorthwhile || isContinued || hasSectionsLike(article, candidate)) article = candidate;
    if (/^(article|main|body)$/.test(candidate.tag)) break;
  }
  return article;
}

/** The prose below `root` that is in other containers of the same kind as `core`. */
function proseInLikes(core: Element, root: Element, measures: Measures): number {
  if (!core.attributes.class || core.tag === "article") return 0;
  const kind = kindOf(core);
  return findAll(root, (it) => it !== core && it.tag === core.tag && kindOf(it) === kind)
    .reduce((sum, it) => sum + measures(it).prose, 0);
}

/** Whether `part` is one of several sections of `whole`, however short the others are. */
function hasSectionsLike(part: Element, whole: Element): boolean {
  const isSection = (element: Element): boolean =>
    element.tag === part.tag && element.attributes.class === part.attributes.class &&
    childElements(element).slice(0, 1).some(isHeading);
  return part.parent === whole && part.tag !== "article" && isSection(part) &&
    childElements(whole).filter(isSection).length > 1;
}

/**
 * Links to the site's other stories. Links that lead away from it are the article's own sources.
 */
function isSignpost(
  element: Element,
  measures: Measures,
  isOwnLink: (link: Element) => boolean,
): boolean {
  const measure = measures(element);
  if (!isBlock(element) || holdsReference(measure) || measure.prose > 0) return false;
  if (/^(li|td|tr|tbody|table)$/.test(element.tag) || element.parent?.tag === "blockquote") {
    return false;
  }

  return linkShare(measure) > 0.7 && find(element, isOwnLink) !== undefined;
}

function isAppeal(element: Element, measures: Measures): boolean {
  const { text, linked } = measures(element);
  if (!/^(p|div)$/.test(element.tag) || text > 300) return false;
  return LABEL.test(textOf(element)) || (linked > 0 && APPEAL.test(textOf(element)));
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
