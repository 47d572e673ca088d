/** The linker's second half: ties claims to what they are about, and finds those that disagree. */

import type { Fact } from "../../fact.ts";
import { compareWithCode } from "./against_code.ts";
import { compareClaims } from "./among_claims.ts";
import { compareByName } from "./by_name.ts";
import type { Comparison, Contradiction } from "./comparison.ts";
import { readingOf } from "./reading.ts";

/** Compares the claims among `facts` with the code's facts and with each other. */
export function compareFacts(facts: readonly Fact[]): Comparison {
  const byWording = compareByWording(facts.filter(({ isDefault }) => !isDefault));
  const byName = compareByName(facts);
  const placeOf = ({ sides: [{ fact }] }: Contradiction): string => `${fact.path}:${fact.line}`;
  const [known, named] = [byWording, byName].map((it) => new Set(it.contradictions.map(placeOf)));
  return {
    contradictions: byWording.contradictions
      .concat(byName.contradictions.filter((it) => !known.has(placeOf(it)))),
    uncertain: byWording.uncertain.filter((it) => !named.has(placeOf(it))),
    links: [...byWording.links, ...byName.links],
  };
}

function compareByWording(facts: readonly Fact[]): Comparison {
  const readings = facts.flatMap((fact) => readingOf(fact) ?? []);
  if (readings.length === 0) return { contradictions: [], uncertain: [], links: [] };
  const withCode = compareWithCode(readings, facts);
  const amongClaims = compareClaims(readings);
  // Two claims that are each about a different piece of code are about different things.
  const subjects = Map.groupBy(withCode.links, ({ from }) => from);
  const areApart = ([a, b]: readonly { fact: Fact }[]): boolean => {
    const [first, second] = [subjects.get(a.fact.id), subjects.get(b.fact.id)];
    return Boolean(first && second && !first.some((x) => second.some((y) => x.to === y.to)));
  };
  return {
    contradictions: withCode.contradictions
      .concat(amongClaims.contradictions.filter(({ sides }) => !areApart(sides))),
    uncertain: withCode.uncertain
      .concat(amongClaims.uncertain.filter(({ sides }) => !areApart(sides))),
    links: withCode.links,
  };
}
