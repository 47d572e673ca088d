/** A database, whose rows Notion keeps in one or more data sources. */

import { allByCursor } from "../cursor.ts";
import type { NotionCall } from "./_api.ts";
import { columnsOf, type Properties, titleColumnOf, titleOf } from "./_properties.ts";
import { plainText } from "./rich_text.ts";
import { cutShortWarning, MAX_ROWS, tableOfRows } from "./rows.ts";
import type { NotionBlock, RichText } from "./types.ts";

interface DatabaseRecord {
  title?: RichText[];
  description?: RichText[];
  data_sources?: { id: string; name?: string }[];
}

interface RowRecord {
  id: string;
  properties?: Properties;
}

/** Its description, then a table for each of its data sources. */
export async function readDatabase(
  call: NotionCall,
  id: string,
): Promise<{ title: string; blocks: NotionBlock[]; warnings: string[] }> {
  const reply = await call((notion) => notion.databases.retrieve({ database_id: id }));
  const { description, data_sources: sources = [], ...database } = reply as DatabaseRecord;
  const title = plainText(database.title);
  const blocks = [paragraph(description)];
  const warnings = sources.length > 0
    ? []
    : [`The database "${title}" shows no rows to the integration: share the one that it links to`];
  for (const source of sources) {
    const records = await readRows(call, source.id);
    if (records.length > MAX_ROWS) warnings.push(cutShortWarning(title));
    if (sources.length > 1) blocks.push(paragraph([{ plain_text: source.name }]));
    const rows = records.slice(0, MAX_ROWS).map(({ id, properties = {} }) => (
      { id, title: titleOf(properties), columns: columnsOf(properties) }
    ));
    blocks.push(...tableOfRows(titleColumnOf(records[0]?.properties ?? {}), rows));
  }
  return { title, blocks, warnings };
}

/** Oldest first: Notion promises no order of its own, and a refresh must not see a change. */
function readRows(call: NotionCall, sourceId: string): Promise<RowRecord[]> {
  let count = 0;
  return allByCursor<RowRecord>("Notion", async (cursor) => {
    const { results = [], has_more, next_cursor } = await call((notion) =>
      notion.dataSources.query({
        data_source_id: sourceId,
        sorts: [{ timestamp: "created_time", direction: "ascending" }],
        page_size: 100,
        start_cursor: cursor,
      })
    );
    count += results.length;
    return { items: results as RowRecord[], next: has_more && count <= MAX_ROWS && next_cursor };
  });
}

function paragraph(text?: RichText[]): NotionBlock {
  return { type: "paragraph", paragraph: { rich_text: text } };
}
