/** A Notion page: by the official API where there is a token, else as a published page. */

import { isServiceError, orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { labelFences } from "../../../lib/markdown/fences.ts";
import { escapeLine } from "../../../lib/markdown/write.ts";
import { requirePageId } from "../../../lib/services/notion/links.ts";
import type { NotionPage } from "../../../lib/services/notion/types.ts";
import type { Context, Page } from "../handlers/handler.ts";
import { readPublished } from "./published.ts";

/** The query of a hosted file's address, which differs on every fetch and lasts an hour. */
const SIGNATURE = /\?(?=[^\s)>?]{0,2000}(?:X-Amz-|expirationTimestamp=))[^\s)>]*/g;

export async function readNotion(url: URL, context: Context): Promise<Page> {
  const id = requirePageId(url.href);
  const { title, markdown, properties, warnings } = await readEitherWay(id, context);
  const columns = Object.entries(properties)
    .map(([name, value]) => `- **${escapeLine(name)}**: ${escapeLine(value)}`);
  const unsigned = markdown.replace(SIGNATURE, "");
  context.trail.notes.push(...warnings);
  if (unsigned !== markdown) {
    context.trail.notes.push("Uploaded files open only from within Notion");
  }
  return {
    name: title.replace(/[/\\:*?"<>|]/g, "").trim().replace(/\s+/g, "-") || "notion-export",
    title,
    markdown: [columns.join("\n"), labelFences(unsigned)].filter(Boolean).join("\n\n"),
  };
}

async function readEitherWay(id: string, context: Context): Promise<NotionPage> {
  const { services: { notion }, transport, trail } = context;
  let refusal: ServiceError | undefined;
  if (notion?.token) {
    const { NotionClient } = await import("../../../lib/services/notion/client.ts");
    trail.method = "notion-api";
    const page = await orFailure(new NotionClient({ ...transport, ...notion }).page(id));
    if (!(page instanceof ServiceError)) return page;
    // Another workspace's page is unknown to the integration, but may be published.
    if (!isServiceError(page, "not_found")) throw page;
    refusal = page;
  }
  trail.method = "notion-published";
  const page = await orFailure(readPublished(id, context));
  if (page instanceof ServiceError) throw refusal ?? page;
  return page;
}
