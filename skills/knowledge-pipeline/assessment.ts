/** What one comparison of a project with its graph shows, and the result that follows from it. */

import { InputError } from "../../lib/errors.ts";
import { overallCoverage } from "./detect/gaps/gaps.ts";
import { slugOf } from "./reconcile/identity/slug.ts";
import type { Finding, PipelineResult, Verdict } from "./result.ts";

/** The whole project, whatever was asked for. It is plain JSON, since it is cached. */
export type Assessment =
  & Omit<
    PipelineResult,
    "verdict" | "driftScore" | "iterations" | "coverage" | "remediations"
  >
  & {
    nothingRead: boolean;
    /** The domains that the project's one top package is divided into, by its name. */
    divisions: [whole: string, parts: string[]][];
  };

/** The result of a run that looks at no facts. */
export const NO_GATE: PipelineResult = {
  verdict: "pass",
  driftScore: 0,
  iterations: 1,
  graphPresent: false,
  facts: [],
  findings: [],
  disagreements: [],
  gaps: [],
  coverage: { score: null, grade: "N/A" },
  remediations: [],
  unreadable: [],
  skipped: [],
  remarks: [],
};

/** Tells whether something in these domains is within a run's reach. */
export type DomainFilter = (...domains: string[]) => boolean;

/** @throws {InputError} For an unknown domain, since a gate on a misspelt one would never fail. */
export function scopeOf(
  { facts, findings, divisions }: Assessment,
  wanted: string | undefined,
): DomainFilter {
  if (wanted === undefined) return () => true;

  const known = new Set([
    ...facts.map(({ domain }) => domain),
    ...findings.flatMap(({ domains }) => domains),
  ]);
  const isWanted = (domain: string): boolean => slugOf(domain) === slugOf(wanted);
  const matching = [...known].filter(isWanted)
    .concat(divisions.flatMap(([whole, parts]) => isWanted(whole) ? parts : []));
  if (matching.length > 0) {
    return (...domains) => domains.some((domain) => matching.includes(domain));
  }
  const choices = known.size > 0 ? [...known].sort().join(", ") : "none";
  throw new InputError(`Cannot find the domain "${wanted}": the project has ${choices}`);
}

/** What the caller gets. */
export function resultOf(
  assessment: Assessment,
  run: { scope: DomainFilter } & Pick<PipelineResult, "iterations" | "remediations" | "remarks">,
): PipelineResult {
  const { scope, iterations, remediations } = run;
  const { graphPresent, nothingRead, unreadable, unread, skipped } = assessment;
  const facts = assessment.facts.filter(({ domain }) => scope(domain));
  const findings = assessment.findings.filter(({ domains }) => scope(...domains));
  const gaps = assessment.gaps.filter(({ domain }) => scope(domain));
  const stale = findings.filter(({ classification }) => classification === "stale");
  const share = findings.length / Math.max(facts.length + stale.length, 1);
  return {
    verdict: verdictOf(findings, graphPresent && !nothingRead),
    driftScore: Math.min(share, 1),
    iterations,
    graphPresent,
    facts,
    findings,
    disagreements: assessment.disagreements.filter(({ domains }) => scope(...domains)),
    gaps,
    coverage: overallCoverage(gaps),
    remediations,
    unreadable,
    unread,
    skipped,
    remarks: [...new Set([...assessment.remarks, ...run.remarks])],
  };
}

/** `isWatched` says that there is a graph, and that something was read. */
export function verdictOf(findings: readonly Finding[], isWatched: boolean): Verdict {
  if (findings.some(({ gating }) => gating)) return "fail";
  return findings.length > 0 || !isWatched ? "warn" : "pass";
}
