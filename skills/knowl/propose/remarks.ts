/** Telling lasting knowledge from a remark on one diff. */

import type { Passage } from "./draft.ts";
import { givesReason, standsAlone, statesDecision, statesRule, wordCount } from "./wording.ts";

export function lastingIn(
  content: string,
  { isOnCode }: { headings: readonly string[]; isOnCode: boolean },
): Pick<Passage, "category" | "content" | "weight" | "needsCode"> | undefined {
  if (wordCount(content) < 8 || content.length > 1000 || !standsAlone(content)) return;
  const isDecision = statesDecision(content);
  if (!isDecision && !(isOnCode && statesRule(content) && givesReason(content))) return;
  return { category: isDecision ? "decision" : "constraint", content, weight: 2 };
}
