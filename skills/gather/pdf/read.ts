/** The text of a PDF as Markdown. */

import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { getDocumentProxy, getMeta } from "unpdf";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { counted } from "../../../lib/terminal/text.ts";
import { TargetError } from "../handlers/handler.ts";
import type { MainContent } from "../html/page.ts";
import { readPage } from "./page.ts";

const MAX_PAGES = 2000;
const MAX_INFLATED_BYTES = 128 * MIB;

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
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    // Without `verbosity` the library prints its warnings to stdout.
    verbosity: 0,
    BinaryDataFactory: CharacterMaps,
    useWorkerFetch: false,
  });
  try {
    if (pdf.numPages > MAX_PAGES) throw new Error(`it has over the limit of ${MAX_PAGES} pages`);
    const { info } = await getMeta(pdf);
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push((await readPage(await pdf.getPage(number))).join("\n\n"));
    }
    const marked = pages.map((text, index) =>
      text ? `<!-- page ${index + 1} -->\n\n${text}` : `<!-- page ${index + 1} has no text -->`
    );
    return {
      title: typeof info.Title === "string" ? info.Title.trim() : "",
      markdown: pages.some(Boolean) ? marked.join("\n\n") : "",
      notes: notesOn(pages),
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function notesOn(pages: string[]): string[] {
  const blank = pages.filter((text) => !text).length;
  const garbled = pages.filter((text) => text.includes("\ufffd")).length;
  return [
    blank > 0 && `No text on ${counted(blank, "page")}, which may be scanned or drawn`,
    garbled > 0 &&
    `Characters that their font does not name stand as \ufffd on ${counted(garbled, "page")}`,
  ].filter((note) => note !== false);
}

/** Chinese, Japanese and Korean fonts name one of Adobe's maps instead of holding their own. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== "cMapUrl" || !/^[\w-]+\.bcmap$/.test(filename)) {
      throw new Error("Not needed for text");
    }
    // Importing a file of the package has Deno download it. None of its code is run.
    await import("pdfjs-dist/package.json", { with: { type: "json" } });
    const beside = import.meta.resolve("pdfjs-dist/package.json");
    return await Deno.readFile(new URL(`cmaps/${filename}`, beside));
  }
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
