/** Contradictions as findings, unless a person has decided them. */

import { shortHash } from "../../../lib/hash.ts";
import type { Comparison, Contradiction } from "./contradictions/comparison.ts";
import type { Decision } from "../graph/graph.ts";
import { byId, slugOf } from "../reconcile/identity/slug.ts";
import type { Disagreement, Finding } from "../result.ts";
import { SEVERITIES } from "./findings.ts";

/** Sorts a comparison into open findings and the disagreements that are none. */
export function disputesOf(
  comparison: Comparison,
  decisions: ReadonlyMap<string, Decision>,
): { findings: Finding[]; disagreements: Disagreement[] } {
  const findings: Finding[] = [];
  const disagreements: Disagreement[] = [];
  const byPair = Map.groupBy(decisions.values(), ({ values }) => pairKey(Object.keys(values)));
  const seen = new Set<string>();
  const certain = new Set(comparison.contradictions);
  for (const contradiction of [...comparison.contradictions, ...comparison.uncertain]) {
    const dispute = describe(contradiction);
    if (seen.has(dispute.id)) continue;
    seen.add(dispute.id);
    const earlier = byPair.get(pairKey(dispute.sources.map(({ id }) => id))) ?? [];
    const standing = earlier.find(({ values }) =>
      dispute.sources.every(({ id, value }) => values[id] === value)
    );
    if (standing) {
      const { id, decision: status, authority } = standing;
      disagreements.push({ ...dispute, id, status, authority });
    } else if (!certain.has(contradiction)) disagreements.push({ ...dispute, status: "uncertain" });
    else findings.push(findingOf(dispute, { contradiction, isReopened: earlier.length > 0 }));
  }
  return { findings, disagreements: disagreements.sort(byId) };
}

type Dispute = Omit<Disagreement, "status">;

function pairKey(ids: readonly string[]): string {
  return ids.toSorted().join("\0");
}

function describe({ subject, sides }: Contradiction): Dispute {
  const pair = shortHash(pairKey(sides.map(({ fact }) => fact.id)));
  return {
    id: `contradiction:${slugOf(subject)}@${pair}`,
    name: subject,
    domains: [...new Set(sides.map(({ fact }) => fact.domain))],
    sources: sides.map(({ fact: { id, name, source, path, line }, value }) => (
      { id, name, source, value, path, line }
    )),
  };
}

function findingOf(
  { id, name, domains, sources }: Dispute,
  { contradiction, isReopened }: { contradiction: Contradiction; isReopened: boolean },
): Finding {
  const [first, second] = sources;
  return {
    id,
    classification: "contradicting",
    severity: SEVERITIES.contradicting,
    gating: true,
    name,
    extractor: contradiction.sides[0].fact.extractor,
    domains,
    path: first.path,
    line: first.line,
    before: first.value,
    after: second.value,
    reason: isReopened
      ? "reopened: a value has changed since the decision"
      : "two sources disagree",
    sources,
  };
}
