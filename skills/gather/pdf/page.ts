/** One page of a PDF as Markdown, with what its forms and links add to the text. */

import type { getDocumentProxy } from "unpdf";
import { escapeLine } from "../../../lib/markdown/write.ts";
import { blocksOf } from "./layout.ts";
import { linesOf, type Piece } from "./lines.ts";

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** The part that is read of what PDF.js says about a field, a link or a comment. */
interface Annotation {
  subtype?: string;
  url?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** What a font gives for a glyph whose character it does not name. */
// deno-lint-ignore no-control-regex
const UNNAMED_GLYPHS = /[\0-\x08\x0e-\x1f\ufffd]+/g;

/** The blocks of the page; none if it has no text. */
export async function readPage(page: Page): Promise<string[]> {
  const { items } = await page.getTextContent();
  const pieces = items.flatMap((item, index): Piece[] => {
    if (!("str" in item) || !item.str.trim()) return [];
    const [a, b, c, d, e, f]: number[] = item.transform;
    // Text that is turned, or written downwards, is measured along its own direction.
    const isVertical = item.dir === "ttb";
    const angle = Math.atan2(b, a) - (isVertical ? Math.PI / 2 : 0);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const before = items[index - 1] ?? {};
    const isSpaced = "str" in before && (before.hasEOL || /^\s+$/.test(before.str));
    return [{
      text: (isSpaced ? " " : "") + item.str.replace(UNNAMED_GLYPHS, "\ufffd"),
      x: e * cos + f * sin,
      y: f * cos - e * sin,
      width: isVertical ? item.height : item.width,
      size: Math.hypot(c, d) || 1,
    }];
  });
  const annotations: Annotation[] = await page.getAnnotations();
  const additions = [...new Set(annotations.flatMap(describe))].map((it) => `- ${escapeLine(it)}`);
  return [...blocksOf(linesOf(pieces)), additions.join("\n")].filter(Boolean);
}

function describe(
  { subtype, url, fieldName, alternativeText, fieldValue, contentsObj }: Annotation,
): string[] {
  if (url) return [`Link: ${url}`];
  const value = [fieldValue ?? []].flat().join(", ").trim();
  if (value && value !== "Off") return [`Field ${alternativeText || fieldName}: ${value}`];
  const isComment = !/^(Link|Widget|Popup)$/.test(subtype ?? "") && contentsObj?.str.trim();
  return isComment ? [`Comment: ${contentsObj!.str}`] : [];
}
