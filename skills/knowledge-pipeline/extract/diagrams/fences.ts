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
/** Azure DevOps and Mermaid's own way to embed a diagram in a page. */
const CONTAINER = /::: ?mermaid\b|<(?:pre|div) class=["']mermaid["']>/i;
const INFO = new RegExp(`^${LANGUAGE}`, "i");

/** Its fenced diagrams. A fence that is itself shown inside a code block is none. */
export async function fencedDiagrams(markdown: string): Promise<DiagramText[]> {
  if (!OPENING.test(markdown) && !CONTAINER.test(markdown)) return [];
  const { default: MarkdownIt } = await import("markdown-it");
  const parser = new MarkdownIt().disable(["code", "inline"]);
  return parser.parse(asPlainFences(markdown), {}).flatMap(({ type, info, content, map }) => {
    const language = type === "fence" ? INFO.exec(info)?.[1].toLowerCase() : undefined;
    if (!language || !map) return [];
    return { format: BY_FENCE.get(language)!, text: content, firstLine: map[0] + 2 };
  });
}

/**
 * Writes each container of a diagram as a fence, and blanks HTML comments that start a line. Only a
 * `-->` that ends a line closes one: not an arrow.
 */
function asPlainFences(markdown: string): string {
  let fence: Fence | undefined;
  let [isInComment, isInContainer] = [false, false];
  return markdown.split("\n").map((line) => {
    const text = line.trim();
    if (isInContainer) {
      isInContainer = !/^(:::+|<\/pre>|<\/div>)$/.test(text);
      return isInContainer ? line.replaceAll("&gt;", ">").replaceAll("&lt;", "<") : "````";
    }
    if (isInComment || (!fence && text.startsWith("<!--"))) {
      isInComment = !text.endsWith("-->") && !(text.startsWith("<!--") && text.includes("-->"));
      return "";
    }
    isInContainer = !fence && CONTAINER.exec(text)?.[0] === text;
    if (isInContainer) return "````mermaid";
    const wasOpen = fence !== undefined;
    fence = fenceAfter(line, fence);
    // MkDocs and MDX indent the fences in their tabs and notes, which Markdown would take for code.
    const isEdge = wasOpen !== (fence !== undefined) && /^(```|~~~)/.test(text);
    return isEdge ? text : line;
  }).join("\n");
}
