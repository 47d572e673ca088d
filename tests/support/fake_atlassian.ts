/** Jira Cloud and Confluence Cloud on loopback, with short pages and today's endpoints only. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

/** A document of one paragraph for each string; anything else is taken as a node. */
export function adf(...blocks: (string | object)[]) {
  const content = blocks.map((block) =>
    typeof block === "string"
      ? { type: "paragraph", content: [{ type: "text", text: block }] }
      : block
  );
  return { type: "doc", version: 1, content };
}

class FakeAtlassian extends FakeServer {
  readonly token = "bot@example.com:atlassian-test-token";
  /** The most items on a page, whatever the caller asks for. */
  pageSize = 2;

  get endpoint() {
    return { url: this.origin, token: this.token };
  }

  /** The address at which a scoped token works. */
  get gateway() {
    return `${this.origin}/ex/${this instanceof FakeJira ? "jira" : "confluence"}/cloud-id`;
  }

  protected pathOf({ path }: Recorded) {
    return path.replace(/^\/ex\/\w+\/cloud-id/, "");
  }

  protected isAuthorised({ headers }: Recorded) {
    return headers.get("authorization") === `Basic ${btoa(this.token)}`;
  }

  protected page<T>(all: T[], cursor: string | null) {
    const end = Number(cursor) + this.pageSize;
    return { items: all.slice(Number(cursor), end), next: end < all.length ? `${end}` : undefined };
  }
}

export interface FakeTicket {
  summary: string;
  description?: object;
  status?: string;
  resolution?: string;
  labels?: string[];
  comments?: string[];
}

export class FakeJira extends FakeAtlassian {
  readonly tickets = new Map<string, FakeTicket & { updated: string }>();
  #edits = 0;

  get env() {
    return { JIRA_BASE_URL: `${this.origin}/`, JIRA_API_KEY: this.token };
  }

  /** Creates or edits a ticket, and gives its link. */
  put(key: string, fields: Partial<FakeTicket>) {
    const updated = new Date(Date.UTC(2026, 0, 1, 0, 0, ++this.#edits)).toISOString();
    this.tickets.set(key, { summary: "", ...this.tickets.get(key), ...fields, updated });
    return `${this.origin}/browse/${key}`;
  }

  protected override handle(request: Recorded) {
    const [path, query] = [this.pathOf(request), request.url.searchParams];
    const refuse = (status: number, text: string) => json({ errorMessages: [text] }, status);
    if (/^\/rest\/api\/[23]\/search$/.test(path)) return refuse(410, "The API has been removed");
    if (path === "/rest/api/3/search/jql") {
      if (!/ (=|in|is) /.test(query.get("jql") ?? "")) return refuse(400, "Unbounded JQL");
      // A stranger may search, and finds nothing.
      return json(this.isAuthorised(request) ? this.#search(query) : { issues: [], isLast: true });
    }
    if (!this.isAuthorised(request)) return refuse(401, "Client must be authenticated");
    if (path === "/rest/api/3/serverInfo") return json({ baseUrl: this.origin });
    if (path === "/rest/api/3/myself") return json({ accountId: "1" });
    const ticket = this.tickets.get(/^\/rest\/api\/3\/issue\/(.+)\/comment$/.exec(path)?.[1] ?? "");
    return ticket ? json(this.#comments(ticket, query.get("startAt"))) : refuse(404, "Not found");
  }

  #search(query: URLSearchParams) {
    const clauses = query.get("jql")!.replace(/ ORDER BY .*/, "").split(" AND ");
    const found = [...this.tickets].filter(([key, { status = "Open", labels = [] }]) =>
      clauses.every((clause) => {
        const [, field, list] = /^(\w+) (?:=|in) \(?(.*?)\)?$/.exec(clause) ?? [];
        const values =
          { project: [key.split("-")[0]], key: [key], status: [status], labels }[field];
        return !field || values!.some((value) => JSON.parse(`[${list}]`).includes(value));
      })
    );
    const { items, next } = this.page(found, query.get("nextPageToken"));
    const wanted = query.get("fields")?.split(",");
    const issues = items.map(([key, ticket]) => {
      const { summary, updated, description = null, status = "Open", resolution } = ticket;
      const fields = Object.entries({
        ...{ summary, updated, description, status: { name: status } },
        resolution: resolution ? { name: resolution } : null,
        comment: this.#comments(ticket, null),
      }).filter(([name]) => wanted?.includes(name));
      return wanted ? { id: key, key, fields: Object.fromEntries(fields) } : { id: key };
    });
    return { issues, nextPageToken: next, isLast: !next };
  }

  #comments({ comments = [] }: FakeTicket, startAt: string | null) {
    const { items } = this.page(comments, startAt);
    return { comments: items.map((text) => ({ body: adf(text) })), total: comments.length };
  }
}

export class FakeConfluence extends FakeAtlassian {
  readonly spaceKey = "ENG";
  readonly pages = new Map<string, { title: string; document: object; version: number }>();

  get env() {
    return { CONFLUENCE_BASE_URL: `${this.origin}/wiki`, CONFLUENCE_API_KEY: this.token };
  }

  /** Creates or edits a page, and gives its link. */
  put(id: string, title: string, document: object) {
    this.pages.set(id, { title, document, version: (this.pages.get(id)?.version ?? 0) + 1 });
    return `${this.origin}/wiki/spaces/${this.spaceKey}/pages/${id}`;
  }

  protected override handle(request: Recorded) {
    const [path, query] = [this.pathOf(request), request.url.searchParams];
    if (!this.isAuthorised(request)) return json({ message: "Unauthorized" }, 401);
    if (path === "/wiki/api/v2/spaces") {
      const results = query.get("keys") === this.spaceKey ? [{ id: "7", key: this.spaceKey }] : [];
      return json({ results, _links: { base: `${this.origin}/wiki` } });
    }
    if (path === "/wiki/api/v2/pages" && query.get("space-id") === "7") {
      const { items, next } = this.page([...this.pages.keys()], query.get("cursor"));
      const link = next && `${path}?space-id=7&cursor=${next}`;
      const results = items.map((id) => this.#record(id, query));
      return json(
        { results, _links: { next: link } },
        200,
        link ? { link: `<${link}>; rel="next"` } : {},
      );
    }
    const id = path.replace("/wiki/api/v2/pages/", "");
    if (this.pages.has(id)) return json(this.#record(id, query));
    return json({ errors: [{ status: 404, title: "Not Found" }] }, 404);
  }

  #record(id: string, query: URLSearchParams) {
    const { title, document, version } = this.pages.get(id)!;
    const body = query.get("body-format") === "atlas_doc_format"
      ? { atlas_doc_format: { value: JSON.stringify(document) } }
      : {};
    return { id, title, status: "current", version: { number: version }, body };
  }
}
