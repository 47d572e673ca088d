/** Fetching what a GitHub link points at. */

import { codeBlock, escapeLine } from "../../../lib/markdown/write.ts";
import { GitHubClient } from "../../../lib/services/github/client.ts";
import type { GitHubLink } from "../../../lib/services/github/links.ts";
import type { ItemName, RepoName } from "../../../lib/services/github/types.ts";
import type { Context, Page } from "../handlers/handler.ts";
import { renderIssue, renderPullRequest } from "./markdown.ts";

export async function readGitHub(link: GitHubLink, context: Context): Promise<Page> {
  const client = new GitHubClient({ ...context.transport, ...context.services.github });
  context.trail.method = "github-api";
  if (link.kind === "repository") return await readRepository(client, link);
  if (link.kind === "pull") return await readPullRequest(client, link);
  const issue = await client.issue(link);
  if (issue.isPullRequest) return await readPullRequest(client, link);
  const markdown = renderIssue(issue, await client.comments(link));
  return { name: nameOf("issue", link), title: issue.title, markdown };
}

async function readPullRequest(client: GitHubClient, name: ItemName): Promise<Page> {
  const pull = await client.pullRequest(name);
  const [comments, reviews, inline] = await Promise.all([
    client.comments(name),
    client.reviews(name),
    client.reviewComments(name),
  ]);
  const markdown = renderPullRequest(pull, { comments, reviews, inline });
  return { name: nameOf("pr", name), title: pull.title, markdown };
}

async function readRepository(client: GitHubClient, name: RepoName): Promise<Page> {
  const repository = await client.repository(name);
  const readme = await client.readme(name);
  const isMarkdown = /\.(md|markdown|mdx)$/i.test(readme?.path ?? "");
  const markdown = [
    escapeLine(repository.description),
    repository.topics.length > 0 && `Topics: ${escapeLine(repository.topics.join(", "))}`,
    readme ? (isMarkdown ? readme.text : codeBlock(readme.text, "text")) : "There is no README.",
  ].filter(Boolean).join("\n\n");
  return { name: `repo-${name.owner}-${name.repo}`, title: repository.fullName, markdown };
}

function nameOf(type: string, { owner, repo, number }: ItemName): string {
  return `${type}-${owner}-${repo}-${number}`;
}
