import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { repoPath } from "../../../support/run.ts";

Deno.test("the example project shows one finding of each kind", async () => {
  const { findings } = await runKnowledgePipeline(repoPath("examples/shop"), { write: false });
  assert.deepEqual(findings.map(({ classification, path }) => `${classification} ${path}`), [
    "contradicting docs/knowledge/payments/refunds.md",
    "stale src/orders/routes.ts",
    "drifted src/orders/order.ts",
    "new src/orders/routes.ts",
  ]);
});
