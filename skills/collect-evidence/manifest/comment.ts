/** Writing the manifest comment for a bundle. */

import { codeBlock, escapeLine, table } from "../../../lib/markdown/write.ts";
import { notionPageId } from "../../../lib/services/notion/links.ts";
import { parseSlackLink } from "../../../lib/services/slack/links.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { EvidenceBundle } from "../bundle.ts";
import { END_MARKER, START_MARKER } from "./manifest.ts";

/** GitHub refuses a comment over 65,536 characters; the rest is left for the identifiers. */
const FILE_LIST_CHARACTERS = 45_000;

/** Options of {@link manifestComment}. */
export interface ManifestCommentOptions {
  /** The time to record. Default: the present. */
  now?: Date;
}

/**
 * The Markdown comment that, posted on the pull request, makes later runs collect the same
 * evidence. It holds keys and links only, never a title or text from another service.
 */
export function manifestComment(
  bundle: EvidenceBundle,
  options: ManifestCommentOptions = {},
): string {
  const { linear, slack, memento, greptile, notion } = bundle.evidence;
  const row = (category: string, count: number, details: (string | undefined)[]): string[] => [
    category,
    String(count),
    escapeLine(details.filter(Boolean).join(", ")) || "—",
  ];
  const summary = table(["Category", "Count", "Details"], [
    row("Linear Issues", linear.length, linear.map(({ id }) => id)),
    row("Slack Threads", slack.length, slack.map(({ url }) => parseSlackLink(url)?.channel)),
    row("Git Sessions", memento.length, [`${memento.length} commits with memento notes`]),
    row(
      "Greptile Reviews",
      greptile.length,
      greptile.map((r) => counted(r.comments.length, "review comment")),
    ),
    row("Notion Pages", notion.length, notion.map(({ url }) => notionPageId(url))),
  ]);
  // A file's name could otherwise hold the end marker.
  const json = JSON.stringify(manifestJson(bundle, options), null, 2).replaceAll("<", "\\u003c");
  const block = [START_MARKER, codeBlock(json, "json"), END_MARKER].join("\n");
  return `## Evidence Bundle Manifest\n\n${summary}\n\n${block}\n`;
}

/** The value between the comment's markers. */
export function manifestJson(
  { pr_number, merge_sha, base_branch, changed_files, evidence }: EvidenceBundle,
  { now = new Date() }: ManifestCommentOptions,
): Record<string, unknown> {
  let room = FILE_LIST_CHARACTERS;
  const fitting = changed_files.filter((path) => (room -= path.length + 10) > 0);
  return {
    version: "1",
    pr: { number: pr_number, merge_sha, base_branch, changed_files: fitting },
    identifiers: {
      linear: evidence.linear.map(({ id, source }) => ({ id, source })),
      slack: evidence.slack.map(({ url, source }) => ({ url, source })),
      memento: evidence.memento.map(({ sha }) => ({ sha, has_notes: true })),
      greptile: evidence.greptile
        .map(({ review_id, comments }) => ({ review_id, comment_count: comments.length })),
      notion: evidence.notion.map(({ url, source }) => ({ url, source })),
    },
    collected_at: now.toISOString().replace(/\.\d+Z$/, "Z"),
  };
}
