/** The text of a PDF as Markdown. */

import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { extractTextItems, getDocumentProxy, getMeta, type StructuredTextItem } from "unpdf";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { escapeText } from "../../../lib/markdown/write.ts";
import { TargetError } from "../handlers/handler.ts";
import type { MainContent } from "../html/page.ts";

const MAX_PAGES = 2000;
const MAX_INFLATED_BYTES = 128 * MIB;
/** Lines further apart than this many times their font size are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;

/** Gives the text page by page, each under a comment with its number, so that it can be cited. */
export async function readPdf(bytes: Uint8Array): Promise<MainContent> {
  let content: MainContent;
  try {
    spendOnStreams(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    content = await readPages(bytes);
  } catch (error) {
    rethrowIfDenied(error);
    throw new InputError(`Cannot read the PDF: ${messageOf(error)}`, { cause: error });
  }
  if (content.markdown) return content;
  throw new TargetError("empty_content", "The PDF has no text; it may be a scan");
}

async function readPages(bytes: Uint8Array): Promise<MainContent> {
  // Without `verbosity` the library prints its warnings to stdout.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PAGES) throw new Error(`it has over the limit of ${MAX_PAGES} pages`);
    const { info } = await getMeta(pdf);
    const pages = (await extractTextItems(pdf)).items.map(textOfPage);
    return {
      title: typeof info.Title === "string" ? info.Title.trim() : "",
      markdown: pages.flatMap((text, index) => text ? [`<!-- page ${index + 1} -->`, text] : [])
        .join("\n\n"),
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function textOfPage(items: StructuredTextItem[]): string {
  let text = "";
  let previous: StructuredTextItem | undefined;
  for (const item of items) {
    if (item.str.trim()) {
      const gap = previous ? Math.abs(previous.y - item.y) / item.fontSize : 0;
      if (gap > PARAGRAPH_GAP) text += "\n\n";
      previous = item;
    }
    text += item.hasEOL ? `${item.str}\n` : item.str;
  }
  const lines = text.split("\n").map((line) => line.trim());
  return escapeText(lines.join("\n").replace(/\n{3,}/g, "\n\n").trim());
}

/** The library inflates without a limit, so the streams are first tried here against one. */
function spendOnStreams(pdf: Buffer): void {
  let budget = MAX_INFLATED_BYTES;
  for (let at = pdf.indexOf("stream"); at >= 0;) {
    const end = pdf.indexOf("endstream", at);
    const dictionary = pdf.toString("latin1", Math.max(0, at - 400), at).split(" obj").at(-1)!;
    let data = pdf.subarray(at + (pdf[at + 6] === 0x0d ? 8 : 7), end < 0 ? undefined : end);
    // Images are large by nature, and reading text does not decode them.
    while (data.length > 0 && !/\/Subtype\s*\/Image/.test(dictionary)) {
      data = inflated(data, budget);
      budget -= data.length;
    }
    at = end < 0 ? -1 : pdf.indexOf("stream", end + "endstream".length);
  }
}

/** Gives nothing for data that is not compressed, which ends the unwrapping. */
function inflated(data: Buffer, budget: number): Buffer {
  try {
    return zlib.inflateSync(data, { maxOutputLength: Math.max(budget, 1) });
  } catch (error) {
    if (!(error instanceof RangeError)) return Buffer.alloc(0);
    throw new Error(`it inflates beyond the limit of ${MAX_INFLATED_BYTES / MIB} MiB`);
  }
}
