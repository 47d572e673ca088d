/** Calls to the API behind published pages, for the reading of one page. */

import { createHttp, type Http, readJson } from "../../../lib/http/client.ts";
import { isServiceError, kindOfStatus, ServiceError } from "../../../lib/http/errors.ts";
import { addressOf } from "../../../lib/services/endpoints.ts";
import type { Context } from "../handlers/handler.ts";
import { addRecords, mentionsIn, type RecordMap, type Records } from "./records.ts";

const MAX_REQUESTS = 500;
/** The most records that one call gives. */
export const BATCH = 100;
export const NOT_PUBLISHED = "The Notion page is not published, or Notion refuses this network. " +
  "Publish it with Share > Publish, or share it with an integration and set NOTION_API_KEY";

type Call = Record<string, unknown> & { collection?: { id: string; spaceId?: string } };

/** Notion's site, and the records that it has sent so far. */
export class NotionSite {
  readonly records: Records = new Map();
  readonly #address: string;
  readonly #http: Http;
  #requests = 0;

  constructor({ services, transport }: Context) {
    this.#address = addressOf("notionPublic", services.notionPublic);
    this.#http = createHttp({ ...transport, service: "Notion" });
  }

  /** Calls a method and keeps the records in its reply. */
  async call<T extends object>(method: string, body: Call): Promise<T> {
    if (++this.#requests > MAX_REQUESTS) {
      throw new ServiceError("unavailable", `The page needs more than ${MAX_REQUESTS} requests`);
    }
    // Since October 2025 a database is found only in the workspace that this header names.
    const space = body.collection?.spaceId;
    const response = await this.#http(`${this.#address}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...space && { "x-notion-space-id": space } },
      body: JSON.stringify(body),
    });
    if (!response.ok) {
      const kind = kindOfStatus(response.status);
      const isClosed = kind === "auth" || kind === "not_found";
      throw new ServiceError(kind, isClosed ? NOT_PUBLISHED : `Notion answered ${response.status}`);
    }
    const reply = await readJson<T & { recordMap?: RecordMap }>(response, "Notion");
    addRecords(this.records, reply.recordMap);
    return reply;
  }

  /**
   * Gives nothing if the call is refused. A passing fault is thrown, or it would look like an edit.
   */
  async callUnlessRefused<T extends object>(method: string, body: Call): Promise<T | undefined> {
    try {
      return await this.call<T>(method, body);
    } catch (error) {
      if (isServiceError(error, "auth", "not_found", "invalid")) return undefined;
      throw error;
    }
  }

  /** Asks for those of the records that have not come yet. */
  async load(table: string, ids: readonly string[]): Promise<void> {
    const requests = [...new Set(ids)].filter((id) => !this.records.has(id))
      .map((id) => ({ table, id, version: -1 }));
    for (let start = 0; start < requests.length; start += BATCH) {
      const body = { requests: requests.slice(start, start + BATCH) };
      await this.callUnlessRefused("syncRecordValuesMain", body);
    }
  }

  /** Asks for the pages and people that these blocks name. */
  async loadMentions(blockIds: readonly string[]): Promise<void> {
    const mentions = blockIds.flatMap((id) => mentionsIn(this.records.get(id) ?? {}));
    for (const [table, named] of Map.groupBy(mentions, ([table]) => table)) {
      await this.load(table, named.map(([, id]) => id));
    }
  }
}
