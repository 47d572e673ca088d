/** What only GraphQL knows of a pull request: its resolved threads, and the issues that it closes. */

import { ServiceError } from "../../http/errors.ts";
import { allByCursor } from "../cursor.ts";
import type { GitHubApi } from "./api.ts";
import { parseRepoName } from "./links.ts";
import type { ItemName, ThreadState } from "./types.ts";

const THREADS = `query($o: String!, $r: String!, $n: Int!, $after: String) {
  repository(owner: $o, name: $r) { pullRequest(number: $n) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved resolvedBy { login } comments(first: 1) { nodes { fullDatabaseId } } }
    }
  } }
}`;

interface Thread {
  isResolved?: boolean;
  resolvedBy?: { login?: string } | null;
  comments?: { nodes?: ({ fullDatabaseId?: string | number } | null)[] };
}

interface Threads {
  pageInfo?: { hasNextPage?: boolean; endCursor?: string | null };
  nodes?: (Thread | null)[];
}

const CLOSING_ISSUES = `query($o: String!, $r: String!, $n: Int!) {
  repository(owner: $o, name: $r) { pullRequest(number: $n) {
    closingIssuesReferences(first: 100) { nodes { number repository { nameWithOwner } } }
  } }
}`;

type Issue = { number?: number; repository?: { nameWithOwner?: string } } | null;
type Pull = { reviewThreads?: Threads; closingIssuesReferences?: { nodes?: Issue[] } | null };
type Data = { repository?: { pullRequest?: Pull | null } | null };

export async function readThreadStates(
  api: GitHubApi,
  { owner, repo, number }: ItemName,
): Promise<Map<number, ThreadState>> {
  const threads = await allByCursor("GitHub", async (after) => {
    const data = await api.query<Data>(THREADS, { o: owner, r: repo, n: number, after });
    const page = data.repository?.pullRequest?.reviewThreads;
    if (!page) throw new ServiceError("unavailable", "GitHub's GraphQL API gave no threads");
    return { items: page.nodes ?? [], next: page.pageInfo?.hasNextPage && page.pageInfo.endCursor };
  });
  return new Map(threads.map((thread) => [
    Number(thread?.comments?.nodes?.[0]?.fullDatabaseId),
    { resolved: thread?.isResolved === true, resolvedBy: thread?.resolvedBy?.login ?? null },
  ]));
}

export async function readClosingIssues(
  api: GitHubApi,
  { owner, repo, number }: ItemName,
): Promise<ItemName[]> {
  const data = await api.query<Data>(CLOSING_ISSUES, { o: owner, r: repo, n: number });
  const issues = data.repository?.pullRequest?.closingIssuesReferences?.nodes ?? [];
  return issues.flatMap((issue) => {
    const home = parseRepoName(issue?.repository?.nameWithOwner ?? "") ?? { owner, repo };
    return issue?.number ? { ...home, number: issue.number } : [];
  });
}
