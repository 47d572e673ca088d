/** What publishers append to an article: appeals, credits and lists of their other stories. */

import { holdsReference, type Measures, measureTree } from "./measure.ts";
import { childElements, type Element, findAll, isBlock, isHeading, prune, textOf } from "./tree.ts";

const LONGEST_NOTE = 400;
const LONGEST_LIST = 20;
/** The share of an article that its closing notes may take. */
const GREATEST_SHARE = 0.25;
/** As in "Sign up for our newsletter" and "Follow her on Twitter", beside a link. */
const APPEAL =
  /\b(?:subscri(?:be|ption)|sign up|newsletters?|inbox|follow (?:\S+ ){1,3}(?:on|at)|donate|affiliate|click here)\b|\w@\w/i;
/** As in "Reporting by A; editing by B" and "© The Site", with or without a link. */
const CREDIT =
  /^\W{0,3}(?:(?:additional )?(?:reporting|editing|writing) by|copyright|tags?:|filed under|share (?:this|it)|like this)|contributed (?:to this|reporting)|[©ⓒ]|all rights reserved/i;
/** As in "More stories" and "You may also like", above a list of links. */
const FURTHER_STORIES = /\b(?:more|related|also|next|recommended|popular|trending|latest)\b/i;

/** Removes such notes from the end of `article`, and the headings that they leave empty. */
export function dropClosingNotes(article: Element, isOwnLink: (link: Element) => boolean): void {
  const measures = measureTree(article);
  const blocks = leafBlocks(article, measures);
  const dropped = new Set<Element>();
  let allowance = measures(article).text * GREATEST_SHARE;
  for (let end = blocks.length; end > 1;) {
    const list = storiesBefore(end, blocks, isOwnLink);
    const notes = list ?? (isNote(blocks[end - 1], measures) ? [blocks[end - 1]] : []);
    allowance -= notes.reduce((sum, note) => sum + measures(note).text, 0);
    if (notes.length === 0 || allowance < 0) break;
    notes.forEach((note) => dropped.add(note));
    end -= notes.length;
  }
  prune(article, (element) => dropped.has(element));
}

/** The blocks with text and no block within, in order. */
function leafBlocks(root: Element, measures: Measures): Element[] {
  return findAll(
    root,
    (element) =>
      isBlock(element) && measures(element).text > 0 &&
      !childElements(element).some((it) => isBlock(it) && measures(it).text > 0),
  );
}

function isNote(block: Element, measures: Measures): boolean {
  const measure = measures(block);
  if (!/^(p|div)$/.test(block.tag) || block.parent!.tag === "blockquote") return false;
  if (measure.text > LONGEST_NOTE || holdsReference(measure)) return false;
  const text = textOf(block);
  if (CREDIT.test(text)) return true;
  const italic = findAll(block, ({ tag }) => tag === "em" || tag === "i")
    .reduce((sum, element) => sum + measures(element).text, 0);
  const isSetApart = italic > measure.text * 0.9 &&
    !/^\W{0,3}(correct|update|editor|note)/i.test(text);
  return measure.linked > 0 && (isSetApart || APPEAL.test(text));
}

/** The list of the site's other stories that ends before `end`, with its label. */
function storiesBefore(
  end: number,
  blocks: Element[],
  isOwnLink: (link: Element) => boolean,
): Element[] | undefined {
  const isStory = (block: Element): boolean =>
    (block.tag === "li" || block.parent!.tag === "li") && findAll(block, isOwnLink).length > 0;
  let label = end - 1;
  while (label > Math.max(end - LONGEST_LIST, 0) && isStory(blocks[label])) label--;
  const text = textOf(blocks[label]);
  const isLabel = text.length < 70 && FURTHER_STORIES.test(text) &&
    (label < end - 1 || /[:…]$|\.\.\.$/.test(text) || isHeading(blocks[label]));
  return isLabel ? blocks.slice(label, end) : undefined;
}
