/** The issues that a pull request closes, which only GraphQL lists. */

import type { GitHubApi } from "./api.ts";
import { parseRepoName } from "./links.ts";
import type { ItemName } from "./types.ts";

const QUERY = `query($o: String!, $r: String!, $n: Int!) {
  repository(owner: $o, name: $r) { pullRequest(number: $n) {
    closingIssuesReferences(first: 100) { nodes { number repository { nameWithOwner } } }
  } }
}`;

type Issue = { number?: number; repository?: { nameWithOwner?: string } } | null;
type Pull = { closingIssuesReferences?: { nodes?: Issue[] } | null };
type Data = { repository?: { pullRequest?: Pull | null } | null };

export async function readClosingIssues(
  api: GitHubApi,
  { owner, repo, number }: ItemName,
): Promise<ItemName[]> {
  const data = await api.query<Data>(QUERY, { o: owner, r: repo, n: number });
  const issues = data.repository?.pullRequest?.closingIssuesReferences?.nodes ?? [];
  return issues.flatMap((issue) => {
    const home = parseRepoName(issue?.repository?.nameWithOwner ?? "") ?? { owner, repo };
    return issue?.number ? { ...home, number: issue.number } : [];
  });
}
