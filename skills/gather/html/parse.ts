/** HTML parsed as a browser would, within limits. */

import { defaultTreeAdapter, type DefaultTreeAdapterMap, Parser } from "parse5";
import { InputError } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import type { Element, Node } from "./tree.ts";

/** Browsers stop nesting at the same depth. */
const MAX_DEPTH = 512;
const MAX_ELEMENTS = 200_000;
const MAX_CHARACTERS = 8 * MIB;
/** The parser repeats an unclosed tag, attributes and all, in every block that follows it. */
const MAX_ATTRIBUTE_CHARACTERS = 2 * MAX_CHARACTERS;
const MAX_SECONDS = 15;
const CHUNK = 16 * 1024;
/** The comments that React puts around a section that may come later. */
const STREAM_BOUNDARY = /^(?:\$[?!~]?|\/\$)$/;

type Parsed = DefaultTreeAdapterMap["parentNode"];

/**
 * The document, as an element that holds `html`.
 *
 * @throws {InputError} Past the limits above.
 */
export function parseHtml(html: string): Element {
  if (html.length > MAX_CHARACTERS) {
    refuse(`its HTML is over the limit of ${MAX_CHARACTERS / MIB} MiB`);
  }
  const parser = new Parser({ treeAdapter: countingAdapter(), scriptingEnabled: false });
  // Some markup, such as a tag with a million attributes, takes the parser quadratic time.
  const deadline = performance.now() + MAX_SECONDS * 1000;
  for (let start = 0; start < html.length; start += CHUNK) {
    parser.tokenizer.write(html.slice(start, start + CHUNK), false);
    if (performance.now() > deadline) refuse(`parsing takes over the limit of ${MAX_SECONDS} s`);
  }
  parser.tokenizer.write("", true);
  const document: Element = { tag: "document", attributes: {}, children: [] };
  document.children = convert(parser.document, document, 0);
  return document;
}

function countingAdapter(): typeof defaultTreeAdapter {
  let elements = 0;
  let attributeCharacters = 0;
  let depth = 0;
  return {
    ...defaultTreeAdapter,
    createElement(tag, namespace, attributes): DefaultTreeAdapterMap["element"] {
      if (++elements > MAX_ELEMENTS) refuse(`it has over the limit of ${MAX_ELEMENTS} elements`);
      for (const { name, value } of attributes) attributeCharacters += name.length + value.length;
      if (attributeCharacters > MAX_ATTRIBUTE_CHARACTERS) {
        refuse(`its attributes are over the limit of ${MAX_ATTRIBUTE_CHARACTERS / MIB} MiB`);
      }
      return defaultTreeAdapter.createElement(tag, namespace, attributes);
    },
    onItemPush: () => checkDepth(++depth),
    onItemPop: () => depth--,
  };
}

function convert({ childNodes }: Parsed, parent: Element, depth: number): Node[] {
  // Mending misnested tags can make the tree deeper than the parser's stack ever was.
  checkDepth(depth);
  const nodes: Node[] = [];
  for (const node of childNodes) {
    if (defaultTreeAdapter.isTextNode(node)) nodes.push(node.value);
    if (defaultTreeAdapter.isCommentNode(node) && STREAM_BOUNDARY.test(node.data)) {
      nodes.push({ tag: "#boundary", attributes: { data: node.data }, children: [], parent });
    }
    if (!defaultTreeAdapter.isElementNode(node)) continue;
    const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const element: Element = { tag: node.tagName, attributes, children: [], parent };
    const isShadowTree = "content" in node && "shadowrootmode" in attributes;
    element.children = convert(isShadowTree ? node.content : node, element, depth + 1);
    nodes.push(element);
  }
  return nodes;
}

/** Gives up on a tree that is too deep. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) refuse(`it nests deeper than the limit of ${MAX_DEPTH}`);
}

/** Gives up on a page that is past a limit. */
export function refuse(reason: string): never {
  throw new InputError(`Cannot read the page: ${reason}`);
}
