/** A bot's comment as plain lines, each with the `<details>` folds that it lies in. */

import { stretchesOf } from "../../../lib/markdown/fences.ts";

/** One `<details>` element. */
export interface Fold {
  summary: string;
  parent?: Fold;
  depth: number;
}

/** A line of prose, or a whole fenced block. */
export interface Line {
  text: string;
  isCode: boolean;
  /** The innermost fold around it. */
  fold?: Fold;
}

/** Bots nest four deep; this bounds the work on a comment that never closes one. */
const MAX_DEPTH = 12;
/** Code spans come first, so that a tag in one is left alone. */
const TOKEN =
  /(`[^`\n]{1,400}`|<!--(?:(?!<!--)[^])*?-->|<\/?details\b[^<>]{0,99}>|<summary>[^]{0,2000}?<\/summary>)/i;
const LAYOUT_TAG =
  /<\/?(?:a|b|i|p|br|em|strong|sub|sup|div|dl|dd|h6|code|picture|source|blockquote)\b(?: [^<>]*|\/)?>/gi;
/** An image that is a link is a button, such as "Fix in editor", unless the link goes nowhere. */
const BUTTON =
  /<a href="(?!#")[^<>]*>\s*<(?:picture|img)\b[^]{0,2000}?<\/a>|\[!\[[^\][]{0,99}\]\([^()]*\)\]\([^()]*\)/gi;
const BADGE =
  /!\[([^\][]{0,99})\]\([^()\s]*\)|<img\b(?:[^<>]{0,500}?\balt="([^"]{0,99})")?[^<>]*>/gi;

/** Hidden notes, buttons and layout are left out, and a badge becomes `[its label]`. */
export function linesOf(markdown: string): Line[] {
  const lines: Line[] = [];
  let fold: Fold | undefined;
  let prose = "";
  const flush = (): void => {
    for (const text of prose.replace(/\n$/, "").split("\n")) {
      lines.push({ text, isCode: false, fold });
    }
    prose = "";
  };
  for (const { fence, raw } of stretchesOf(withFoldsUnquoted(markdown))) {
    if (fence) {
      lines.push({ text: raw.trimEnd(), isCode: true, fold });
      continue;
    }
    raw.split(TOKEN).forEach((token, index) => {
      if (index % 2 === 0) prose += plain(token);
      else if (token.startsWith("`")) prose += token;
      else if (/^<summary/i.test(token)) {
        if (fold) fold.summary = plain(token.slice(9, -10)).replace(/[\s#*]+/g, " ").trim();
      } else if (!token.startsWith("<!--")) {
        flush();
        const depth = (fold?.depth ?? 0) + 1;
        if (token.startsWith("</")) fold = fold?.parent;
        else if (depth <= MAX_DEPTH) fold = { summary: "", parent: fold, depth };
      }
    });
    flush();
  }
  return lines;
}

/** The summaries of the folds around a line, the innermost first. */
export function summariesOf({ fold }: Pick<Line, "fold">): string[] {
  return fold ? [fold.summary, ...summariesOf({ fold: fold.parent })] : [];
}

/** The lines as Markdown, without blank lines or rules at either end. */
export function textOf(lines: readonly Line[]): string {
  const says = ({ text }: Line): boolean => !/^[\s*_-]*$/.test(text);
  const kept = lines.slice(lines.findIndex(says), lines.findLastIndex(says) + 1);
  return kept.filter((line, index) => line.text.trim() !== "" || kept[index - 1].text.trim() !== "")
    .map(({ text }) => text.trimEnd()).join("\n").trim();
}

/** Folds are put in an alert, which is a quotation in form only. */
function withFoldsUnquoted(markdown: string): string {
  return stretchesOf(markdown).map(({ fence, raw }) =>
    fence ? raw : raw.replace(
      /(?:^>.*\n?)+/gm,
      (quote) => quote.includes("<details") ? quote.replace(/^> ?/gm, "") : quote,
    )
  ).join("");
}

function plain(html: string): string {
  return html.replace(BUTTON, "")
    .replace(
      BADGE,
      (_, alt?: string, htmlAlt?: string) => (alt || htmlAlt) ? `[${alt || htmlAlt}]` : "",
    )
    .replace(/<h[1-5]>/gi, "\n### ").replace(/<\/h[1-5]>/gi, "\n").replace(LAYOUT_TAG, "");
}
