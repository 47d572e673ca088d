/** A page that is published to the web, read without a token. */

import { createHttp, readJson } from "../../../lib/http/client.ts";
import { kindOfStatus, orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { addressOf } from "../../../lib/services/endpoints.ts";
import { blocksToMarkdown } from "../../../lib/services/notion/markdown.ts";
import type { NotionPage } from "../../../lib/services/notion/types.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { Context } from "../handlers/handler.ts";
import { toBlocks } from "./blocks.ts";
import { addRecords, childIdsOf, mentionsIn, type RecordMap, type Records } from "./records.ts";
import { nameOf } from "./text.ts";

const MAX_REQUESTS = 500;
const BATCH = 100;
const NOT_PUBLISHED = "The Notion page is not published, or Notion refuses this network. Publish " +
  "it with Share > Publish, or share it with an integration and set NOTION_API_KEY";

interface Reply {
  recordMap?: RecordMap;
  cursor?: { stack?: unknown[] };
}

type Call = (method: string, body: object) => Promise<Reply>;

export async function readPublished(id: string, context: Context): Promise<NotionPage> {
  const call = caller(context);
  const records = await loadChunks(id, call);
  const page = records.get(id);
  if (!page?.type || page.alive === false) throw new ServiceError("not_found", NOT_PUBLISHED);
  await loadMissing(page.content ?? [], records, call);
  const { blocks, missing } = toBlocks(page.content ?? [], records);
  const warnings = missing > 0 ? [`Could not read ${counted(missing, "block")}`] : [];
  if (page.type.startsWith("collection_view")) {
    warnings.push("This is a database, whose rows are not read: link the pages that matter");
  }
  const markdown = blocksToMarkdown(blocks);
  return { id, title: nameOf(id, records), markdown, properties: {}, warnings };
}

function caller({ services, transport }: Context): Call {
  const http = createHttp({ ...transport, service: "Notion" });
  let requests = 0;
  return async (method, body) => {
    if (++requests > MAX_REQUESTS) {
      throw new ServiceError("unavailable", `The page needs more than ${MAX_REQUESTS} requests`);
    }
    const response = await http(`${addressOf("notionPublic", services.notionPublic)}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (response.ok) return await readJson<Reply>(response, "Notion");
    const kind = kindOfStatus(response.status);
    const isClosed = kind === "auth" || kind === "not_found";
    throw new ServiceError(kind, isClosed ? NOT_PUBLISHED : `Notion answered ${response.status}`);
  };
}

async function loadChunks(id: string, call: Call): Promise<Records> {
  const records: Records = new Map();
  let cursor: Reply["cursor"] = { stack: [] };
  for (let chunkNumber = 0; chunkNumber === 0 || cursor?.stack?.length; chunkNumber++) {
    // Public clients name the page in one way or the other.
    const page = { pageId: id, page: { id } };
    const body = { ...page, limit: BATCH, chunkNumber, cursor, verticalColumns: false };
    const reply = await call("loadPageChunk", body);
    addRecords(records, reply.recordMap);
    cursor = reply.cursor;
  }
  return records;
}

/** Chunks leave out what is folded away, such as the inside of a toggle, and most names. */
async function loadMissing(top: string[], records: Records, call: Call): Promise<void> {
  const seen = new Set<string>();
  const mentioned = new Map<string, string>();
  const load = async (wanted: { table: string; id: string }[]): Promise<void> => {
    const requests = wanted.filter(({ id }) => !records.has(id)).map((it) => ({
      ...it,
      version: -1,
    }));
    for (let start = 0; start < requests.length; start += BATCH) {
      const body = { requests: requests.slice(start, start + BATCH) };
      const reply = await orFailure(call("syncRecordValuesMain", body));
      if (!(reply instanceof ServiceError)) addRecords(records, reply.recordMap);
      // What is refused is marked as missing, but a passing fault must not look like an edit.
      else if (reply.kind === "unavailable" || reply.kind === "rate_limit") throw reply;
    }
  };
  for (let level = top; level.length > 0;) {
    for (const id of level) seen.add(id);
    await load(level.map((id) => ({ table: "block", id })));
    const blocks = level.flatMap((id) => records.get(id) ?? []);
    for (const [table, id] of blocks.flatMap(mentionsIn)) mentioned.set(id, table);
    level = [...new Set(blocks.flatMap(childIdsOf))].filter((id) => !seen.has(id));
  }
  await load([...mentioned].map(([id, table]) => ({ table, id })));
}
