/** Which facts in the code nobody has written about. */

import { isCode, isTest } from "../../fact.ts";
import type { Comparison } from "../contradictions/comparison.ts";
import { compareText } from "../../reconcile/identity/slug.ts";
import type { Coverage, DomainGaps, KnownFact } from "../../result.ts";

/** Harness's, like the score, so that grades carry over. */
const GRADES: readonly [least: number, grade: string][] = [
  [80, "A"],
  [60, "B"],
  [40, "C"],
  [20, "D"],
  [0, "F"],
];
const ENOUGH_ENTRIES = 10;
const ENOUGH_SOURCES = 3;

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

/** 60 points for documenting the code's facts, 20 for having facts, 20 for varied sources. */
function domainCoverage(
  counts: Pick<DomainGaps, "entries" | "extracted" | "documented"> & { sources: number },
): Coverage {
  const { entries, extracted, documented, sources } = counts;
  if (extracted === 0) return graded(null);
  return graded(
    60 * documented / extracted + 20 * Math.min(entries / ENOUGH_ENTRIES, 1) +
      20 * Math.min(sources / ENOUGH_SOURCES, 1),
  );
}

/** The mean of the domains that have a score. */
export function overallCoverage(domains: readonly DomainGaps[]): Coverage {
  const scores = domains.flatMap(({ score }) => score ?? []);
  return graded(scores.length === 0 ? null : scores.reduce((a, b) => a + b) / scores.length);
}

function graded(points: number | null): Coverage {
  if (points === null) return { score: null, grade: "N/A" };
  const score = Math.round(points);
  return { score, grade: GRADES.find(([least]) => score >= least)![1] };
}
