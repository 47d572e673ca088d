/** The API behind published Notion pages on loopback: top-level blocks in chunks, the rest on request. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

/** A block as it is on the wire, but with its children in place of their ids. */
export interface PublishedBlock {
  type: string;
  id?: string;
  properties?: Record<string, unknown>;
  format?: Record<string, unknown>;
  content?: string[];
  children?: PublishedBlock[];
  collection_id?: string;
  space_id?: string;
}

const SPACE = "space-1";

/** A block whose text is a plain string or a list of runs. */
export function published(
  type: string,
  title: string | unknown[],
  rest: Partial<PublishedBlock> = {},
) {
  const runs = typeof title === "string" ? [[title]] : title;
  return { type, ...rest, properties: { title: runs, ...rest.properties } };
}

export class FakeNotionPublished extends FakeServer {
  /** Whether records lie at `value.value`, as they have since February 2026. */
  nestsTwice = true;
  chunkSize = 100;
  /** Names by user id. */
  readonly users = new Map<string, string>();
  readonly #databases = new Map<string, { name: string[][]; schema: object; rows: string[] }>();
  readonly #blocks = new Map<string, PublishedBlock>();

  get env() {
    return { NOTION_PUBLIC_API_URL: `${this.origin}/api/v3` };
  }

  /** Adds a page, and gives its dashed id and a link to it. */
  addPage(title: string, children: PublishedBlock[]) {
    const id = this.#store(published("page", title, { children }));
    return { id, url: `https://acme.notion.site/A-page-${id.replaceAll("-", "")}` };
  }

  /** Adds a database, and gives a block that shows it. */
  addDatabase(name: string, schema: object, rows: PublishedBlock[]): PublishedBlock {
    const id = `collection-${this.#databases.size}`;
    this.#databases.set(id, { name: [[name]], schema, rows: rows.map((row) => this.#store(row)) });
    return { type: "collection_view", collection_id: id, space_id: SPACE };
  }

  #store({ children, ...block }: PublishedBlock): string {
    const content = children?.map((child) => this.#store(child)) ?? block.content;
    const id = block.id ?? `fedcba98-0000-4000-8000-${String(this.#blocks.size).padStart(12, "0")}`;
    this.#blocks.set(id, { ...block, id, content });
    return id;
  }

  protected override throttled() {
    return json({}, 429);
  }

  protected override handle({ path, headers, body }: Recorded) {
    if (!headers.has("user-agent")) return new Response("<html>Forbidden</html>", { status: 403 });
    const { pageId, cursor, requests, collection, loader } = JSON.parse(body);
    const rows = path === "/api/v3/queryCollection" && this.#databases.get(collection.id)?.rows;
    if (rows) {
      if (headers.get("x-notion-space-id") !== SPACE) return json({}, 400);
      const blockIds = rows.slice(0, loader.reducers.collection_group_results.limit);
      const collection_group_results = { blockIds, hasMore: blockIds.length < rows.length };
      return json({ result: { reducerResults: { collection_group_results } } });
    }
    if (path === "/api/v3/syncRecordValuesMain") {
      return json({ recordMap: this.#records(requests) });
    }
    if (path !== "/api/v3/loadPageChunk") return json({}, 404);
    const content = this.#blocks.get(pageId)?.content ?? [];
    const start = cursor.stack[0]?.[0].index ?? 0;
    const end = start + this.chunkSize;
    const ids = [pageId, ...content.slice(start, end)];
    return json({
      recordMap: this.#records(ids.map((id) => ({ table: "block", id }))),
      cursor: { stack: end < content.length ? [[{ table: "block", id: pageId, index: end }]] : [] },
    });
  }

  #records(requests: { table: string; id: string }[]) {
    const recordMap: Record<string, Record<string, unknown>> = {};
    for (const { table, id } of requests) {
      const name = this.users.get(id);
      const tables = { block: this.#blocks.get(id), collection: this.#databases.get(id) };
      const value = tables[table] ?? (name && { id, name });
      const record = { role: value ? "reader" : "none", value };
      recordMap[table] = {
        ...recordMap[table],
        [id]: this.nestsTwice ? { value: record } : record,
      };
    }
    return recordMap;
  }
}
