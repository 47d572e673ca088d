/** The evidence bundle. Its keys are spelt as they are in the JSON, and its text is as written. */

/** What a run gives: the bundle, or only the reason why there is none. */
export type EvidenceResult = EvidenceBundle | NoEvidence;

/** A run that found no manifest, or that GitHub failed. Nothing partial is kept. */
export interface NoEvidence {
  /** The pull request's number, among the results for several. */
  pr_number?: number;
  /** Why there is no bundle. */
  sufficiency: Sufficiency;
  /** Always absent, which tells this from a bundle. */
  evidence?: undefined;
}

/** All that is known about one pull request. */
export interface EvidenceBundle {
  /** The pull request's number. */
  pr_number: number;
  /** The commit that merged it; until there is one, its head. */
  merge_sha: string;
  /** The branch that it targets. */
  base_branch: string;
  /** Paths relative to the repository. */
  changed_files: string[];
  /** The evidence, by source. */
  evidence: Evidence;
  /** Whether the required evidence is there. */
  sufficiency: Sufficiency;
  /** Where the list of evidence came from. */
  manifest: ManifestOrigin;
  /** What was skipped, cut short or contradictory. */
  warnings: string[];
}

/** The verdict on a run. */
export interface Sufficiency {
  /** `sufficient` if there are changed files and commits, whatever the optional sources did. */
  verdict: "sufficient" | "insufficient";
  /** Empty when sufficient. */
  missing: Missing[];
  /** What is wrong and what to do; empty when sufficient. */
  reason: string;
}

/** Why a run is insufficient. */
export type Missing =
  | "manifest"
  | "github_auth"
  | "github_rate_limit"
  | "github_unavailable"
  | "pull_request"
  | "changed_files"
  | "commits";

/** Where the manifest came from. */
export interface ManifestOrigin {
  /** Well-formed JSON, a comment read by patterns, or built from the pull request. */
  method: "strict" | "patterns" | "discovered";
  /** Who posted the comment. */
  author?: string;
  /** The comment's address. */
  url?: string | null;
  /** The comment, if it is prose. */
  body?: string;
}

/** The evidence, by source. */
export interface Evidence {
  /** The pull request itself. */
  pr: PullRequestEvidence;
  /** One entry for each issue in the manifest. */
  linear: LinearEvidence[];
  /** One entry for each thread in the manifest. */
  slack: SlackEvidence[];
  /** One entry for each note that was found. */
  memento: MementoEvidence[];
  /** One entry for each review in the manifest. */
  greptile: GreptileEvidence[];
  /** One entry for each page in the manifest. */
  notion: NotionEvidence[];
  /** The GitHub issues that the pull request closes. Bundles of earlier releases lack it. */
  github_issues?: GitHubIssueEvidence[];
}

/** What was written on the pull request. Lists are oldest first. */
export interface PullRequestEvidence {
  /** Its title. */
  title: string;
  /** Its description. */
  body: string;
  /** Who opened it. */
  author: string;
  /** Its page. Bundles of earlier releases lack it. */
  url?: string | null;
  /**
   * Of all the GitHub logins in the bundle, the people who own the repository, belong to its
   * organisation or can write to it. No bot is among them. Bundles of earlier releases lack it.
   */
  trusted_authors?: string[];
  /** When it was merged. */
  merged_at: string | null;
  /** Each commit's first seven digits and whole message. */
  commits: { sha: string; message: string }[];
  /** Comments on the diff. */
  review_comments: ReviewCommentEvidence[];
  /** The conversation, without the manifest. */
  issue_comments: CommentEvidence[];
  /** Verdicts and their summaries. */
  reviews: ReviewEvidence[];
}

/** A comment on GitHub. */
export interface CommentEvidence {
  /** GitHub's id for it. */
  id: number;
  /** A login; `ghost` for a deleted account. */
  author: string;
  /** Its Markdown. */
  body: string;
  /** ISO 8601. */
  created_at: string | null;
}

/** A comment on the diff. */
export interface ReviewCommentEvidence extends CommentEvidence {
  /** The file that it is on. */
  path: string;
  /** Its line, or its original line if outdated; `null` for a whole file. */
  line: number | null;
  /** Whether the code has changed under it. */
  outdated: boolean;
  /** The id of its thread's first comment, if it is a reply. */
  in_reply_to: number | null;
  /** The id of the review that it came with. */
  review_id: number | null;
  /** Whether its thread is resolved; `null` where GitHub did not say. */
  resolved: boolean | null;
  /** The diff down to the line that it was written on. Bundles of earlier releases lack it. */
  diff_hunk?: string;
  /** Its place on the pull request's page. Bundles of earlier releases lack it. */
  url?: string | null;
}

/** A submitted review. */
export interface ReviewEvidence {
  /** GitHub's id for it. */
  id: number;
  /** The reviewer's login. */
  author: string;
  /** `APPROVED`, `CHANGES_REQUESTED`, `COMMENTED` or `DISMISSED`. */
  state: string;
  /** Its summary. */
  body: string;
  /** ISO 8601. */
  submitted_at: string | null;
}

/** How the reading of an optional source went. */
export interface Retrieval {
  /** Where the reference was seen, such as `pr_body`. */
  source: string;
  /** Whether it could be read. */
  retrieved: boolean;
  /** Why not. */
  reason?: string;
}

/** A GitHub issue that the pull request closes. */
export interface GitHubIssueEvidence extends Retrieval {
  /** `owner/repo`. */
  repository: string;
  /** Its number. */
  number: number;
  /** Its page. */
  url: string | null;
  /** Its title. */
  title: string | null;
  /** Its Markdown. */
  body: string | null;
  /** Who opened it. */
  author: string | null;
  /** The names of its labels. */
  labels: string[];
  /** Oldest first. */
  comments: CommentEvidence[];
}

/** A Linear issue. */
export interface LinearEvidence extends Retrieval {
  /** Its key, as the manifest has it. */
  id: string;
  /** Its title. */
  title: string | null;
  /** Its Markdown. */
  description: string | null;
  /** Oldest first; `in_reply_to` is another comment's id. */
  comments: {
    id: string | null;
    author: string | null;
    body: string;
    created_at: string;
    in_reply_to: string | null;
    /** Set if it came from outside the workspace, by e-mail or a shared channel. */
    external?: boolean;
  }[];
  /** The names of its labels. */
  labels: string[];
  /** Oldest first. */
  status_changes: { from: string | null; to: string; changed_at: string; actor: string | null }[];
}

/** A Slack thread. */
export interface SlackEvidence extends Retrieval {
  /** Its link, as the manifest has it. */
  url: string;
  /** The thread as Markdown, with names, times and the names of files. */
  content: string | null;
  /** Each message's text exactly as Slack holds it. */
  messages: { author: string; ts: string; text: string }[];
}

/** A Notion page. */
export interface NotionEvidence extends Retrieval {
  /** Its link, as the manifest has it. */
  url: string;
  /** Its title. */
  title: string | null;
  /** The page as plain Markdown. */
  content: string | null;
  /** Its columns, if it is a row of a database. */
  properties: Record<string, string>;
}

/** The note on one commit. */
export interface MementoEvidence {
  /** The commit, as the manifest has it. */
  sha: string;
  /** The whole note. */
  summary: string;
  /** From "Vault Entries Referenced". */
  vault_refs: VaultRef[];
  /** From "Recorded Decisions". */
  decision_refs: DecisionRef[];
  /** Lines of those two sections that are in no known form. */
  unparsed_lines: string[];
}

/** What a note says of an entry in the team's vault. */
export interface VaultRef {
  /** The entry. */
  entry_id: string;
  /** How it held up. */
  signal: "followed" | "outdated" | "conflicted" | "insufficient";
  /** The writer's remark. */
  note: string;
}

/** A decision that a note points at. */
export interface DecisionRef {
  /** The decision's name. */
  slug: string;
  /** The commit that recorded it. */
  commit_sha: string;
}

/** What Greptile's reviewer wrote. */
export interface GreptileEvidence {
  /** As the manifest has it. */
  review_id: string;
  /** Those on the diff, then those in the conversation, which have no path or line. */
  comments: { path: string | null; line: number | null; body: string }[];
}
