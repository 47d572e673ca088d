/**
 * The evidence behind a pull request: its commits, comments and reviews, and the Linear issues,
 * Slack threads, Notion pages and git notes that its manifest lists. Nothing is ever written.
 *
 * @example Collect from a stand-in for GitHub, and write the manifest to post
 * ```ts
 * import assert from "node:assert/strict";
 * import { collectEvidence, manifestComment } from "@lorekit/lorekit/collect-evidence";
 *
 * const replies: Record<string, unknown> = {
 *   "42": { title: "PAY-12 Retry refunds", author_association: "MEMBER" },
 *   files: [{ filename: "src/pay.ts" }],
 *   commits: [{ sha: "a1b2c3d".padEnd(40, "0"), commit: { message: "Retry refunds" } }],
 * };
 * const result = await collectEvidence(42, {
 *   repo: "acme/shop",
 *   discover: true,
 *   fetch: (url) => {
 *     const [, part = ""] = /\/pulls\/(?:42\/)?(\w+)/.exec(String(url)) ?? [];
 *     return Promise.resolve(Response.json(replies[part] ?? []));
 *   },
 * });
 *
 * assert.equal(result.sufficiency.verdict, "sufficient");
 * if (!result.evidence) throw new Error(result.sufficiency.reason);
 * assert.deepEqual(result.changed_files, ["src/pay.ts"]);
 * assert.match(manifestComment(result), /"id": "PAY-12"/);
 * ```
 *
 * @module
 */

export type { Endpoint } from "../../lib/services/endpoints.ts";
export type { GitHubEndpoint } from "../../lib/services/github/endpoint.ts";
export type {
  CommentEvidence,
  DecisionRef,
  Evidence,
  EvidenceBundle,
  EvidenceResult,
  GitHubIssueEvidence,
  GreptileEvidence,
  LinearEvidence,
  ManifestOrigin,
  MementoEvidence,
  Missing,
  NoEvidence,
  NotionEvidence,
  PullRequestEvidence,
  Retrieval,
  ReviewCommentEvidence,
  ReviewEvidence,
  SlackEvidence,
  Sufficiency,
  VaultRef,
} from "./bundle.ts";
export { collectEvidence } from "./collect.ts";
export { manifestComment, type ManifestCommentOptions } from "./manifest/comment.ts";
export type { CollectEvidenceOptions } from "./options.ts";
export { collectEachEvidence, type CollectEachOptions } from "./several.ts";
