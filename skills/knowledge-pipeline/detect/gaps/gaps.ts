/** Which facts in the code nobody has written about. */

import { isCode, isTest } from "../../fact.ts";
import type { Comparison } from "../contradictions/comparison.ts";
import { compareText } from "../../reconcile/identity/slug.ts";
import type { DomainGaps, KnownFact } from "../../result.ts";
import { domainCoverage } from "./coverage.ts";

/** One row for each domain with any fact other than a test, sorted by name. */
export function gapsOf(facts: readonly KnownFact[], links: Comparison["links"]): DomainGaps[] {
  const mentioned = new Set(links.map(({ to }) => to));
  const domains = Map.groupBy(facts.filter((fact) => !isTest(fact)), ({ domain }) => domain);
  return [...domains].map(([domain, own]) => {
    const code = own.filter(isCode);
    const undocumented = code.map(({ id }) => id).filter((id) => !mentioned.has(id));
    const counts = {
      entries: own.length,
      extracted: code.length,
      documented: code.length - undocumented.length,
    };
    const sources = new Set(own.map(({ source }) => source)).size;
    return { domain, ...counts, undocumented, ...domainCoverage({ ...counts, sources }) };
  }).sort((a, b) => compareText(a.domain, b.domain));
}
