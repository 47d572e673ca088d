/** Notion's rich text, plain and as Markdown. */

import { type Span, writeSpans } from "../../markdown/spans.ts";
import type { RichText } from "./types.ts";

/** The text without its styles. */
export function plainText(runs: string | readonly RichText[] = []): string {
  return typeof runs === "string" ? runs : runs.map(textOf).join("");
}

/** The text with its emphasis, links and formulas. Underline and colour have no Markdown. */
export function richTextToMarkdown(runs: readonly RichText[] = []): string {
  return writeSpans(runs.map(spanOf)).trim();
}

function spanOf(run: RichText): Span {
  const { bold, italic, strikethrough: strike, code } = run.annotations ?? {};
  if (run.type === "equation") {
    const formula = (run.equation?.expression ?? textOf(run)).replace(/\s+/g, " ");
    return { text: `$${formula}$`, verbatim: true };
  }
  const target = run.href ?? run.text?.link?.url;
  const href = target?.startsWith("/") ? `https://www.notion.so${target}` : target;
  return { text: textOf(run), bold, italic, strike, code, href };
}

function textOf(run: RichText): string {
  return run.plain_text ?? run.text?.content ?? run.equation?.expression ?? "";
}
