/** Pull requests, issues and repositories, read from GitHub. Nothing here can write. */

import { Buffer } from "node:buffer";
import { decodeText } from "../../files/text.ts";
import { isServiceError } from "../../http/errors.ts";
import * as records from "./_records.ts";
import { readClosingIssues } from "./_graphql.ts";
import { readThreadStates } from "./_graphql.ts";
import { GitHubApi, type GitHubOptions, repoPath } from "./api.ts";
import type * as GitHub from "./types.ts";

/** The most commits that GitHub lists for a pull request. */
export const COMMIT_CAP = 250;
/** The most files that GitHub lists for a pull request. */
export const FILE_CAP = 3000;

/** Lists are paged to their end. Every failure is a `ServiceError`. */
export class GitHubClient {
  /** For reads that have no method here. */
  readonly api: GitHubApi;

  constructor(options: GitHubOptions) {
    this.api = new GitHubApi(options);
  }

  /** A pull request. */
  async pullRequest(pull: GitHub.ItemName): Promise<GitHub.PullRequest> {
    return records.toPullRequest(await this.api.get(pullPath(pull)));
  }

  /** The numbers of the pull requests that were merged at `since` or later, oldest first. */
  async mergedSince(repo: GitHub.RepoName, since: Date): Promise<number[]> {
    const mergedAt = new Map<number, number>();
    // A merge is an update, so the list can be left at the first older one. Search would be
    // shorter, but gives at most 1,000 results.
    const query = { state: "closed", sort: "updated", direction: "desc" };
    for await (const page of this.api.pages(`${repoPath(repo)}/pulls`, query)) {
      const pulls = page.map(records.toPullRequest);
      for (const pull of pulls) {
        const time = Date.parse(pull.mergedAt ?? "");
        if (time >= since.getTime()) mergedAt.set(pull.number, time);
      }
      if (Date.parse(pulls.at(-1)?.updatedAt ?? "") < since.getTime()) break;
    }
    return [...mergedAt].sort((a, b) => a[1] - b[1] || a[0] - b[0]).map(([number]) => number);
  }

  /** Its files, up to {@link FILE_CAP}. */
  async files(pull: GitHub.ItemName): Promise<GitHub.ChangedFile[]> {
    return (await this.api.list(`${pullPath(pull)}/files`)).map(records.toChangedFile);
  }

  /** Its commits, oldest first, up to {@link COMMIT_CAP}. */
  async commits(pull: GitHub.ItemName): Promise<GitHub.Commit[]> {
    return (await this.api.list(`${pullPath(pull)}/commits`)).map(records.toCommit);
  }

  /** The commits that `head` has and `base` lacks, oldest first, without a cap. */
  async commitsBetween(
    repo: GitHub.RepoName,
    { base, head }: { base: string; head: string },
  ): Promise<GitHub.Commit[]> {
    const range = `${encodeURIComponent(base)}...${encodeURIComponent(head)}`;
    const commits = await this.api.list(`${repoPath(repo)}/compare/${range}`, "commits");
    return commits.map(records.toCommit);
  }

  /** Its comments on the diff, oldest first. */
  async reviewComments(pull: GitHub.ItemName): Promise<GitHub.ReviewComment[]> {
    return (await this.api.list(`${pullPath(pull)}/comments`)).map(records.toReviewComment);
  }

  /**
   * Its reviews, oldest first. A pending one is the token owner's private draft and is left out.
   */
  async reviews(pull: GitHub.ItemName): Promise<GitHub.Review[]> {
    const reviews = (await this.api.list(`${pullPath(pull)}/reviews`)).map(records.toReview);
    return reviews.filter(({ state }) => state !== "PENDING");
  }

  /**
   * The state of each review thread, by the id of its first comment. It fails without a token and
   * on servers without GraphQL, so most callers wrap it in `orFailure`.
   */
  threadStates(pull: GitHub.ItemName): Promise<Map<number, GitHub.ThreadState>> {
    return readThreadStates(this.api, pull);
  }

  /** The issues that GitHub links to it as closed by it. It fails as `threadStates` does. */
  closingIssues(pull: GitHub.ItemName): Promise<GitHub.ItemName[]> {
    return readClosingIssues(this.api, pull);
  }

  /** Whether somebody can push to a repository. GitHub tells only a token with access to it. */
  async canWrite(repo: GitHub.RepoName, login: string): Promise<boolean> {
    const path = `${repoPath(repo)}/collaborators/${encodeURIComponent(login)}/permission`;
    try {
      const { permission } = await this.api.get<{ permission?: string }>(path);
      return permission === "admin" || permission === "maintain" || permission === "write";
    } catch (error) {
      if (isServiceError(error, "not_found")) return false;
      throw error;
    }
  }

  /** The conversation under an issue or a pull request, oldest first. */
  async comments(item: GitHub.ItemName): Promise<GitHub.Post[]> {
    const path = `${repoPath(item)}/issues/${item.number}/comments`;
    return (await this.api.list(path)).map(records.toPost);
  }

  /** An issue. The number may turn out to be a pull request's: see `isPullRequest`. */
  async issue(item: GitHub.ItemName): Promise<GitHub.Issue> {
    return records.toIssue(await this.api.get(`${repoPath(item)}/issues/${item.number}`));
  }

  /** A repository's name and description. */
  async repository(repo: GitHub.RepoName): Promise<GitHub.Repository> {
    return records.toRepository(await this.api.get(repoPath(repo)));
  }

  /** A repository's README, if it has one. */
  async readme(repo: GitHub.RepoName): Promise<{ path: string; text: string } | undefined> {
    try {
      const file = await this.api.get<Record<string, string>>(`${repoPath(repo)}/readme`);
      const text = decodeText(Buffer.from(file.content ?? "", "base64"));
      return { path: file.path ?? "README.md", text };
    } catch (error) {
      if (isServiceError(error, "not_found")) return undefined;
      throw error;
    }
  }
}

function pullPath(pull: GitHub.ItemName): string {
  return `${repoPath(pull)}/pulls/${pull.number}`;
}
