/** Matches claims with the code facts that they are about. */

import { compareCodes } from "../../extract/claims/codes.ts";
import { DEFAULT } from "../../extract/claims/vocabulary.ts";
import type { Fact } from "../../fact.ts";
import { fileStem } from "../../reconcile/identity/slug.ts";
import type { Comparison, Contradiction } from "./comparison.ts";
import { type Likeness, likeness } from "./likeness/likeness.ts";
import { compareLists } from "./lists.ts";
import type { IndexedClaim } from "./reading.ts";
import { isShared, type Subject, subjectOf } from "./subject.ts";
import { compareValues, type Verdict } from "./values.ts";
import { WordIndex } from "./word_index.ts";

/** Words shared by more declarations than this identify none of them; an owner's name must help. */
const MAX_NAMESAKES = 24;

interface Match extends Likeness, Verdict {
  subject: Subject;
}

/** Compares every claim with the few code facts whose names it uses. */
export function compareWithCode(
  readings: readonly IndexedClaim[],
  facts: readonly Fact[],
): Comparison {
  const code = facts.filter(({ source }) => source === "code-extractor");
  const domains = new Set(code.map(({ domain }) => domain));
  const index = indexOf(code);
  const comparison: Comparison = { contradictions: [], uncertain: [], links: [] };
  const matched = readings.map((reading) => {
    const groups = index.within([...reading.said, ...reading.around]);
    const subjects = new Set(groups.filter((group) => group.length <= MAX_NAMESAKES).flat());
    const matches = [...subjects].filter((subject) => !isAnothersOwn(subject, reading, domains))
      .flatMap((subject) => matchOf(reading, subject) ?? []);
    return { reading, matches };
  });
  // Where a text gives the right value too, a claim that only shares its heading is another rule.
  const key = ({ fact }: IndexedClaim, { subject }: Match): string =>
    `${fact.path}\0${subject.fact.id}`;
  const confirmed = new Set(
    matched.flatMap(({ reading, matches }) =>
      matches.filter(({ outcome }) => outcome === "agree").map((match) => key(reading, match))
    ),
  );
  for (const { reading, matches } of matched) {
    const isAside = (match: Match): boolean =>
      match.byHeading && match.outcome !== "agree" && confirmed.has(key(reading, match));
    judge(reading, matches.filter((match) => !isAside(match)), comparison);
  }
  return comparison;
}

function indexOf(code: readonly Fact[]): WordIndex<Subject> {
  const index = new WordIndex<Subject>();
  const subjects = code.flatMap((fact) => subjectOf(fact) ?? []);
  for (const namesakes of Map.groupBy(subjects, ({ core }) => core.toSorted().join()).values()) {
    for (const subject of namesakes) {
      index.add(subject.core, subject);
      if (namesakes.length <= MAX_NAMESAKES) continue;
      for (const owner of subject.owners) index.add([...subject.core, owner], subject);
    }
  }
  return index;
}

/** One domain's document says nothing of another domain's `TIMEOUT`, unless it names it. */
function isAnothersOwn(
  subject: Subject,
  reading: IndexedClaim,
  domains: ReadonlySet<string>,
): boolean {
  const { domain, path } = reading.fact;
  const theirs = subject.fact.domain;
  if (subject.owners.some((owner) => reading.said.has(owner) && !subject.core.includes(owner))) {
    return false;
  }
  // A guide has no declared domain, but a page named after one part is about that part.
  const page = fileStem(path);
  if (!reading.binding && page !== theirs && domains.has(page) && !isShared(theirs)) return true;
  return subject.commonplace && domain !== theirs && domains.has(domain);
}

function matchOf(reading: IndexedClaim, subject: Subject): Match | undefined {
  const verdict = verdictOn(reading, subject);
  // A default selection is not the list of what is possible.
  const isSelection = reading.fact.members &&
    reading.said.has(DEFAULT) !== /default/i.test(subject.fact.name);
  const fit = verdict && !isSelection ? likeness(reading, subject) : undefined;
  return fit && verdict && { ...fit, ...verdict, subject };
}

function verdictOn(reading: IndexedClaim, subject: Subject): Verdict | undefined {
  const [documented, declared] = [reading.fact.members, subject.fact.members];
  if (documented && declared) return compareLists(documented, declared);
  if (!reading.wording.code || !subject.code) return compareValues(reading, subject);
  const outcome = compareCodes(reading.wording.code, subject.code);
  return outcome && { outcome, value: subject.code };
}

function judge({ fact, binding }: IndexedClaim, matches: readonly Match[], into: Comparison): void {
  const rank = ({ certain, score, subject }: Match): number =>
    (certain ? 1000 : 0) + score + (subject.fact.domain === fact.domain ? 0.5 : 0);
  const top = Math.max(...matches.map(rank));
  const best = matches.filter((match) => rank(match) === top);
  for (const { certain, outcome, subject } of best) {
    if (certain || outcome === "agree") into.links.push({ from: fact.id, to: subject.fact.id });
  }
  const dissenter = best.find(({ outcome }) => outcome === "differ");
  if (!dissenter || best.some(({ outcome }) => outcome === "agree")) return;
  // A lesser match that has the claimed value may be what the writer meant after all.
  const hasRival = matches.some(({ outcome, score }) =>
    outcome === "agree" && (score >= dissenter.score || !binding)
  );
  const isAmbiguous = best.some(({ subject, value }) =>
    value !== dissenter.value && subject.fact.extractor !== "validation-rules"
  );
  const contradiction: Contradiction = {
    subject: dissenter.subject.fact.name,
    sides: [{ fact, value: fact.content }, {
      fact: dissenter.subject.fact,
      value: dissenter.value,
    }],
  };
  const isCertain = dissenter.certain && !hasRival && !isAmbiguous;
  (isCertain ? into.contradictions : into.uncertain).push(contradiction);
}
