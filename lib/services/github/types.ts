/** What the GitHub client returns. Bodies are as written; a missing one is empty. */

/** A repository's name. */
export interface RepoName {
  owner: string;
  repo: string;
}

/** A pull request or an issue. */
export interface ItemName extends RepoName {
  number: number;
}

/** Anything that somebody wrote. */
export interface Post {
  id: number;
  /** The login; `ghost` for a deleted account, as on GitHub's own pages. */
  author: string;
  isBot: boolean;
  /** The author's tie to the repository: `OWNER`, `MEMBER`, `COLLABORATOR`, `NONE` and so on. */
  association: string;
  body: string;
  /** For a review, when it was submitted. */
  createdAt: string | null;
  updatedAt: string | null;
  url: string | null;
}

/** An issue, or what a pull request shares with one. */
export interface Issue extends Post {
  number: number;
  title: string;
  /** `open` or `closed`. */
  state: string;
  labels: string[];
  isPullRequest: boolean;
}

/** A pull request. */
export interface PullRequest extends Issue {
  draft: boolean;
  merged: boolean;
  mergedAt: string | null;
  /** `null` until it is merged: before that GitHub reports a test merge. */
  mergeSha: string | null;
  base: { ref: string; sha: string };
  head: { ref: string; sha: string };
  /** GitHub's own counts, against which a list that was cut short shows. */
  totals: { commits?: number; files?: number; comments?: number; reviewComments?: number };
}

/** A file that a pull request changes. */
export interface ChangedFile {
  path: string;
  status: string;
  previousPath?: string;
  additions: number;
  deletions: number;
}

/** A commit, with its full SHA and message. */
export interface Commit {
  sha: string;
  message: string;
  /** The login, else the name that git recorded. */
  author: string | null;
  date: string | null;
}

/** A comment on the diff. */
export interface ReviewComment extends Post {
  path: string;
  /** Its present line, else the line it was written on; `null` for a comment on a whole file. */
  line: number | null;
  /** Whether the code under it has changed since, so that `line` is an old position. */
  outdated: boolean;
  /** The first comment of its thread, if this is a reply. */
  inReplyTo: number | null;
  reviewId: number | null;
  diffHunk: string;
}

/** A submitted review: a verdict and its summary. */
export interface Review extends Post {
  /** `APPROVED`, `CHANGES_REQUESTED`, `COMMENTED` or `DISMISSED`. */
  state: string;
  commitSha: string | null;
}

/** Whether a thread of review comments is settled. */
export interface ThreadState {
  resolved: boolean;
  resolvedBy: string | null;
}

/** A repository's own description. */
export interface Repository {
  /** `owner/repo`, as it is called today. */
  fullName: string;
  name: string;
  description: string;
  url: string | null;
  homepage: string | null;
  defaultBranch: string | null;
  topics: string[];
}
