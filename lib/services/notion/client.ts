/** Pages, read from Notion's official API as plain Markdown. */

import type { Transport } from "../../http/client.ts";
import { isServiceError, orFailure, ServiceError } from "../../http/errors.ts";
import { counted } from "../../terminal/text.ts";
import type { Endpoint } from "../endpoints.ts";
import { type NotionCall, notionCaller } from "./_api.ts";
import { readBlockTree } from "./_block_tree.ts";
import { readDatabase } from "./_database.ts";
import { dialectToMarkdown } from "./_dialect.ts";
import { columnsOf, type Properties, titleOf } from "./_properties.ts";
import { requirePageId } from "./links.ts";
import { blocksToMarkdown } from "./markdown.ts";
import type { NotionPage } from "./types.ts";

type Body = Pick<NotionPage, "markdown" | "warnings">;

/** Reads what is shared with an integration. Every failure is a `ServiceError`. */
export class NotionClient {
  readonly #call: NotionCall;

  constructor(options: Endpoint & Transport) {
    this.#call = notionCaller(options);
  }

  /** The page that a link or an id names. A database is a table of its rows. */
  async page(linkOrId: string): Promise<NotionPage> {
    const id = requirePageId(linkOrId);
    const [page, blocks] = await Promise.all([
      orFailure(this.#call((notion) => notion.pages.retrieve({ page_id: id }))),
      orFailure(this.#fromBlocks(id)),
    ]);
    if (page instanceof ServiceError) return await this.#otherwise(page, () => this.#database(id));
    const body = blocks instanceof ServiceError
      ? await this.#otherwise(blocks, () => this.#fromMarkdown(id))
      : blocks;
    const properties = (page as { properties?: Properties } | null)?.properties ?? {};
    return { id, title: titleOf(properties), properties: columnsOf(properties), ...body };
  }

  /** Blocks come first because they lose nothing, while the Markdown endpoint drops bookmarks. */
  async #fromBlocks(id: string): Promise<Body> {
    const { blocks, unread, warnings } = await readBlockTree(this.#call, id);
    return {
      markdown: blocksToMarkdown(blocks),
      warnings: [...unreadWarning(unread), ...warnings],
    };
  }

  async #fromMarkdown(id: string): Promise<Body> {
    const reply = await this.#call((notion) => notion.pages.retrieveMarkdown({ page_id: id }));
    if (typeof reply?.markdown !== "string") {
      throw new ServiceError("invalid", "Notion answered without Markdown");
    }
    const parts = [reply.markdown];
    const unread: string[] = [];
    // What a long page leaves out is named, and can be asked for in the same way.
    for (const page_id of reply.truncated ? reply.unknown_block_ids.slice(0, 100) : []) {
      const part = await orFailure(
        this.#call((notion) => notion.pages.retrieveMarkdown({ page_id })),
      );
      if (part instanceof ServiceError || part.truncated) unread.push(page_id);
      if (!(part instanceof ServiceError)) parts.push(part.markdown);
    }
    if (reply.truncated && reply.unknown_block_ids.length === 0) unread.push(id);
    unread.push(...(reply.unknown_block_ids ?? []).slice(reply.truncated ? 100 : 0));
    return { markdown: parts.map(dialectToMarkdown).join("\n\n"), warnings: unreadWarning(unread) };
  }

  async #database(id: string): Promise<NotionPage> {
    const { title, blocks, warnings } = await readDatabase(this.#call, id);
    return { id, title, markdown: blocksToMarkdown(blocks), properties: {}, warnings };
  }

  /** Tries a second route where the first does not exist. If both fail, the first says why. */
  async #otherwise<T>(failure: ServiceError, route: () => Promise<T>): Promise<T> {
    if (!isServiceError(failure, "not_found", "invalid")) throw failure;
    const result = await orFailure(route());
    if (!(result instanceof ServiceError)) return result;
    throw result.kind === "not_found" || result.kind === "invalid" ? failure : result;
  }
}

function unreadWarning(ids: string[]): string[] {
  if (ids.length === 0) return [];
  const blocks = `${counted(ids.length, "block")} (${ids.slice(0, 5).join(", ")})`;
  return [`Could not read ${blocks}: not shared with the integration, or past a limit`];
}
