/** Downloading a Google file and shaping it for the output folder. */

import { parse as parseDisposition } from "content-disposition";
import { decodeText, MIB } from "../../../lib/files/text.ts";
import { createHttp } from "../../../lib/http/client.ts";
import { kindOfStatus, ServiceError } from "../../../lib/http/errors.ts";
import { addressOf } from "../../../lib/services/endpoints.ts";
import { counted } from "../../../lib/terminal/text.ts";
import { type Content, type Context, TargetError } from "../handlers/handler.ts";
import { exportPath, formatOf, formatsOf, type GoogleLink } from "./link.ts";

const MAX_BYTES = 100 * MIB;
const SHARING = 'In Google, choose Share and set General access to "Anyone with the link", ' +
  "and let viewers download; gather does not sign in";

export async function exportFile(link: GoogleLink, context: Context): Promise<Content> {
  const { trail } = context;
  const format = trail.format = formatOf(link, context.format);
  if (!formatsOf(link).includes(format)) {
    const choices = formatsOf(link).join(", ");
    throw new TargetError("invalid", `Cannot export this file as ${format}: expected ${choices}`);
  }
  trail.method = "google-export";
  const response = await download(exportPath(link, format), context);
  const bytes = await response.bytes();
  const isWebPage = link.isPublished && format === "md";
  if (isSignInPage(response, bytes, isWebPage || format === "html")) throw signInError();
  if (!decodeText(bytes.subarray(0, MIB)).trim()) {
    throw new TargetError("empty_content", "The file is empty");
  }
  const title = titleOf(response) ?? link.id;
  if (isWebPage) {
    const { extractMainContent } = await import("../html/page.ts");
    const page = extractMainContent(decodeText(bytes), `https://docs.google.com/${link.type}/`);
    return { ...page, name: page.title || title };
  }
  if (link.type === "spreadsheets" && !link.tab && /^(toon|csv|tsv)$/.test(format)) {
    trail.notes.push("Only the first tab was exported; link to a tab (#gid=) or use --format xlsx");
  }
  if (format === "md") return { name: title, title, markdown: withoutImages(bytes, trail.notes) };
  if (format === "toon") {
    const { csvToToon } = await import("./toon.ts");
    const toon = new TextEncoder().encode(csvToToon(decodeText(bytes)));
    return { name: title, extension: format, bytes: toon };
  }
  const isZipped = format === "html" && bytes[0] === 0x50 && bytes[1] === 0x4b;
  return { name: title, extension: isZipped ? "zip" : format, bytes };
}

async function download(path: string, { transport, services }: Context): Promise<Response> {
  const http = createHttp({
    maxBytes: MAX_BYTES,
    ...transport,
    service: "Google",
    mayRedirect({ protocol, host, pathname }): boolean {
      if (host.startsWith("accounts.google.") || /ServiceLogin|signin/.test(pathname)) {
        throw signInError();
      }
      return protocol === "https:" && host.endsWith(".googleusercontent.com");
    },
  });
  const response = await http(addressOf("google", services.google) + path);
  if (response.ok) return response;
  const kind = kindOfStatus(response.status);
  if (kind === "auth") throw signInError();
  const advice = kind === "not_found" ? `: the file does not exist or is private. ${SHARING}` : "";
  throw new ServiceError(kind, `Google answered ${response.status}${advice}`);
}

function signInError(): ServiceError {
  return new ServiceError("auth", `Google asks to sign in, so the file is not shared. ${SHARING}`);
}

/** A private file is answered with status 200 and a page, whatever format was asked for. */
function isSignInPage({ headers }: Response, bytes: Uint8Array, expectsHtml: boolean): boolean {
  const isAttachment = headers.has("content-disposition");
  const start = new TextDecoder().decode(bytes.subarray(0, MIB));
  if (expectsHtml) {
    return !isAttachment &&
      /<title>[^<]{0,60}\bSign[- ]in\b|(?:action|<base href)="https:\/\/accounts\.google\./i
        .test(start);
  }
  return /html/i.test(headers.get("content-type") ?? "") ||
    /^\s*<(!doctype html|html)\b/i.test(start);
}

function titleOf({ headers }: Response): string | undefined {
  const header = headers.get("content-disposition");
  const name = header && parseDisposition(header).parameters.filename;
  return name ? name.replace(/\.[a-z]{2,4}$/, "") : undefined;
}

/** Google embeds each image as a line of base64, which no reader of the text wants. */
function withoutImages(bytes: Uint8Array, notes: string[]): string {
  const dropped = new Set<string>();
  const text = decodeText(bytes).replace(/^\[(image\d+)\]: *<?data:image\/.*\n?/gm, (_, label) => {
    dropped.add(label);
    return "";
  });
  if (dropped.size === 0) return text;
  notes.push(`Left out ${counted(dropped.size, "image")}; --format docx or pdf keeps images`);
  return text.replace(
    /!\[([^\]\n]{0,1000})\]\[(image\d+)\]/g,
    (whole, alt, label) => dropped.has(label) ? `(image left out${alt && `: ${alt}`})` : whole,
  );
}
