/** The pages of a space, read from Confluence Cloud. */

import type { Transport } from "../../http/client.ts";
import { ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { Endpoint } from "../endpoints.ts";
import { linkBase, openSite, type Site } from "./_api.ts";
import { adfToMarkdown } from "./adf.ts";

const API = "/wiki/api/v2";
const WITH_BODY = { "body-format": "atlas_doc_format" };

/** A published page. */
export interface Page {
  id: string;
  /** Without the title, so that it outlasts a renaming. */
  link: string;
  title: string;
  /** Counts up with every edit. */
  version?: number;
  /** Its text, if that was asked for. */
  markdown?: string;
}

interface PageRecord {
  id?: string;
  title?: string;
  version?: { number?: number };
  body?: { atlas_doc_format?: { value?: string } };
}

/** Lists are paged to their end. Every failure is a `ServiceError`. */
export class ConfluenceClient {
  readonly #site: Site;
  /** The site's own address, as its lists give it. */
  #named?: string;

  constructor(options: Endpoint & Transport) {
    this.#site = openSite("confluence", options);
  }

  /** The current pages of a space: no drafts, and nothing archived or trashed. */
  async pages(spaceKey: string, { withText }: { withText: boolean }): Promise<Page[]> {
    const spaces = await this.#list<{ id?: string; key?: string }>("/spaces", { keys: spaceKey });
    const space = spaces.find(({ key }) => key?.toLowerCase() === spaceKey.toLowerCase()) ??
      (spaces.length === 1 ? spaces[0] : undefined);
    if (!space?.id) {
      throw new ServiceError("not_found", `Confluence shows this token no space "${spaceKey}"`);
    }
    const query = { "space-id": space.id, status: "current", limit: withText ? "50" : "250" };
    const records = await this.#list<PageRecord>("/pages", { ...query, ...withText && WITH_BODY });
    const site = linkBase(this.#site, this.#named);
    const base = `${site}/wiki/spaces/${encodeURIComponent(spaceKey)}/pages`;
    return records.map((record) => {
      const { id, title = "", version } = record;
      if (!id) throw unexpected("a page's id");
      const link = `${base}/${encodeURIComponent(id)}`;
      const markdown = withText ? markdownOf(record) : undefined;
      return { id, link, title, version: version?.number, markdown };
    });
  }

  /** The text of one page, as Markdown. */
  async text(id: string): Promise<string> {
    const path = `${API}/pages/${encodeURIComponent(id)}`;
    return markdownOf((await this.#site.get<PageRecord>(path, WITH_BODY)).body);
  }

  /** Only the cursor is taken from the link to the next page, so no reply can redirect the list. */
  #list<Item>(path: string, query: Record<string, string>): Promise<Item[]> {
    type Reply = { results?: Item[]; _links?: { next?: string; base?: string } };
    return allByCursor("Confluence", async (cursor) => {
      const { body, headers } = await this.#site.get<Reply>(API + path, { ...query, cursor });
      if (!Array.isArray(body.results)) throw unexpected("a list");
      this.#named ??= body._links?.base;
      const link = body._links?.next ??
        /<([^<>]*)>; *rel="?next/.exec(headers.get("link") ?? "")?.[1];
      const next = link && URL.parse(link, this.#site.address)?.searchParams.get("cursor");
      if (link && !next) throw unexpected("a cursor in the link to the next page");
      return { items: body.results, next };
    });
  }
}

function markdownOf({ id, body }: PageRecord): string {
  const json = body?.atlas_doc_format?.value;
  if (json === undefined) throw unexpected(`the text of page ${id}`);
  try {
    return adfToMarkdown(JSON.parse(json || "{}"));
  } catch {
    throw unexpected(`a valid document for page ${id}`);
  }
}

function unexpected(what: string): ServiceError {
  return new ServiceError("unavailable", `Confluence answered without ${what}`);
}
