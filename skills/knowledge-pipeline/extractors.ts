/** The kinds of fact, as people are told of them. */

import type { ExtractorName } from "./fact.ts";

/** What each extractor's facts are called, in the singular and in the order of reports. */
export const FACT_NOUNS: Readonly<Record<ExtractorName, string>> = {
  "api-paths": "route",
  "validation-rules": "validation rule",
  "enum-constants": "constant",
  "diagrams": "diagram concept",
  "documents": "document",
  "linker": "claim",
  "test-descriptions": "test",
};

const RULE_EXTRACTORS: readonly ExtractorName[] = [
  "api-paths",
  "validation-rules",
  "enum-constants",
];

/** Whether this is a test's description, or a finding about one. */
export function isTest({ extractor }: { extractor: ExtractorName }): boolean {
  return extractor === "test-descriptions";
}

/** Whether this comes from code other than tests. */
export function isCode({ extractor }: { extractor: ExtractorName }): boolean {
  return RULE_EXTRACTORS.includes(extractor);
}
