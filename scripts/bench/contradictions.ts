/** Matching must not compare all pairs: ten times the facts may cost twelve times the time. */

import { liftClaims, passagesOf } from "../../skills/knowledge-pipeline/extract/claims/lift.ts";
import { compareFacts } from "../../skills/knowledge-pipeline/detect/contradictions/compare.ts";
import type { Fact } from "../../skills/knowledge-pipeline/fact.ts";
import { measure, reportRatio, timeCall, type Trial } from "./_harness.ts";

/** A small vocabulary, so that the larger project has ten times as many names with each word. */
const NOUNS = ("refund voucher parcel ledger coupon tenant badge ticket courier pallet " +
  "warranty deposit lease rebate tariff locker kiosk cabin harbour orchard quarry bakery garage " +
  "studio clinic museum library stadium theatre vessel wagon tractor ferry glider canoe barrel " +
  "crate carton satchel helmet lantern compass anchor ribbon candle mirror").split(" ");

/** Half constants and half claims, one about each. Every hundredth claim is wrong. */
function factsOf(count: number): Fact[] {
  const facts: Fact[] = [];
  for (const [index, words] of subjects(count / 2).entries()) {
    const domain = `domain${index % 50}`;
    const days = index % 100 === 0 ? 14 : 30;
    const [claim] = liftClaims(passagesOf(`The ${words.join(" ")} window is ${days} days.`), {
      source: "document",
      path: `docs/knowledge/${index}.md`,
    });
    facts.push({ ...claim, id: `claim${index}`, domain }, {
      id: `constant${index}`,
      type: "business_term",
      extractor: "enum-constants",
      source: "code-extractor",
      name: `${words.join("_").toUpperCase()}_WINDOW_DAYS`,
      content: "30",
      quantities: [{ value: 30, bound: "exact" }],
      domain,
      path: `src/${domain}/rules.ts`,
      line: 1,
    });
  }
  return facts;
}

/** Distinct sets of four nouns. */
function subjects(count: number): string[][] {
  const found = new Map<string, string[]>();
  for (let state = 1; found.size < count;) {
    const words = Array.from({ length: 4 }, () => {
      state = state * 48271 % 2147483647;
      return NOUNS[state % NOUNS.length];
    });
    if (new Set(words).size === 4) found.set(words.toSorted().join(), words);
  }
  return [...found.values()];
}

function trialOf(count: number): Trial {
  const facts = factsOf(count);
  return () =>
    timeCall(() => {
      const found = compareFacts(facts).contradictions.length;
      if (found !== count / 200) throw new Error(`Found ${found} of ${count / 200} contradictions`);
    });
}

const { small, large } = await measure({ small: trialOf(10_000), large: trialOf(100_000) });
reportRatio("contradictions, 100,000 facts", {
  cost: large,
  baseline: small,
  baselineName: "10,000 facts",
  target: 12,
});
