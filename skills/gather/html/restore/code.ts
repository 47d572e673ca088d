/** Code that is laid out by CSS, as the `<pre>` that it looks like. */

import {
  adopt,
  childElements,
  createElement,
  type Element,
  find,
  findAll,
  isBlock,
  isElement,
  type Node,
  rawText,
} from "../tree.ts";

const KEEPS_SPACE = /white-space\s*:\s*(?:pre|break-spaces)|(?:^|\s)whitespace-pre/;
const NEVER_WRAPS = /white-space\s*:\s*pre(?!-)|(?:^|\s)whitespace-pre(?!-)/;
const MONOSPACE = /font-family[^;]{0,200}(?:mono|courier|consolas|menlo)|(?:^|\s)font-mono/i;
const SHOWN_AS_BLOCK = /display\s*:\s*(?:block|flex|table-row)/;
/** The lines of CodeMirror, Monaco, Ace, GitHub, Prism, Crayon and SyntaxHighlighter. */
const LINE_CLASS =
  /(?:^|\s)(?:(?:cm|CodeMirror|view|code|token|ec|crayon)-line|ace_line|blob-code|line number\d+)(?:\s|$)/;

/** Makes a `pre` of each block of code, with a block for each of its lines. */
export function restoreCode(root: Element): void {
  for (const element of childElements(root)) {
    const lines = element.tag === "pre" ? [] : linesOf(element);
    if (lines.length > 0) {
      element.children = lines.map((line) => Object.assign(line, { tag: "div" }));
    }
    if (element.tag === "pre" || lines.length > 0 || isStyledAsCode(element)) {
      element.tag = "pre";
      tidyBlock(element);
    } else {
      if (KEEPS_SPACE.test(styleOf(element))) keepLineBreaks(element);
      restoreCode(element);
    }
  }
}

function styleOf({ attributes }: Element): string {
  return `${attributes.class ?? ""} ${attributes.style ?? ""}`;
}

function isLine({ attributes }: Element): boolean {
  return LINE_CLASS.test(attributes.class ?? "");
}

/** The lines of an editor, or of a table with a row for each line. */
function linesOf(element: Element): Element[] {
  if (element.tag === "tr" || element.tag === "tbody") return [];
  if (element.tag !== "table") {
    const children = childElements(element);
    return children.every(isLine) && element.children.every((it) => isElement(it) || !it.trim())
      ? children
      : [];
  }
  const rows = childElements(element).flatMap(childElements);
  const lines = rows.flatMap((row) => childElements(row).filter(isLine));
  return lines.length === rows.length ? lines : [];
}

function isStyledAsCode(element: Element): boolean {
  const { tag } = element;
  if (!/^(code|div|p|span|samp|textarea)$/.test(tag)) return false;
  const style = styleOf(element);
  const isCode = tag === "code" || MONOSPACE.test(style);
  const isAlone = (): boolean =>
    tag === "code" && element.parent!.tag === "div" &&
    element.parent!.children.every((it) => it === element || (!isElement(it) && !it.trim()));
  const keepsLines = tag === "textarea" || (isCode ? KEEPS_SPACE : NEVER_WRAPS).test(style) ||
    isAlone();
  return keepsLines && rawText(element).trim().includes("\n") &&
    !find(element, (it) => /^(p|pre|h\d|table|img)$/.test(it.tag));
}

function tidyBlock(pre: Element): void {
  // An editor within a `pre` comes with a title bar.
  const editor = find(pre, ({ attributes }) => /(?:^|\s)cm-content\b/.test(attributes.class ?? ""));
  if (editor) pre.children = [editor];
  for (const holder of [pre, ...findAll(pre, () => true)]) {
    const children = childElements(holder);
    const hasLineElements = children.length > 1 && children.length === holder.children.length &&
      children.every((it) =>
        "data-line" in it.attributes || /^line\b/.test(it.attributes.class ?? "")
      );
    for (const child of children) {
      if (isBlock(child)) continue;
      const isSetApart = SHOWN_AS_BLOCK.test(child.attributes.style ?? "") && !isNumber(child);
      if (hasLineElements || isLine(child) || isSetApart) child.tag = "div";
    }
  }
}

function isNumber(element: Element): boolean {
  return /^\d+$/.test(rawText(element));
}

/** Chats and forums show a message with the line breaks that were typed. */
function keepLineBreaks(element: Element): void {
  const isTyped = (node: Node): boolean => !isElement(node) && node.trim().includes("\n");
  adopt(element, element.children.map((it) => isTyped(it) ? createElement("#lines", [it]) : it));
}
