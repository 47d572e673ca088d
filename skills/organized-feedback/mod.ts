/**
 * Turns a pull request's review into a classified to-do list in which every comment is accounted for.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { organizeFeedback, parseReview } from "@lorekit/lorekit/organized-feedback";
 *
 * const review = parseReview(`
 * ### Comment 42.1.1 (reviewer, src/cart.ts:12)
 * Could you rename this to total?
 * #### Reply 42.1.1.1 (contributor)
 * Done.
 * `);
 * const { items, audit, markdown } = organizeFeedback(review);
 *
 * assert.deepEqual(items.map(({ kind }) => kind), ["request-for-change", "supplement"]);
 * assert.deepEqual(audit.missing, []);
 * assert.ok(markdown.startsWith("# Organized Feedback"));
 * ```
 *
 * @module
 */

export { fetchReview, type FetchReviewOptions } from "./forge/fetch.ts";
export { type OrganizedFeedback, organizeFeedback, type OrganizeOptions } from "./organize.ts";
export { parseReview, type ParseReviewOptions } from "./review/parse.ts";
export { renderReview, type RenderReviewOptions } from "./review/render.ts";
export type { Audit, Item, Kind, Necessity, Review, Scope, Unit } from "./types.ts";
