/**
 * Issues and pull requests as Markdown. What people wrote is Markdown already and stays as it is.
 */

import { codeBlock, escapeLine, inlineCode } from "../../../lib/markdown/write.ts";
import type {
  Issue,
  Post,
  PullRequest,
  Review,
  ReviewComment,
} from "../../../lib/services/github/types.ts";

/** A hunk ends at the line commented on, and may start hundreds of lines earlier. */
const HUNK_LINES = 8;

export function renderIssue(issue: Issue, comments: Post[]): string {
  return blocks([opening(issue, issue.state), ...comments.map((it) => `---\n${renderPost(it)}`)]);
}

export function renderPullRequest(
  pull: PullRequest,
  { comments, reviews, inline }: { comments: Post[]; reviews: Review[]; inline: ReviewComment[] },
): string {
  // GitHub makes an empty review to hold each inline reply.
  const verdicts = reviews.filter(({ state, body }) => state !== "COMMENTED" || body.trim());
  const threads = Map.groupBy(inline, (comment) => comment.inReplyTo ?? comment.id);
  return blocks([
    opening(pull, pull.merged ? "merged" : pull.state),
    ...comments.map((comment) => `---\n${renderPost(comment)}`),
    ...section("Reviews", verdicts.map((review) => renderPost(review, review.state))),
    ...section("Inline comments", [...threads.values()].map(renderThread)),
  ]);
}

function opening({ author, labels, body }: Issue, state: string): string {
  return blocks([
    `State: ${escapeLine(state.toUpperCase())} | Author: ${escapeLine(author)}`,
    labels.length > 0 ? `Labels: ${escapeLine(labels.join(", "))}` : "",
    body,
  ]);
}

function renderPost({ author, createdAt, body }: Post, verdict?: string): string {
  const byline = [`**${escapeLine(author)}**`, verdict, createdAt && `(${createdAt})`];
  return `${byline.filter(Boolean).join(" ")}:\n${body}`;
}

function renderThread(thread: ReviewComment[]): string {
  const { path, line, outdated, diffHunk } = thread[0];
  const place = inlineCode(line === null ? path : `${path}:${line}`);
  return blocks([
    `### ${place}${outdated ? " (outdated)" : ""}`,
    diffHunk && codeBlock(diffHunk.split("\n").slice(-HUNK_LINES).join("\n"), "diff"),
    ...thread.map((comment) => renderPost(comment)),
  ]);
}

function section(title: string, parts: string[]): string[] {
  return parts.length > 0 ? [`## ${title}`, ...parts] : [];
}

function blocks(parts: string[]): string {
  return parts.map((part) => part.trimEnd()).filter(Boolean).join("\n\n");
}
