/** Dropping what a reader of the page would not see or read. */

import { wordSet } from "../../../lib/text/word_set.ts";
import { type Element, find, isElement, lineage, nameWords, textOf } from "./tree.ts";

const NOT_TEXT = wordSet(`
  head script style template svg canvas iframe object embed video audio map select
  textarea datalist dialog link meta title rt rp #boundary`);
/** A `noscript` this long is the page itself, as Discourse sends it, and no plea to run scripts. */
const SHORTEST_FALLBACK_PAGE = 400;
const HIDDEN_STYLE = /(?:display\s*:\s*none|visibility\s*:\s*hidden|(?:left|top)\s*:\s*-\d{4})/i;
/** A card that opens over a word when the pointer rests on it. */
const HOVER_CARD = / (rollover block|tooltip ?(text|content)|hover ?card content|popover content) /;
const FOLDED = / (accordion|collapse|collapsible|spoiler|faq|tab pane) /;
const SPOKEN_ONLY = / (sr only|screen reader|visually ?hidden|offscreen|skip link|sr text) /;
const LINE_NUMBERS =
  / (linenos?|lnt|ln|gutter|line ?number|line numbers rows|pre numbering|blob num|src line numbers) /;

/** Removes everything below `root` that is not shown as text. */
export function dropUnseen(root: Element, inCode = false): void {
  root.children = root.children.filter((node) => !isElement(node) || !isUnseen(node, inCode));
  for (const node of root.children) {
    if (isElement(node)) dropUnseen(node, inCode || node.tag === "pre");
  }
}

function isUnseen(element: Element, inCode: boolean): boolean {
  const { tag, attributes, children } = element;
  if (NOT_TEXT.has(tag)) return true;
  if (tag === "noscript") return textOf(element).length < SHORTEST_FALLBACK_PAGE;
  if (tag === "input") return !isChoice(element);
  // An accordion puts the text of its heading into a button.
  if (tag === "button") return !/^(h[1-6]|dt|th|summary)$/.test(element.parent?.tag ?? "");
  const names = attributes.class ? nameWords(attributes.class) : "";
  if (/ math jax preview /.test(names) || HOVER_CARD.test(names)) return true;
  if (SPOKEN_ONLY.test(names)) return !isAllOfCell(element);
  if ((inCode || tag === "td" || tag === "pre") && LINE_NUMBERS.test(names)) {
    const isAmongCode = tag !== "td" || find(element.parent!, (it) => it.tag === "pre");
    if (isAmongCode && children.every(isNumbering)) return true;
  }
  const isHidden = attributes.hidden !== undefined || HIDDEN_STYLE.test(attributes.style ?? "") ||
    (attributes["aria-hidden"] === "true" && tag !== "img");
  return isHidden && !isFoldedContent(element);
}

/** Whether it is a box to tick in a list of tasks, a table or a form. */
function isChoice(input: Element): boolean {
  const { type = "" } = input.attributes;
  const holders = lineage(input).slice(1, 4).map(({ tag }) => tag);
  if (holders.includes("fieldset")) return type === "checkbox" || type === "radio";
  return type === "checkbox" && holders.slice(0, 2).some((tag) => tag === "li" || tag === "td");
}

/** Words for screen readers are the only text of a cell that shows an icon. */
function isAllOfCell(element: Element): boolean {
  const holders = lineage(element).slice(1, 4);
  const cell = holders.findIndex(({ tag }) => tag === "td");
  return cell >= 0 && holders.slice(0, cell + 1).every(({ children }) => children.length < 10) &&
    textOf(holders[cell]) === textOf(element);
}

function isNumbering(node: Element | string): boolean {
  return isElement(node) ? node.children.every(isNumbering) : /^[\d\s]*$/.test(node);
}

/** Tabs and folded sections are hidden only until a click, and streamed pages until they load. */
function isFoldedContent(element: Element): boolean {
  const { role, hidden, id, class: classes } = element.attributes;
  if (FOLDED.test(nameWords(classes, id)) && find(element, ({ tag }) => tag === "p")) return true;
  if (role === "tabpanel" || hidden === "until-found") return true;
  const isContent = ({ tag }: Element): boolean => /^(pre|th|main|h1)$/.test(tag);
  return isContent(element) || find(element, isContent) !== undefined;
}
