/** The diagrams in a Markdown file. */

import { type Fence, fenceAfter } from "../../../../lib/markdown/fences.ts";
import { type DiagramFormat, FORMATS } from "./formats.ts";

/** The text of one diagram, and where in its file that starts. */
export interface DiagramText {
  format: DiagramFormat;
  text: string;
  firstLine: number;
}

const BY_FENCE = new Map(
  FORMATS.flatMap((format) => format.fences.map((fence) => [fence, format] as const)),
);
/** Also as Quarto, MyST and Pandoc write it: `{mermaid}`, `{.d2}`. */
const LANGUAGE = String.raw`[ \t]{0,8}\{?\.?(${[...BY_FENCE.keys()].join("|")})(?![\w-])`;
const OPENING = new RegExp(`(?:\`\`\`|~~~)${LANGUAGE}`, "i");
const INFO = new RegExp(`^${LANGUAGE}`, "i");

/** Its fenced diagrams. A fence that is itself shown inside a code block is none. */
export async function fencedDiagrams(markdown: string): Promise<DiagramText[]> {
  if (!OPENING.test(markdown)) return [];
  const { default: MarkdownIt } = await import("markdown-it");
  // MkDocs indents the fences in its tabs and notes, and only comments should hide what is in HTML.
  const parser = new MarkdownIt().disable(["code", "inline"]);
  return parser.parse(withoutComments(markdown), {}).flatMap(({ type, info, content, map }) => {
    const language = type === "fence" ? INFO.exec(info)?.[1].toLowerCase() : undefined;
    if (!language || !map) return [];
    return { format: BY_FENCE.get(language)!, text: content, firstLine: map[0] + 2 };
  });
}

/** Blanks HTML comments that start a line. Only a `-->` that ends a line closes one: not an arrow. */
function withoutComments(markdown: string): string {
  let fence: Fence | undefined;
  let isInComment = false;
  return markdown.split("\n").map((line) => {
    const text = line.trim();
    if (isInComment || (!fence && text.startsWith("<!--"))) {
      isInComment = !text.endsWith("-->") && !(text.startsWith("<!--") && text.includes("-->"));
      return "";
    }
    fence = fenceAfter(line, fence);
    return line;
  }).join("\n");
}
