import { codeBlock } from "../../../lib/markdown/write.ts";
import { printable } from "../../../lib/terminal/text.ts";
import { stretchesOf } from "../../../lib/markdown/fences.ts";

// In order: an escape or a code span, both kept; then a stray run of backticks, which could pair up
// across lines, the start of HTML or of an image, and the colon of a link definition.
const INLINE = /(\\.|(`+)(?!`)[^`]{1,2000}\2(?!`))|`+|<(?=[a-z!?/])|(?<=!)\[|(?<=\]):/gi;
const HEADING = /^((?:[\s>*+-]|\d{1,9}[.)]){0,40}?)(#{1,6}(?=\s|$)|[=-](?=[=-]*\s*$))/;

/**
 * A comment's Markdown as it was written, but unable to add a section, load an image or hide what
 * follows. Code and emphasis still show, since they are part of what the reviewer said.
 */
export function inertMarkdown(markdown: string): string {
  return stretchesOf(printable(markdown)).map(({ fence, lines }) =>
    fence ? codeBlock(lines.join("\n"), fence.info) : lines.map(inertLine).join("\n")
  ).join("\n");
}

function inertLine(line: string): string {
  return line.replace(INLINE, (match, kept?: string) => kept ?? match.replace(/./g, "\\$&"))
    .replace(HEADING, "$1\\$2");
}
