/** The small tree that extraction works on. */

import { wordSet } from "../../../lib/text/word_set.ts";

/** An element, or a run of text. */
export type Node = Element | string;

/** An HTML element, or a mark of our own, whose tag starts with `#`. It is edited in place. */
export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
  parent?: Element;
}

const BLOCKS = wordSet(`
  address article aside blockquote body caption center dd details div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre
  section summary table tbody td tfoot th thead tr ul #gap`);

export function isElement(node: Node): node is Element {
  return typeof node !== "string";
}

export function isBlock(element: Element): boolean {
  return BLOCKS.has(element.tag);
}

export function isHeading(element: Element): boolean {
  return /^h[1-6]$/.test(element.tag);
}

/** A new element that adopts `children`. */
export function createElement(tag: string, children: Node[]): Element {
  const element: Element = { tag, attributes: {}, children };
  adopt(element, children);
  return element;
}

/** Makes `children` the content of `element`. */
export function adopt(element: Element, children: Node[]): void {
  element.children = children;
  for (const child of childElements(element)) child.parent = element;
}

export function childElements(element: Element): Element[] {
  return element.children.filter(isElement);
}

/** The elements below `root` that pass `test`, in document order. */
export function findAll(root: Element, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const visit = (node: Node): void => {
    if (!isElement(node)) return;
    if (test(node)) found.push(node);
    node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return found;
}

/** The first element below `root` that passes `test`. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of root.children) {
    if (!isElement(child)) continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** `element`, then each element above it. */
export function lineage(element: Element): Element[] {
  const line = [element];
  for (let above = element.parent; above; above = above.parent) line.push(above);
  return line;
}

/** Removes the elements below `root` that pass `test`. Code is left exactly as it is. */
export function prune(root: Element, test: (element: Element) => boolean): void {
  root.children = root.children.filter((child) => !isElement(child) || !test(child));
  for (const child of childElements(root)) {
    if (child.tag !== "pre" && child.tag !== "code") prune(child, test);
  }
}

/** The text below `node`, with its white space as written. */
export function rawText(node: Node): string {
  if (!isElement(node)) return node;
  return node.tag === "br" ? "\n" : node.children.map(rawText).join("");
}

/** The text below `node` on one line. */
export function textOf(node: Node): string {
  return collapseSpaces(rawText(node)).trim();
}

/** White space as a browser shows it. Lone spaces are not matched, which saves most of the work. */
export function collapseSpaces(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

/** Attribute values as lower-case words between spaces: `shareBar_x` gives ` share bar x `. */
export function nameWords(...values: (string | undefined)[]): string {
  const names = values.join(" ").slice(0, 1000).replace(/([a-z])([A-Z])/g, "$1 $2");
  return ` ${names.toLowerCase().replace(/[^a-z]+/g, " ")} `;
}
