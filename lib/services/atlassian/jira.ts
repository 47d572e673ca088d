/** Tickets and their comments, read from Jira Cloud. */

import type { Transport } from "../../http/client.ts";
import { isServiceError, orFailure, ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { Endpoint } from "../endpoints.ts";
import { linkBase, openSite, type Site } from "./_api.ts";
import { type AdfNode, adfToMarkdown } from "./adf.ts";

const API = "/rest/api/3";
const TEXT_FIELDS = "updated,summary,description,status,resolution,comment";

/** A ticket without its text. */
export interface TicketStamp {
  key: string;
  link: string;
  /** When it, or a comment on it, last changed. */
  updated?: string;
}

/** A ticket. Its description and comments are Markdown. */
export interface Ticket extends TicketStamp {
  summary: string;
  description: string;
  status?: string;
  resolution?: string;
  /** Oldest first. */
  comments: string[];
}

interface Comments {
  comments?: { body?: AdfNode | string }[];
  total?: number;
}

interface IssueRecord {
  key?: string;
  fields?: {
    updated?: string;
    summary?: string;
    description?: AdfNode | string | null;
    status?: { name?: string };
    resolution?: { name?: string } | null;
    comment?: Comments;
  };
}

/** Lists are paged to their end. Every failure is a `ServiceError`. */
export class JiraClient {
  readonly #site: Site;
  #linkBase?: string;

  constructor(options: Endpoint & Transport) {
    this.#site = openSite("jira", options);
  }

  /** Which tickets match a query. Without their text, a page holds many more. */
  async stamps(jql: string): Promise<TicketStamp[]> {
    const records = await this.#search({ jql, fields: "updated", maxResults: "1000" });
    return records.map((record) => this.#stampOf(record));
  }

  /** The tickets that match a query. */
  async tickets(jql: string): Promise<Ticket[]> {
    const records = await this.#search({ jql, fields: TEXT_FIELDS, maxResults: "100" });
    return await Promise.all(records.map(async (record) => {
      const stamp = this.#stampOf(record);
      const { summary = "", description, status, resolution, comment } = record.fields ?? {};
      const isWhole = comment?.comments && comment.comments.length >= (comment.total ?? Infinity);
      const comments = isWhole ? comment.comments! : await this.#comments(stamp.key);
      return {
        ...stamp,
        summary,
        description: adfToMarkdown(description),
        status: status?.name,
        resolution: resolution?.name,
        comments: comments.map(({ body }) => adfToMarkdown(body)),
      };
    }));
  }

  async #search(query: Record<string, string>): Promise<IssueRecord[]> {
    type Page = { issues?: IssueRecord[]; nextPageToken?: string | null; isLast?: boolean };
    this.#linkBase ??= linkBase(this.#site, await this.#siteBehindGateway());
    const records = await allByCursor("Jira", async (nextPageToken) => {
      const { body } = await this.#site.get<Page>(`${API}/search/jql`, { ...query, nextPageToken });
      if (!Array.isArray(body.issues)) throw unexpected("a list of tickets");
      return {
        items: body.issues,
        next: !body.isLast && body.issues.length > 0 && body.nextPageToken,
      };
    });
    // An anonymous search succeeds and finds nothing, which must not pass for deleted tickets.
    // The gateway serves no anonymous caller, and a scoped token may not be allowed to ask.
    if (records.length === 0 && !this.#site.isGateway) {
      const self = await orFailure(this.#site.get(`${API}/myself`));
      if (isServiceError(self) && self.kind !== "not_found") throw self;
    }
    return records;
  }

  /** A passing failure is thrown, since links that came and went would look like new tickets. */
  async #siteBehindGateway(): Promise<string | undefined> {
    if (!this.#site.isGateway) return undefined;
    try {
      return (await this.#site.get<{ baseUrl?: string }>(`${API}/serverInfo`)).body.baseUrl;
    } catch (error) {
      if (isServiceError(error, "auth", "not_found")) return undefined;
      throw error;
    }
  }

  #comments(key: string): Promise<NonNullable<Comments["comments"]>> {
    const path = `${API}/issue/${encodeURIComponent(key)}/comment`;
    return allByCursor("Jira", async (startAt = "0") => {
      const query = { startAt, maxResults: "100", orderBy: "created" };
      const { comments, total = 0 } = (await this.#site.get<Comments>(path, query)).body;
      if (!Array.isArray(comments)) throw unexpected("a list of comments");
      const end = Number(startAt) + comments.length;
      return { items: comments, next: comments.length > 0 && end < total && String(end) };
    });
  }

  #stampOf({ key, fields }: IssueRecord): TicketStamp {
    if (!key) throw unexpected("a ticket's key");
    const link = `${this.#linkBase}/browse/${encodeURIComponent(key)}`;
    return { key, link, updated: fields?.updated };
  }
}

/** `text` as a JQL string, which it cannot break out of. */
export function jqlString(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/\s/g, " ")}"`;
}

function unexpected(what: string): ServiceError {
  return new ServiceError("unavailable", `Jira answered without ${what}`);
}
