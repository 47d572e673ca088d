/** A page that is published to the web, read without a token. */

import { ServiceError } from "../../../lib/http/errors.ts";
import { blocksToMarkdown } from "../../../lib/services/notion/markdown.ts";
import type { NotionBlock, NotionPage } from "../../../lib/services/notion/types.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { Context } from "../handlers/handler.ts";
import { toBlocks } from "./blocks.ts";
import { readTable } from "./database.ts";
import { childIdsOf } from "./records.ts";
import { BATCH, NOT_PUBLISHED, NotionSite } from "./site.ts";
import { nameOf } from "./text.ts";

interface Chunk {
  cursor?: { stack?: unknown[] };
}

export async function readPublished(id: string, context: Context): Promise<NotionPage> {
  const site = new NotionSite(context);
  const { records } = site;
  await loadChunks(id, site);
  const page = records.get(id);
  if (!page?.type || page.alive === false) throw new ServiceError("not_found", NOT_PUBLISHED);
  const shown = [id, ...await loadBelow(page.content ?? [], site)];
  await site.loadMentions(shown);

  const warnings: string[] = [];
  const tables = new Map<string, NotionBlock[]>();
  for (const blockId of shown) {
    const { type, alive } = records.get(blockId) ?? {};
    if (!type?.startsWith("collection_view") || alive === false) continue;
    const table = await readTable(blockId, site);
    tables.set(blockId, table.blocks);
    warnings.push(...table.warnings);
  }
  const { blocks, missing } = toBlocks(page.content ?? [], records, tables);
  if (missing > 0) warnings.push(`Could not read ${counted(missing, "block")}`);
  const markdown = blocksToMarkdown([...tables.get(id) ?? [], ...blocks]);
  return { id, title: nameOf(id, records), markdown, properties: {}, warnings };
}

async function loadChunks(id: string, site: NotionSite): Promise<void> {
  let cursor: Chunk["cursor"] = { stack: [] };
  for (let chunkNumber = 0; chunkNumber === 0 || cursor?.stack?.length; chunkNumber++) {
    // Public clients name the page in one way or the other.
    const page = { pageId: id, page: { id } };
    const body = { ...page, limit: BATCH, chunkNumber, cursor, verticalColumns: false };
    const chunk: Chunk = await site.call("loadPageChunk", body);
    cursor = chunk.cursor;
  }
}

/** Chunks leave out what is folded away, such as the inside of a toggle. Gives every block's id. */
async function loadBelow(top: string[], site: NotionSite): Promise<Set<string>> {
  const seen = new Set<string>();
  for (let level = top; level.length > 0;) {
    for (const id of level) seen.add(id);
    await site.load("block", level);
    const blocks = level.flatMap((id) => site.records.get(id) ?? []);
    level = [...new Set(blocks.flatMap(childIdsOf))].filter((id) => !seen.has(id));
  }
  return seen;
}
