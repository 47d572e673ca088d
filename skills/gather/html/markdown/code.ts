/** A `<pre>` as a fenced block. */

import { codeBlock } from "../../../../lib/markdown/write.ts";
import { type Element, find, isBlock, isElement, lineage, type Node } from "../tree.ts";

const LANGUAGE_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush:\s?|sourceCode )([\w+#-]+)/;
const BARE_LANGUAGE_CLASS = /(?:^|\s)(rust|python|java|javascript|js|go|ruby|bash|sh|json)(?:\s|$)/;
const NO_LANGUAGE = /^(default|none|plain|plaintext|undefined)$/;

/** The block, with its language or else `text`; empty if there is no code. */
export function renderCode(pre: Element): string {
  const pieces: string[] = [];
  collect(pre, pieces);
  const code = pieces.join("").replaceAll("\u00a0", " ").replaceAll("\u200b", "")
    .replace(/^\n+/, "").trimEnd();
  return code ? codeBlock(code, languageOf(pre)) : "";
}

/** Highlighters end a line with a newline, a `<br>`, a block of its own, or two of those. */
function collect(node: Node, pieces: string[]): void {
  if (!isElement(node)) return void (node && pieces.push(node));
  if (node.tag === "br") return void pieces.push("\n");
  node.children.forEach((child, index) => {
    const length = pieces.length;
    collect(child, pieces);
    const next = node.children[index + 1];
    const isBlankLine = pieces.length === length && isElement(child) &&
      /line|blob-code/.test(child.attributes.class ?? "");
    const isEnded = (pieces.at(-1)?.endsWith("\n") && !isBlankLine) ||
      (typeof next === "string" && next[0] === "\n");
    if (isElement(child) && isBlock(child) && !isEnded) pieces.push("\n");
  });
}

function languageOf(pre: Element): string {
  const code = find(pre, ({ tag }) => tag === "code");
  // Far enough up for the table in which line numbers stand beside the code.
  const holders = [...(code ? [code] : []), ...lineage(pre).slice(0, 8)];
  for (const { attributes, tag } of holders) {
    if (/^(body|main|article|section)$/.test(tag)) break;
    const classes = attributes.class ?? "";
    const language = attributes["data-language"] ?? attributes["data-lang"] ??
      LANGUAGE_CLASS.exec(classes)?.[1] ??
      (tag === "pre" || tag === "code" ? BARE_LANGUAGE_CLASS.exec(classes)?.[1] : undefined);
    if (language) return NO_LANGUAGE.test(language) ? "text" : language.toLowerCase();
  }
  return "text";
}
