/** Issues, read from Linear's GraphQL API. Its SDK would take 190 ms to load for this one query. */

import { createHttp, type Http, readJson, type Transport } from "../../http/client.ts";
import { ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import { addressOf, type Endpoint } from "../endpoints.ts";
import { failureOf, type LinearError, retryRule } from "./_failures.ts";
import {
  type Actor,
  CURSORS,
  issueQuery,
  type IssueRecord,
  type ListName,
  type Nodes,
  OPTIONAL_FIELDS,
} from "./_query.ts";

/** An issue. Its comments and status changes are oldest first. */
export interface LinearIssue {
  /** Its key today, which differs from the one asked for if it has moved. */
  identifier: string;
  title: string;
  description: string | null;
  url: string | null;
  labels: string[];
  attachments: { url: string; title: string }[];
  comments: {
    id: string | null;
    author: string | null;
    /** Whether it came from outside the workspace, by e-mail or a shared channel. */
    isExternal: boolean;
    body: string;
    createdAt: string;
    parentId: string | null;
  }[];
  /** `undefined` if the server would not give the history. */
  statusChanges?: { from: string | null; to: string; changedAt: string; actor: string | null }[];
}

type Reply = { data?: { issue?: IssueRecord | null } | null; errors?: LinearError[] };

/** Lists are paged to their end. Every failure is a `ServiceError`. */
export class LinearClient {
  readonly #url: string;
  readonly #token?: string;
  readonly #http: Http;

  constructor(options: Endpoint & Transport) {
    const { token } = options;
    this.#url = addressOf("linear", options);
    this.#token = token;
    // A personal key is sent bare; only an OAuth token takes a scheme.
    const auth = {
      token,
      origin: this.#url,
      scheme: token?.startsWith("lin_oauth_") ? "Bearer" : "",
    };
    this.#http = createHttp({ ...options, service: "Linear", auth, retryRule });
  }

  /** The issue with a key such as `ENG-123`. */
  async issue(id: string): Promise<LinearIssue> {
    const without = new Set<string>();
    const first = await this.#ask(
      { id },
      ["labels", "attachments", "comments", "history"],
      without,
    );
    const all = <List extends ListName>(list: List): Promise<Nodes[List][]> =>
      allByCursor("Linear", async (cursor) => {
        const issue = cursor
          ? await this.#ask({ id, [CURSORS[list]]: cursor }, [list], without)
          : first;
        const { nodes, pageInfo } = issue[list] ?? {};
        const items = (nodes ?? []) as Nodes[List][];
        return { items, next: pageInfo?.hasNextPage && pageInfo.endCursor };
      });
    const [labels, attachments, comments, history] = await Promise.all([
      all("labels"),
      all("attachments"),
      all("comments"),
      all("history"),
    ]);
    return {
      identifier: first.identifier ?? id,
      title: first.title ?? "",
      description: first.description ?? null,
      url: first.url ?? null,
      labels: labels.flatMap(({ name }) => name ?? []),
      attachments: attachments.map(({ url = "", title = "" }) => ({ url, title })),
      comments: oldestFirst(comments).map(toComment),
      statusChanges: first.history ? oldestFirst(history).flatMap(toStatusChange) : undefined,
    };
  }

  /** An optional field that the server complains of joins `without`, and the query is put again. */
  async #ask(
    variables: { id: string; [cursor: string]: string },
    lists: ListName[],
    without: Set<string>,
  ): Promise<IssueRecord> {
    const token = this.#token;
    if (!token) throw new ServiceError("auth", "Cannot read Linear: LINEAR_API_KEY is not set");
    const response = await this.#http(this.#url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query: issueQuery(lists, without), variables }),
    });
    const { data, errors } = await readJson<Reply>(response, "Linear");
    if (data?.issue && !errors?.length) return data.issue;
    const complaints = JSON.stringify(errors ?? []);
    const refused = OPTIONAL_FIELDS.filter((name) =>
      !without.has(name) && complaints.includes(name)
    );
    if (refused.length === 0) {
      throw failureOf(errors?.[0], { id: variables.id, status: response.status, token });
    }
    for (const field of refused) without.add(field);
    return await this.#ask(variables, lists, without);
  }
}

function toComment(comment: Nodes["comments"]): LinearIssue["comments"][number] {
  return {
    id: comment.id ?? null,
    author: nameOf(comment.user, comment.externalUser, comment.botActor),
    isExternal: !comment.user && Boolean(comment.externalUser),
    body: comment.body ?? "",
    createdAt: comment.createdAt ?? "",
    parentId: comment.parentId ?? null,
  };
}

/** The history holds every kind of edit; only those with a new state are status changes. */
function toStatusChange(edit: Nodes["history"]): NonNullable<LinearIssue["statusChanges"]> {
  const to = nameOf(edit.toState);
  if (to === null) return [];
  const actor = nameOf(edit.actor, edit.botActor);
  return [{ from: nameOf(edit.fromState), to, changedAt: edit.createdAt ?? "", actor }];
}

function nameOf(...actors: (Actor | undefined)[]): string | null {
  return actors.map((actor) => actor?.name || actor?.displayName).find(Boolean) ?? null;
}

function oldestFirst<T extends { createdAt?: string }>(nodes: T[]): T[] {
  return nodes.toSorted((a, b) => Date.parse(a.createdAt ?? "") - Date.parse(b.createdAt ?? ""));
}
