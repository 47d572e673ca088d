/** Putting what was read into the bundle's shape, and judging it. */

import { ServiceError } from "../../lib/http/errors.ts";
import type { Post, ThreadState } from "../../lib/services/github/types.ts";
import type * as Bundle from "./bundle.ts";
import { changedFiles } from "./changed_files.ts";
import type { ClosedIssues } from "./closed_issues.ts";
import type { FoundManifest } from "./manifest/find.ts";
import { isGreptile, type Manifest } from "./manifest/manifest.ts";
import type { PullData } from "./pull_request.ts";
import type { Run, Warn } from "./run.ts";
import { trustedAuthors } from "./trust.ts";

interface Parts {
  number: number;
  data: PullData;
  threads: Map<number, ThreadState> | ServiceError;
  issues: ClosedIssues;
  found: FoundManifest;
  optional: Pick<Bundle.Evidence, "linear" | "slack" | "memento" | "notion">;
}

/** The finished bundle. */
export function assembleBundle(parts: Parts, run: Run): Bundle.EvidenceBundle {
  const { data, found: { manifest, origin }, optional: { linear, slack, memento, notion } } = parts;
  const changed_files = changedFiles(data, { claimed: manifest.changedFiles, warn: run.warn });
  const pr = pullRequestEvidence(parts, run.warn);
  const greptile = manifest.identifiers.greptile
    .map((review_id) => ({ review_id, comments: greptileComments(data) }));
  const merge_sha = mergeSha(manifest, data, run.warn);
  return {
    pr_number: parts.number,
    merge_sha,
    base_branch: manifest.baseBranch ?? data.pull.base.ref,
    changed_files,
    evidence: {
      pr,
      linear,
      slack,
      memento,
      greptile,
      notion,
      github_issues: parts.issues.evidence,
    },
    sufficiency: judge({ changed_files, commits: pr.commits }),
    manifest: origin,
    warnings: run.warnings,
  };
}

function pullRequestEvidence(
  { data, threads, issues, found }: Parts,
  warn: Warn,
): Bundle.PullRequestEvidence {
  const { pull, commits, comments, reviewComments, reviews } = data;
  if (threads instanceof ServiceError && reviewComments.length > 0) {
    warn(`Cannot tell which threads are resolved: ${threads.message}`);
  }
  const conversation = comments.filter((post) => !found.comments.includes(post));
  const states = threads instanceof ServiceError ? undefined : threads;
  return {
    title: pull.title,
    body: pull.body,
    author: pull.author,
    url: pull.url,
    merged_at: pull.mergedAt,
    trusted_authors: trustedAuthors([
      pull,
      ...conversation,
      ...reviewComments,
      ...reviews,
      ...issues.posts,
    ]),
    commits: commits.map(({ sha, message }) => ({ sha: sha.slice(0, 7), message })),
    review_comments: reviewComments.map((comment) => ({
      ...commentEvidence(comment),
      path: comment.path,
      line: comment.line,
      outdated: comment.outdated,
      in_reply_to: comment.inReplyTo,
      review_id: comment.reviewId,
      resolved: states?.get(comment.inReplyTo ?? comment.id)?.resolved ?? null,
      diff_hunk: comment.diffHunk,
      url: comment.url,
    })),
    issue_comments: conversation.map(commentEvidence),
    reviews: reviews.map(({ id, author, state, body, createdAt }) => (
      { author, state, body, submitted_at: createdAt, id }
    )),
  };
}

/** A comment in the bundle's shape. */
export function commentEvidence({ id, author, body, createdAt }: Post): Bundle.CommentEvidence {
  return { author, body, created_at: createdAt, id };
}

function greptileComments(
  { reviewComments, comments }: PullData,
): Bundle.GreptileEvidence["comments"] {
  return [
    ...reviewComments.filter(isGreptile).map(({ path, line, body }) => ({ path, line, body })),
    ...comments.filter(isGreptile).map(({ body }) => ({ path: null, line: null, body })),
  ];
}

function mergeSha({ mergeSha: claimed }: Manifest, { pull }: PullData, warn: Warn): string {
  if (!pull.merged) {
    warn(`The pull request is not merged${claimed ? "" : ": merge_sha is its head"}`);
  }
  if (claimed && pull.mergeSha && !pull.mergeSha.startsWith(claimed)) {
    warn(`The manifest's merge_sha is ${claimed}, but GitHub's is ${pull.mergeSha}`);
  }
  return claimed ?? pull.mergeSha ?? pull.head.sha;
}

function judge(lists: Record<"changed_files" | "commits", unknown[]>): Bundle.Sufficiency {
  const missing = (["changed_files", "commits"] as const).filter((key) => lists[key].length === 0);
  if (missing.length === 0) return { verdict: "sufficient", missing: [], reason: "" };
  const lacking = missing.join(" and no ").replace("_", " ");
  const reason = `Found no ${lacking}, without which the evidence cannot be tied to code.`;
  return { verdict: "insufficient", missing, reason };
}
