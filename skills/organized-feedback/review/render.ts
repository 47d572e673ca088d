import { blockQuote, codeBlock } from "../../../lib/markdown/write.ts";
import { oneLine, printable } from "../../../lib/terminal/text.ts";
import type { Review, Unit } from "../types.ts";

const LEGEND = "Numbering: Review P.R is a review or a comment in the conversation of pull " +
  "request P, Comment P.R.C starts a thread, and Reply P.R.C.N continues it.";

const HEADINGS = { review: "## Review", comment: "### Comment", reply: "#### Reply" } as const;

/** Options of {@link renderReview}. */
export interface RenderReviewOptions {
  /** When the review was fetched, for the header. */
  fetchedAt?: Date;
}

/**
 * Writes a review as a numbered document that `parseReview` reads back. Everyone's words are
 * quoted, so that nothing in a comment can start or hide a unit.
 */
export function renderReview(review: Review, { fetchedAt }: RenderReviewOptions = {}): string {
  const header = [
    LEGEND,
    "version: v1",
    fetchedAt && `fetched at: ${fetchedAt.toISOString()}`,
    review.author && `author: ${oneLine(review.author)}`,
  ];
  const parts = [
    `# ${oneLine(review.title ?? "Pull request")}`,
    blockQuote(header.filter(Boolean).join("\n\n")),
    review.description && `## Description\n\n${quoted(review.description)}`,
    ...review.units.flatMap(renderUnit),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function renderUnit(unit: Unit): string[] {
  const { ref, level, author, state, location, resolved, url, id, hunk, text } = unit;
  const details = Object.entries({ author, state, location, resolved, url, id })
    .flatMap(([key, value]) => value === undefined ? [] : `- ${key}: ${oneLine(String(value))}`);
  // Without a plain detail above it, a quoted first line could itself be read as one.
  const list = details.join("\n") || "- author: unknown";
  return [
    `${HEADINGS[level]} ${ref.slice(1)}`,
    list,
    hunk ? codeBlock(printable(hunk), "diff") : "",
    text && quoted(text),
  ];
}

function quoted(text: string): string {
  return blockQuote(printable(text));
}
