/** What an element is for, going by its tag, its role and the words commonly used to name it. */

import { wordSet } from "../../../lib/text/word_set.ts";
import { childElements, type Element, isBlock, isHeading, nameWords, textOf } from "./tree.ts";

const FURNITURE_ROLES = wordSet(`
  navigation banner contentinfo complementary search dialog alertdialog menu menubar toolbar`);

const NAVIGATION = anyOf(`
  nav navbar navigation menu breadcrumbs? pagination pager sidebar sphinxsidebar footer masthead
  toolbar modal popup`);
const DISCUSSION = anyOf(`comments? commentlist disqus respond replies discussion`);
const PROMOTION = anyOf(`
  related\\w* recommend\\w* popular trending outbrain taboola promo\\w* sponsor\\w* advert\\w* ads?
  adsense dfp newsletters? subscribe subscription signup share sharing sharedaddy social
  cookies? consent gdpr`);
const ARTICLE_TRIMMINGS = anyOf(`
  byline author authors bio dateline date timestamp published meta metadata tags caption credits?
  gallery slideshow carousel teaser cta widget disclaimer disclosure copyright rating print
  more readmore next prev previous header pullquote nocontent`);
const FOOTNOTES = anyOf(`footnotes endnotes`);
const SMALL_PRINT = anyOf(`disclaimers? disclosures?`);
const AUTHOR = anyOf(`author username creator hnuser`);
const SIGNATURE = anyOf(`signature sig`);
const ARTICLE_BODY =
  / (article|entry|post|story|blog|news) ?(body|content|text) | body (text|copy|content) /;

/** Classes that list a post's subjects or a page's state, and so do not name the element. */
const DESCRIPTIVE_CLASS =
  /(?:^|\s)(?:tag|category|has|with|no|is|format|type)[-_]\S*|accordion[-_]+header/g;

function anyOf(list: string): RegExp {
  return new RegExp(` (?:${[...wordSet(list)].join("|")}) `);
}

const cachedNames = new WeakMap<Element, string>();

function namesOf(element: Element): string {
  let names = cachedNames.get(element);
  if (names === undefined) {
    const { class: classes = "", id, itemprop } = element.attributes;
    const ownId = isNamedAfterHeading(element) ? "" : id;
    names = nameWords(classes.replace(DESCRIPTIVE_CLASS, " "), ownId, itemprop);
    cachedNames.set(element, names);
  }
  return names;
}

/** The id of a heading, a term or a documentation section repeats its words: "Sharing state". */
function isNamedAfterHeading(element: Element): boolean {
  const { tag, attributes: { id, class: classes = "" } } = element;
  // Anchors of an API are spelled like code, as in "method.subscribe".
  if (!id || /^(h[1-6]|dt|a)$/.test(tag) || /[.(:]/.test(id)) return true;
  const heading = childElements(element).slice(0, 3).find(isHeading);
  if (!heading) return false;
  const isSection = tag === "section" || /^(section|sect\d)\b/.test(classes);
  if (id === "comments") return isSection && !DISCUSSION.test(nameWords(classes));
  return isSection || nameWords(textOf(heading)).trim() === nameWords(id).trim();
}

/** Whether the markup itself declares the element to be the page's main part. */
export function isMain({ tag, attributes }: Element): boolean {
  return tag === "main" || attributes.role === "main";
}

/** Whether the markup itself declares the element to be navigation or the like. */
export function isDeclaredFurniture({ tag, attributes }: Element): boolean {
  return tag === "nav" || tag === "footer" || FURNITURE_ROLES.has(attributes.role ?? "");
}

/** Whether it looks like part of the site around the content: menus, comments, advertising. */
export function isFurniture(element: Element): boolean {
  if (element.tag === "body" || element.tag === "html" || isMain(element)) return false;
  if (isDeclaredFurniture(element) || element.tag === "aside") return true;
  const names = namesOf(element);
  return NAVIGATION.test(names) || DISCUSSION.test(names) || PROMOTION.test(names);
}

export function isPromotion(element: Element): boolean {
  return PROMOTION.test(namesOf(element));
}

export function isDiscussion(element: Element): boolean {
  return DISCUSSION.test(namesOf(element));
}

/** Whether it looks like what surrounds an article's text: bylines, captions, tags. */
export function isTrimming(element: Element): boolean {
  return /^(figcaption|header|form|label)$/.test(element.tag) ||
    ARTICLE_TRIMMINGS.test(namesOf(element));
}

export function isSmallPrint(element: Element): boolean {
  return SMALL_PRINT.test(namesOf(element));
}

export function isFootnotes(element: Element): boolean {
  return isBlock(element) &&
    (element.attributes.role === "doc-endnotes" || FOOTNOTES.test(namesOf(element)));
}

export function isAuthor(element: Element): boolean {
  return AUTHOR.test(namesOf(element));
}

/** Whether it is what a forum repeats with every post of a member. */
export function isSignature(element: Element): boolean {
  return SIGNATURE.test(namesOf(element) + nameWords(element.attributes["data-role"]));
}

export function isNamedArticleBody(element: Element): boolean {
  return ARTICLE_BODY.test(namesOf(element));
}
