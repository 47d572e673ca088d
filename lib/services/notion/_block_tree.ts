/** A page's blocks, which Notion hands out one level at a time. */

import { isServiceError, ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { NotionCall } from "./_api.ts";
import { readDatabase } from "./_database.ts";
import { MAX_DEPTH } from "./markdown.ts";
import { contentOf, type NotionBlock } from "./types.ts";

/** About five minutes at Notion's rate. */
const MAX_REQUESTS = 1000;

/** The blocks of a page, the ids of those that could not be read, and what else was left out. */
export async function readBlockTree(
  unlimited: NotionCall,
  pageId: string,
): Promise<{ blocks: NotionBlock[]; unread: string[]; warnings: string[] }> {
  const call = limited(unlimited);
  const unread: string[] = [];
  const warnings: string[] = [];

  async function childrenOf(id: string, ancestors: readonly string[]): Promise<NotionBlock[]> {
    const blocks = await allByCursor<NotionBlock>("Notion", async (cursor) => {
      const page = await call((notion) =>
        notion.blocks.children.list({ block_id: id, page_size: 100, start_cursor: cursor })
      );
      if (!page?.results) throw new ServiceError("invalid", "Notion sent no list of blocks");
      return { items: page.results, next: page.has_more && page.next_cursor };
    });
    return await Promise.all(blocks.map((block) => withChildren(block, [...ancestors, id])));
  }

  async function rowsOf(id: string): Promise<NotionBlock[]> {
    const database = await readDatabase(call, id);
    warnings.push(...database.warnings);
    return database.blocks;
  }

  async function withChildren(block: NotionBlock, ancestors: string[]): Promise<NotionBlock> {
    const { id = "", type } = block;
    if (!type) unread.push(id);
    const isDatabase = type === "child_database";
    // A synced copy shows the children of its original.
    const source = block.has_children || isDatabase ? id : contentOf(block).synced_from?.block_id;
    // A sub-page is another page, which a link stands for.
    if (!type || !source || type === "child_page") return block;
    try {
      if (ancestors.length < MAX_DEPTH && !ancestors.includes(source)) {
        return {
          ...block,
          children: await (isDatabase ? rowsOf(id) : childrenOf(source, ancestors)),
        };
      }
    } catch (error) {
      // One part that is not shared with the integration should not cost the whole page.
      const isClosed = isServiceError(error) && [400, 403, 404].includes(error.status ?? 0);
      if (!isClosed) throw error;
    }
    unread.push(source);
    return { ...block, children: [{ id: source }] };
  }

  const blocks = await childrenOf(pageId, []);
  // Sorted, since replies arrive in any order.
  return { blocks, unread: unread.sort(), warnings: warnings.sort() };
}

function limited(call: NotionCall): NotionCall {
  let requests = 0;
  return async (request) => {
    if (++requests <= MAX_REQUESTS) return await call(request);
    throw new ServiceError("invalid", `The page needs more than ${MAX_REQUESTS} requests`);
  };
}
