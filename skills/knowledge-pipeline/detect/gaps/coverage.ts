/** Harness's coverage score, so that grades carry over. */

import type { Coverage, DomainGaps } from "../../result.ts";

const GRADES: readonly [least: number, grade: string][] = [
  [80, "A"],
  [60, "B"],
  [40, "C"],
  [20, "D"],
  [0, "F"],
];
const ENOUGH_ENTRIES = 10;
const ENOUGH_SOURCES = 3;

/** 60 points for documenting the code's facts, 20 for having facts, 20 for varied sources. */
export function domainCoverage(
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
