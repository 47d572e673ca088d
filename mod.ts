/**
 * Collects what a team knows about its code, and says when that knowledge has stopped being true.
 *
 * This entry joins those of the five skills. A skill's own entry, such as
 * `@lorekit/lorekit/knowl`, loads nothing of the others.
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

export * from "./skills/collect-evidence/mod.ts";
export * from "./skills/gather/mod.ts";
export * from "./skills/knowl/mod.ts";
export * from "./skills/knowledge-pipeline/mod.ts";
export * from "./skills/organized-feedback/mod.ts";
