/** The rows of a database on a published page. */

import { plainText } from "../../../lib/services/notion/rich_text.ts";
import {
  cutShortWarning,
  MAX_ROWS,
  type Row,
  tableOfRows,
} from "../../../lib/services/notion/rows.ts";
import type { NotionBlock } from "../../../lib/services/notion/types.ts";
import { collectionIdOf, type NotionRecord, type Records } from "./records.ts";
import type { NotionSite } from "./site.ts";
import { nameOf, toRichText } from "./text.ts";

interface QueryReply {
  result?: { reducerResults?: { collection_group_results?: RowList } };
}

interface RowList {
  blockIds?: string[];
  hasMore?: boolean;
}

/** The table of the database that a block shows, and what it lacks. */
export async function readTable(
  blockId: string,
  site: NotionSite,
): Promise<{ blocks: NotionBlock[]; warnings: string[] }> {
  const { records } = site;
  const block = records.get(blockId) ?? {};
  const id = collectionIdOf(block);
  const { blockIds, hasMore } = id ? await listRows(id, block, site) : {} as RowList;
  if (id) await site.load("collection", [id]);
  const schema = records.get(id ?? "")?.schema;
  const name = nameOf(blockId, records) || "Untitled";
  if (!blockIds || !schema) {
    return { blocks: [], warnings: [`Could not read the rows of the database "${name}"`] };
  }
  await site.load("block", blockIds);
  await site.loadMentions(blockIds);
  const rows = blockIds.filter((row) => records.has(row)).map((row) => rowOf(row, schema, records));
  const warnings = hasMore ? [cutShortWarning(name)] : [];
  if (rows.length < blockIds.length) {
    warnings.push(`Could not read every row of the database "${name}"`);
  }
  return { blocks: tableOfRows(schema.title?.name ?? "", rows), warnings };
}

async function listRows(id: string, block: NotionRecord, site: NotionSite): Promise<RowList> {
  const { space_id: spaceId, view_ids: [view] = [] } = block;
  const reply = await site.callUnlessRefused<QueryReply>("queryCollection", {
    // Public clients name the database in one way or the other.
    collection: { id, spaceId },
    source: { type: "collection", id, spaceId },
    collectionView: { id: view, spaceId },
    loader: {
      type: "reducer",
      reducers: { collection_group_results: { type: "results", limit: MAX_ROWS } },
      searchQuery: "",
      userTimeZone: "UTC",
    },
  });
  return reply?.result?.reducerResults?.collection_group_results ?? {};
}

function rowOf(id: string, schema: NonNullable<NotionRecord["schema"]>, records: Records): Row {
  const properties = records.get(id)?.properties ?? {};
  const columns = Object.entries(schema).filter(([key]) => key !== "title")
    .map(([key, { name = key }]) => [name, plainText(toRichText(properties[key], records))]);
  const filled = columns.filter(([, text]) => text);
  return { id, title: nameOf(id, records), columns: Object.fromEntries(filled) };
}
