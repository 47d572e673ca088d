/** A reply of any supported type as Markdown. */

import { decodeText, encodingOf } from "../../../lib/files/text.ts";
import { splitFrontMatter } from "../../../lib/markdown/front_matter.ts";
import { codeBlock } from "../../../lib/markdown/write.ts";
import { TargetError } from "../handlers/handler.ts";
import { extractMainContent, type MainContent } from "../html/page.ts";
import type { Reply } from "./request.ts";

const FENCE_LANGUAGE = /\b(json|xml|yaml|csv|javascript|css|toml)\b/;
const CHARSET_IN_PAGE =
  /<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s?=\s?["']?([\w:-]+)/i;

export async function convertReply(reply: Reply): Promise<MainContent> {
  const { url, body } = reply;
  const type = reply.contentType.split(";")[0].trim();
  const start = new TextDecoder("latin1").decode(body.subarray(0, 16 * 1024));
  if (start.startsWith("%PDF-") || type === "application/pdf") {
    return await (await import("../pdf/read.ts")).readPdf(body);
  }
  const isBinary = /^(image|audio|video|font)\//.test(type) ||
    (start.includes("\0") && encodingOf(body) === "utf-8" && !type.includes("html"));
  if (isBinary) {
    throw new TargetError("unsupported_content", `Cannot turn ${type || "binary data"} into text`);
  }
  const isUntyped = type === "" || type.endsWith("/octet-stream");
  const isHtml = type.includes("html") ||
    (isUntyped && /^[^<]{0,20}<(!doctype html|html|head|body|!--)/i.test(start));
  const text = decodeDeclared(body, [
    /charset=["']?([\w:-]+)/.exec(reply.contentType)?.[1],
    // A page that could spell its declaration in ASCII is not in UTF-16, whatever it says.
    isHtml || type.includes("xml")
      ? CHARSET_IN_PAGE.exec(start)?.[1].replace(/^utf-16.*/i, "utf-8")
      : undefined,
  ]);
  if (isHtml) return extractMainContent(text, url);
  const isNamedMarkdown = (isUntyped || type === "text/plain") &&
    /\.(md|markdown|mdx)$|\/llms(-full)?\.txt$/i.test(url.pathname);
  if (type.includes("markdown") || isNamedMarkdown) return splitTitle(text);
  const language = FENCE_LANGUAGE.exec(type)?.[1] ?? "text";
  return { title: "", markdown: text.trim() && codeBlock(text.trimEnd(), language) };
}

/**
 * Takes the opening heading of Markdown as its title. Front matter is fenced, being no longer
 * first.
 */
export function splitTitle(markdown: string, fallback = ""): MainContent {
  const frontMatter = splitFrontMatter(markdown);
  const body = (frontMatter?.body ?? markdown).replace(/^\s*\n/, "");
  // A heading with markup, or with nothing under it, stays where it is.
  const [heading = "", title = fallback] = /^# ([^\n[\]*`<\\]+)\n+(?=[^\n])/.exec(body) ?? [];
  const parts = [frontMatter && codeBlock(frontMatter.yaml, "yaml"), body.slice(heading.length)];
  return { title: title.trim(), markdown: parts.filter(Boolean).join("\n\n") };
}

/** As in a browser, a byte order mark beats the header, which beats the page's own declaration. */
function decodeDeclared(bytes: Uint8Array, charsets: (string | undefined)[]): string {
  const hasMark = /^(239,187|255,254|254,255)$/.test(bytes.subarray(0, 2).join());
  for (const charset of hasMark ? [] : charsets.filter(Boolean)) {
    try {
      return new TextDecoder(charset).decode(bytes).replace(/\r\n?/g, "\n");
    } catch (error) {
      // An unknown label counts as no declaration.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return decodeText(bytes);
}
