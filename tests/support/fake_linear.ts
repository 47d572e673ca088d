/** Linear's GraphQL API on loopback: newest first, a cursor per list, a rate limit that says 400. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

type Node = Record<string, unknown>;

/** Lists are given oldest first. */
export interface IssueData {
  title: string;
  description?: string;
  labels?: Node[];
  attachments?: Node[];
  comments?: Node[];
  history?: Node[];
}

export class FakeLinear extends FakeServer {
  readonly token = "lin_api_linear-test-token";
  readonly issues = new Map<string, IssueData>();
  /** Fields that this server's schema lacks. */
  unknownFields: string[] = [];

  get env() {
    return { LINEAR_API_URL: `${this.origin}/graphql`, LINEAR_API_KEY: this.token };
  }

  get endpoint() {
    return { url: `${this.origin}/graphql`, token: this.token };
  }

  get writes() {
    return this.received(({ body }) => !JSON.parse(body).query.startsWith("query"));
  }

  /** The keys of the issues that were asked for. */
  get asked() {
    return [...new Set(this.requests.map(({ body }) => JSON.parse(body).variables.id))].sort();
  }

  protected override throttled(seconds: number) {
    const errors = [{ message: "Limit", extensions: { type: "ratelimited", code: "RATELIMITED" } }];
    return json({ errors }, 400, { "retry-after": String(seconds) });
  }

  protected override handle({ headers, body }: Recorded) {
    if (headers.get("authorization") !== this.token) {
      return json({ errors: [{ extensions: { type: "authentication error" } }] }, 401);
    }
    const { query, variables } = JSON.parse(body);
    const unknown = this.unknownFields.filter((field) => query.includes(field));
    if (unknown.length > 0) {
      return json({ errors: unknown.map((f) => ({ message: `Cannot query field "${f}"` })) }, 400);
    }
    const data = this.issues.get(variables.id);
    if (!data) {
      const errors = [{ message: "Entity not found: Issue", extensions: { code: "INPUT_ERROR" } }];
      return json({ data: null, errors });
    }
    const { title, description = null } = data;
    const issue: Node = { identifier: variables.id, title, description };
    for (const [, list, size, cursor] of query.matchAll(/(\w+)\(first: (\d+), after: \$(\w+)\)/g)) {
      const nodes = (data[list as "labels"] ?? []).toReversed();
      const start = Number(variables[cursor] ?? 0);
      const end = start + Number(size);
      const pageInfo = { hasNextPage: end < nodes.length, endCursor: String(end) };
      issue[list] = { nodes: nodes.slice(start, end), pageInfo };
    }
    return json({ data: { issue } });
  }
}
