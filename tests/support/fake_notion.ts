/** Notion's official API on loopback: one level of blocks at a time, a hundred to a page. */

import type { NotionBlock, RichText } from "../../lib/services/notion/types.ts";
import { FakeServer, json, type Recorded } from "./fake_server.ts";

export interface PageData {
  title: string;
  blocks?: NotionBlock[];
  /** What the Markdown endpoint returns. A page without `blocks` has no other route. */
  markdown?: string;
  unknownBlocks?: string[];
  properties?: Record<string, unknown>;
  /** Makes it a database, with these properties for each row. */
  rows?: Record<string, unknown>[];
}

/** A run of rich text. */
export function text(plain_text: string, annotations: RichText["annotations"] = {}, href?: string) {
  return { type: "text", plain_text, annotations, href: href ?? null };
}

/** A block whose content is a string of plain text, runs of rich text, or given whole. */
export function block(type: string, content: string | object = {}, children?: NotionBlock[]) {
  const runs = typeof content === "string" ? [text(content)] : content;
  return { type, [type]: Array.isArray(runs) ? { rich_text: runs } : runs, children };
}

export class FakeNotion extends FakeServer {
  readonly token = "ntn_notion-test-token";
  readonly #pages = new Map<string, PageData>();
  readonly #children = new Map<string, NotionBlock[]>();
  #ids = 0;

  get env() {
    return { NOTION_API_URL: this.origin, NOTION_API_KEY: this.token };
  }

  get endpoint() {
    return { url: this.origin, token: this.token };
  }

  get writes() {
    return this.received(({ method, path }) => method !== "GET" && !path.endsWith("/query"));
  }

  /** Adds a page, and gives its dashed id and a link to it. */
  addPage(page: PageData) {
    const id = this.#nextId();
    this.#pages.set(id, page);
    if (page.blocks) this.#store(id, page.blocks);
    return { id, url: `https://www.notion.so/acme/A-page-${id.replaceAll("-", "")}` };
  }

  #nextId() {
    return `abcdef01-0000-4000-8000-${String(++this.#ids).padStart(12, "0")}`;
  }

  #store(parent: string, blocks: NotionBlock[]) {
    this.#children.set(
      parent,
      blocks.map(({ children, id = this.#nextId(), ...fields }) => {
        if (children) this.#store(id, children);
        return { object: "block", id, has_children: children !== undefined, ...fields };
      }),
    );
  }

  protected override throttled(seconds: number) {
    return failure(429, "rate_limited", { "retry-after": String(seconds) });
  }

  protected override handle({ method, path, headers, url, body }: Recorded) {
    if (headers.get("authorization") !== `Bearer ${this.token}`) {
      return failure(401, "unauthorized");
    }
    if (!headers.has("notion-version")) return failure(400, "missing_version");
    const [, version, kind, id, part] = path.split("/");
    if (version !== "v1") return failure(400, "invalid_request_url");
    const page = this.#pages.get(id);
    const children = this.#children.get(id);
    if (kind === "blocks" && children) {
      return listOf(children, Object.fromEntries(url.searchParams));
    }
    const source = this.#pages.get(id.replace(/^source-/, ""));
    if (kind === "data_sources" && method === "POST" && id.startsWith("source-") && source?.rows) {
      const rows = source.rows.map((properties, row) => ({ id: `row${row}`, properties }));
      return listOf(rows, JSON.parse(body));
    }
    if (page?.rows) {
      if (kind !== "databases") return failure(400, "validation_error");
      const data_sources = [{ id: `source-${id}`, name: page.title }];
      return json({
        object: "database",
        id,
        title: [text(page.title)],
        description: [],
        data_sources,
      });
    }
    if (kind === "pages" && page && !part) {
      const Name = { type: "title", title: [text(page.title)] };
      return json({ object: "page", id, properties: { ...page.properties, Name } });
    }
    if (part !== "markdown" || page?.markdown === undefined) {
      return failure(404, "object_not_found");
    }
    const { markdown, unknownBlocks: unknown_block_ids = [] } = page;
    const truncated = unknown_block_ids.length > 0;
    return json({ object: "page_markdown", id, markdown, truncated, unknown_block_ids });
  }
}

function listOf(items: unknown[], { start_cursor = "0", page_size = "100" }) {
  const start = Number(start_cursor);
  const end = start + Math.min(Number(page_size), 100);
  const has_more = end < items.length;
  const next_cursor = has_more ? String(end) : null;
  return json({ object: "list", results: items.slice(start, end), has_more, next_cursor });
}

function failure(status: number, code: string, headers = {}) {
  return json({ object: "error", status, code, message: code }, status, headers);
}
