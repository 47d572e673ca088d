/** GitHub's replies, which leave out or null more than its schema admits, made regular. */

import type * as GitHub from "./types.ts";

type Loose<T> = { [Key in keyof T]?: T[Key] | null };
type User = Loose<{ login: string; type: string }>;
type Branch = Loose<{ ref: string; sha: string }>;

type PostRecord = Loose<{
  id: number;
  user: User;
  author_association: string;
  body: string;
  created_at: string;
  updated_at: string;
  html_url: string;
}>;

type IssueRecord =
  & PostRecord
  & Loose<{
    number: number;
    title: string;
    state: string;
    labels: (string | Loose<{ name: string }>)[];
    pull_request: object;
  }>;

type PullRecord =
  & IssueRecord
  & Loose<{
    draft: boolean;
    merged: boolean;
    merged_at: string;
    merge_commit_sha: string;
    base: Branch;
    head: Branch;
    commits: number;
    changed_files: number;
    comments: number;
    review_comments: number;
  }>;

type FileRecord = Loose<{
  filename: string;
  status: string;
  previous_filename: string;
  additions: number;
  deletions: number;
}>;

type CommitRecord = Loose<{
  sha: string;
  author: User;
  commit: Loose<{ message: string; author: Loose<{ name: string; date: string }> }>;
}>;

type ReviewCommentRecord =
  & PostRecord
  & Loose<{
    path: string;
    line: number;
    original_line: number;
    subject_type: string;
    in_reply_to_id: number;
    pull_request_review_id: number;
    diff_hunk: string;
  }>;

type ReviewRecord = PostRecord & Loose<{ state: string; commit_id: string; submitted_at: string }>;

type RepositoryRecord = Loose<{
  full_name: string;
  name: string;
  description: string;
  html_url: string;
  homepage: string;
  default_branch: string;
  topics: string[];
}>;

export function toPost(record: PostRecord): GitHub.Post {
  const author = record.user?.login ?? "ghost";
  return {
    id: record.id ?? 0,
    author,
    // No person can register a login with brackets.
    isBot: record.user?.type === "Bot" || author.endsWith("[bot]"),
    association: record.author_association ?? "NONE",
    body: record.body ?? "",
    createdAt: record.created_at ?? null,
    updatedAt: record.updated_at ?? null,
    url: record.html_url ?? null,
  };
}

export function toIssue(record: IssueRecord): GitHub.Issue {
  return {
    ...toPost(record),
    number: record.number ?? 0,
    title: record.title ?? "",
    state: record.state ?? "open",
    labels: (record.labels ?? []).flatMap((l) => typeof l === "string" ? l : l.name ?? []),
    isPullRequest: Boolean(record.pull_request),
  };
}

export function toPullRequest(record: PullRecord): GitHub.PullRequest {
  const merged = record.merged ?? Boolean(record.merged_at);
  return {
    ...toIssue(record),
    isPullRequest: true,
    draft: record.draft ?? false,
    merged,
    mergedAt: record.merged_at ?? null,
    mergeSha: merged ? record.merge_commit_sha ?? null : null,
    base: { ref: record.base?.ref ?? "", sha: record.base?.sha ?? "" },
    head: { ref: record.head?.ref ?? "", sha: record.head?.sha ?? "" },
    totals: {
      commits: record.commits ?? undefined,
      files: record.changed_files ?? undefined,
      comments: record.comments ?? undefined,
      reviewComments: record.review_comments ?? undefined,
    },
  };
}

export function toChangedFile(record: FileRecord): GitHub.ChangedFile {
  return {
    path: record.filename ?? "",
    status: record.status ?? "modified",
    previousPath: record.previous_filename ?? undefined,
    additions: record.additions ?? 0,
    deletions: record.deletions ?? 0,
  };
}

export function toCommit({ sha, author, commit }: CommitRecord): GitHub.Commit {
  return {
    sha: sha ?? "",
    message: commit?.message ?? "",
    author: author?.login ?? commit?.author?.name ?? null,
    date: commit?.author?.date ?? null,
  };
}

export function toReviewComment(record: ReviewCommentRecord): GitHub.ReviewComment {
  // GitHub gives a comment on a whole file line 1, which is not where it was written.
  const onFile = record.subject_type === "file";
  return {
    ...toPost(record),
    path: record.path ?? "",
    line: onFile ? null : record.line ?? record.original_line ?? null,
    outdated: !onFile && typeof record.line !== "number",
    inReplyTo: record.in_reply_to_id ?? null,
    reviewId: record.pull_request_review_id ?? null,
    diffHunk: record.diff_hunk ?? "",
  };
}

export function toReview(record: ReviewRecord): GitHub.Review {
  return {
    ...toPost(record),
    createdAt: record.submitted_at ?? null,
    state: record.state?.toUpperCase() ?? "COMMENTED",
    commitSha: record.commit_id ?? null,
  };
}

export function toRepository(record: RepositoryRecord): GitHub.Repository {
  return {
    fullName: record.full_name ?? record.name ?? "",
    name: record.name ?? "",
    description: record.description ?? "",
    url: record.html_url ?? null,
    homepage: record.homepage || null,
    defaultBranch: record.default_branch ?? null,
    topics: record.topics ?? [],
  };
}
