/** The query for an issue, and the shape of its reply. */

/** Fields that an issue is still useful without, for servers and keys that refuse them. */
export const OPTIONAL_FIELDS = ["history", "attachments", "botActor", "externalUser", "parentId"];

/** The query's lists, each with the variable that holds its cursor. */
export const CURSORS = { labels: "l", attachments: "a", comments: "c", history: "h" } as const;

export type ListName = keyof typeof CURSORS;

export type Actor = { name?: string | null; displayName?: string | null } | null;

export interface Nodes {
  labels: { name?: string };
  attachments: { url?: string; title?: string };
  comments: {
    id?: string;
    body?: string;
    createdAt?: string;
    parentId?: string | null;
    user?: Actor;
    externalUser?: Actor;
    botActor?: Actor;
  };
  history: {
    createdAt?: string;
    fromState?: Actor;
    toState?: Actor;
    actor?: Actor;
    botActor?: Actor;
  };
}

export type IssueRecord =
  & { identifier?: string; title?: string; description?: string | null; url?: string }
  & {
    [List in ListName]?: {
      nodes?: Nodes[List][];
      pageInfo?: { hasNextPage?: boolean; endCursor?: string | null };
    } | null;
  };

/** The query for an issue with `lists`, leaving out the fields in `without`. */
export function issueQuery(lists: readonly ListName[], without: ReadonlySet<string>): string {
  const fields = (...all: string[]): string =>
    all.filter((field) => !without.has(field.split(" ")[0])).join(" ");
  const nodes: Record<ListName, string> = {
    labels: "name",
    attachments: "url title",
    comments: fields(
      "id body createdAt user { name displayName }",
      "parentId",
      "externalUser { name }",
      "botActor { name }",
    ),
    history: fields(
      "createdAt fromState { name } toState { name } actor { name }",
      "botActor { name }",
    ),
  };
  const asked = lists.filter((list) => !without.has(list));
  const variables = asked.map((list) => `, $${CURSORS[list]}: String`).join("");
  const selections = asked.map((list) =>
    `${list}(first: 100, after: $${CURSORS[list]}) ` +
    `{ pageInfo { hasNextPage endCursor } nodes { ${nodes[list]} } }`
  );
  return `query($id: String!${variables}) { issue(id: $id) { identifier title description url
    ${selections.join("\n    ")} } }`;
}
