/**
 * Collects what a team knows about its code, and says when that knowledge has stopped being true.
 *
 * This entry has the main function of each skill. Each skill's own entry, such as
 * `@lorekit/lorekit/knowl`, has the rest, and loads nothing of the other skills.
 *
 * @example Find a document that disagrees with the code
 * ```ts
 * import assert from "node:assert/strict";
 * import { runKnowledgePipeline } from "@lorekit/lorekit";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/refunds.ts`, "export const REFUND_WINDOW_DAYS = 30;\n");
 * await Deno.writeTextFile(`${folder}/README.md`, "Refunds last 14 days.\n");
 *
 * const { findings } = await runKnowledgePipeline(folder, { write: false });
 * assert.deepEqual(findings.map(({ before, after }) => [before, after]), [["14 days", "30 days"]]);
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @module
 */

export { DecisionNeededError, InputError } from "./lib/errors.ts";
export { collectEvidence } from "./skills/collect-evidence/mod.ts";
export { gather } from "./skills/gather/mod.ts";
export { initKnowl, openKnowl } from "./skills/knowl/mod.ts";
export { runKnowledgePipeline } from "./skills/knowledge-pipeline/mod.ts";
export { organizeFeedback, parseReview } from "./skills/organized-feedback/mod.ts";

/** The types of `@lorekit/lorekit/collect-evidence`. */
export type * as CollectEvidenceTypes from "./skills/collect-evidence/mod.ts";
/** The types of `@lorekit/lorekit/gather`. */
export type * as GatherTypes from "./skills/gather/mod.ts";
/** The types of `@lorekit/lorekit/knowl`. */
export type * as KnowlTypes from "./skills/knowl/mod.ts";
/** The types of `@lorekit/lorekit/knowledge-pipeline`. */
export type * as KnowledgePipelineTypes from "./skills/knowledge-pipeline/mod.ts";
/** The types of `@lorekit/lorekit/organized-feedback`. */
export type * as OrganizedFeedbackTypes from "./skills/organized-feedback/mod.ts";
