/**
 * Whether a claim is about a code subject. Every word of the subject's core is in or above the
 * clause already; what decides is what else the clause says. "Refunds last 14 days" is about
 * `REFUND_WINDOW_DAYS`, but "Refunds arrive in 5 days" and "Gift refunds last 60 days" may not be.
 */

import { isScenery } from "../../../extract/claims/vocabulary.ts";
import type { IndexedClaim } from "../reading.ts";
import { isHeadedBy } from "../spelling.ts";
import type { Subject } from "../subject.ts";
import { isAnchored } from "./anchors.ts";
import { isFullyNamed, meansThisOwner } from "./naming.ts";
import { isAnotherRule } from "./other_rules.ts";
import { Pairing } from "./pairing.ts";
import { isSpecialCase } from "./special_cases.ts";

/** How well a claim fits a subject. */
export interface Likeness {
  certain: boolean;
  /** Higher for the subject that accounts for more of the claim. */
  score: number;
  /** Whether only a heading ties the claim to the subject. */
  byHeading: boolean;
}

/** How many unexplained words a certain match may have before and after its value. */
const LEEWAY = { binding: { lead: 2, tail: 3 }, prose: { lead: 0, tail: 1 } };

/** How well `reading` fits `subject`; `undefined` if it is plainly about something else. */
export function likeness(reading: IndexedClaim, subject: Subject): Likeness | undefined {
  const pairing = new Pairing(reading, subject);
  if (!meansThisOwner(pairing)) return undefined;
  const { core, words, owners } = subject;
  const coreSaid = core.filter((word) => reading.said.has(word)).length;
  const certain = !reading.wording.doubtful && isFullyNamed(pairing) && !isSpecialCase(pairing) &&
    !isAnotherRule(pairing) && saysLittleElse(pairing);
  const isWorthARemark = coreSaid === core.length &&
    (reading.binding ? strayLeads(pairing).length <= LEEWAY.binding.lead : pairing.spelledOut);
  if (!certain && !isWorthARemark) return undefined;
  const matched = words.filter(pairing.isHeard).length + coreSaid;
  const score = 2 * matched + Math.min(owners.filter(pairing.isHeard).length, 3);
  return { certain, score, byHeading: !pairing.ledBySubject && isHeadedBy(reading, subject) };
}

function saysLittleElse(pairing: Pairing): boolean {
  const { lead, tail } = pairing.reading.binding ? LEEWAY.binding : LEEWAY.prose;
  const leadLeeway = isAnchored(pairing) && !mayBeSelection(pairing) ? lead : 0;
  const tailLeeway = pairing.ledBySubject ? tail : Math.min(lead, 1);
  return strayLeads(pairing).length <= leadLeeway &&
    pairing.unexplained(pairing.phrasesAt("tail")).length <= tailLeeway;
}

/** A list that is shorter than the enum is a selection from it, if anything else is said. */
function mayBeSelection({ reading, subject }: Pairing): boolean {
  const [listed, declared] = [reading.fact.members, subject.fact.members];
  return listed !== undefined && declared !== undefined && listed.length < declared.length;
}

function strayLeads(pairing: Pairing): string[] {
  const { reading, subject, leads, ledBySubject } = pairing;
  const hasLongName = subject.core.length > 1;
  // An event is then what the rule brings about: "unpaid orders are cancelled after an hour".
  const mayHaveEvents = ledBySubject
    ? isAnchored(pairing) || pairing.sharesRole() || (reading.wording.threshold && hasLongName)
    : isHeadedBy(reading, subject);
  if (mayHaveEvents) return pairing.unexplained(leads);
  const mayHaveScenery = ledBySubject || pairing.spelledOut || hasLongName ||
    (reading.binding && pairing.phrasesAt("condition").some(pairing.names));
  return leads.flatMap(({ words }) => words.filter(pairing.isForeign))
    .filter((word) => !(mayHaveScenery && isScenery(word)));
}
