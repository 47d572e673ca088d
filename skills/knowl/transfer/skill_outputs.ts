/** The other skills' JSON as kinds of import. They are known by shape, and load their work lazily. */

import { isMapping } from "../../../lib/mapping.ts";
import type { ImportKind } from "./kind.ts";

export const evidenceBundle: ImportKind = {
  name: "evidence-bundle",
  description: "a bundle from collect-evidence",
  recognises: (head) => isMapping(head) && ("sufficiency" in head || "pr_number" in head),
  plan: async (code, input) => (await import("./bundle/plan.ts")).planBundle(code.store, input),
};

export const pipelineFacts: ImportKind = {
  name: "pipeline-facts",
  description: "the output of knowledge-pipeline --json",
  recognises: (head) => isMapping(head) && "facts" in head,
  takesFilters: true,
  plan: async (code, input) => (await import("./facts/plan.ts")).planFacts(code, input),
};
