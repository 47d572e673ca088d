/** A page's blocks, which Notion hands out one level at a time. */

import { isServiceError, ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { NotionCall } from "./_api.ts";
import { MAX_DEPTH } from "./markdown.ts";
import { contentOf, type NotionBlock } from "./types.ts";

/** About five minutes at Notion's rate. */
const MAX_REQUESTS = 1000;

/** The children of these are other pages, which a link stands for. */
const PAGES = new Set(["child_page", "child_database"]);

export async function readBlockTree(
  call: NotionCall,
  pageId: string,
): Promise<{ blocks: NotionBlock[]; unread: string[] }> {
  const unread: string[] = [];
  let requests = 0;

  async function childrenOf(id: string, ancestors: readonly string[]): Promise<NotionBlock[]> {
    const blocks = await allByCursor<NotionBlock>("Notion", async (cursor) => {
      if (++requests > MAX_REQUESTS) {
        throw new ServiceError("invalid", `The page needs more than ${MAX_REQUESTS} requests`);
      }
      const page = await call((notion) =>
        notion.blocks.children.list({ block_id: id, page_size: 100, start_cursor: cursor })
      );
      if (!page?.results) throw new ServiceError("invalid", "Notion sent no list of blocks");
      return { items: page.results, next: page.has_more && page.next_cursor };
    });
    return await Promise.all(blocks.map((block) => withChildren(block, [...ancestors, id])));
  }

  async function withChildren(block: NotionBlock, ancestors: string[]): Promise<NotionBlock> {
    const { id = "", type } = block;
    if (!type) unread.push(id);
    // A synced copy shows the children of its original.
    const source = block.has_children ? id : contentOf(block).synced_from?.block_id;
    if (!type || !source || PAGES.has(type)) return block;
    try {
      if (ancestors.length < MAX_DEPTH && !ancestors.includes(source)) {
        return { ...block, children: await childrenOf(source, ancestors) };
      }
    } catch (error) {
      // One part that is not shared with the integration should not cost the whole page.
      const isClosed = isServiceError(error) && [400, 403, 404].includes(error.status ?? 0);
      if (!isClosed) throw error;
    }
    unread.push(source);
    return { ...block, children: [{ id: source }] };
  }

  return { blocks: await childrenOf(pageId, []), unread: unread.sort() };
}
