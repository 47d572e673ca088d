/** Telling lasting knowledge from talk about one diff, sentence by sentence. */

import type { Passage } from "./draft.ts";
import { opening, textOf, type Unit } from "./units.ts";
import {
  givesReason,
  phrases,
  proseOf,
  sentencesOf,
  standsAlone,
  statesDecision,
  wordCount,
} from "./wording.ts";

/** What a description or a comment holds that may outlast its pull request. */
export type Lasting = Pick<Passage, "category" | "content" | "weight" | "alternatives">;

const FEWEST_WORDS = 10;
const MAX_CHARACTERS = 800;

/** "I think you could maybe ...": an opinion, a doubt or a courtesy. */
const CONVERSATION = phrases(`
  i(?! (?:chose|decided|opted|went with|considered|tried(?! to)|rejected))(?:'\\w+)?, me, my, he, she,
  your, you(?! can't| cannot| must)(?:'\\w+)?, maybe, perhaps, probably, might, could, seems?,
  imo, imho, afai\\w+, iirc, iiuc, istm, just to, must have been, edit:, not sure, nit, nitpick, thanks,
  sorry, lgtm, let's, hm+, oh, suggest, suggestion, something like, would, it'd, we just, nice,
  better, worth, ok, okay, (?:^|we )should(?:n't| not)?(?! always| never)
`);
/** "Fixed in the last commit", "this should be removed": true of one moment only. */
const PASSING = phrases(`
  pr, pull request, commits?, this change, this patch, these changes, rebased?, follow-?up, done,
  fixed, addressed, now, currently, current, for the moment, yet, anymore, no longer, later, todo,
  master, above, below, typo, comment, sentence, paragraph, wording, redundant, unnecessary,
  unused, today, tomorrow, draft, we'll, this (?:replaces|adds|removes|fixes|introduces), changes,
  was, wasn't, were, has been, renamed, fixe?s?:, fixes, closes, the (?:new|old|previous|original),
  we(?: are|'re) \\w+ing, refactor\\w*, will (?:add|remove|change|be), be (?:\\w+ )?(?:removed|moved|dropped|added|renamed|changed|updated)
`);
/** "We do this here because ...": only someone who sees the diff knows what is meant. */
const POINTS_AT_DIFF = phrases(`
  (?:this|these|those)(?! project| repo| repository| codebase| library| package| app| CODE), here,
  (?:for|of|to|with|in|like|about|do) that, both, the \\w+ \\w+ then, the (?:next|last|other) \\w+
`);
/** "We never log tokens." */
const HABIT = phrases(`
  we (?:always|never|usually|generally|prefer|avoid|rely|don't allow),
  we (?:don't|do not) (?:use|support|guarantee), our (?:\\w+ )?(?:convention|policy|rule|style),
  by convention, as a rule, in general, throughout the, invariant
`);
/** "Amounts must be in cents." */
const FIRM_RULE = phrases("must, never, always, cannot, can't, has to, have to, (?<!not )only");
/** "Use the outbox rather than a direct call." */
const CHOICE = phrases("instead of, rather than, in favou?r of");
/** "We considered a queue, but ..." */
const REJECTION = phrases(`
  considered, rejected, ruled out, decided against, an alternative, alternatively, we tried, i tried(?! to)
`);
const DECISION_HEADING = phrases("decisions?, design, rationale, trade-?offs?");
const ALTERNATIVES_HEADING = phrases("alternatives?, rejected");
const OTHER_HEADING = phrases(`
  test plan, testing, how to test, checklist, screenshots?, changelog, release notes, to reproduce,
  vault entries referenced, recorded decisions
`);
/** What a reply opens with before it says anything. */
const OPENER = /^(?:yes|yeah|no|right|indeed|note|nb|fyi|also|and|but|so)(?: that|[,:.])\s+/i;

/** In a description, a ticket or a note: decisions with their reasons, and what was turned down. */
export function decisionsIn(units: readonly Unit[]): Lasting[] {
  const found: Lasting[] = [];
  const rejected: string[] = [];
  for (const unit of units) {
    const heading = unit.block.headings.at(-1) ?? "";
    if (OTHER_HEADING.test(heading) || /^\[[ x]\]/i.test(unit.block.text)) continue;
    const text = textOf(unit);
    const isRejection = REJECTION.test(proseOf(sentencesOf(text)[0] ?? ""));
    if (ALTERNATIVES_HEADING.test(heading) || (isRejection && found.length > 0)) {
      rejected.push(opening([unit], MAX_CHARACTERS).replace(/^- /, "").replace(/\s+/g, " "));
      continue;
    }
    const content = runsOfStatements(text).map(fromFirstThatStands).find((run) =>
      isWhole(run) && (DECISION_HEADING.test(heading) || isDecision(run) || isRule(run))
    );
    if (content) found.push(lasting(content, DECISION_HEADING.test(heading)));
  }
  const decision = found.find(({ category }) => category === "decision") ?? found.at(0);
  const alternatives = rejected.filter(Boolean);
  if (decision && alternatives.length > 0) decision.alternatives = alternatives;
  return found;
}

/** In a comment on code, where "this" is that code: a rule of the team, or why it is as it is. */
export function rulesIn(units: readonly Unit[], { isOnTest = false } = {}): Lasting[] {
  return units.flatMap((unit) => runsOfStatements(textOf(unit)))
    .map((run) =>
      /^this is (intentional|deliberate|on purpose)/i.test(run) ? run : fromFirstThatStands(run)
    )
    // Why one test is as it is matters to that test alone.
    .filter((run) => isOnTest ? HABIT.test(proseOf(run)) : isDecision(run) || isRule(run))
    .filter(isWhole)
    .map((run) => lasting(run));
}

function lasting(content: string, isHeadedAsDecision = false): Lasting {
  const category = isHeadedAsDecision || isDecision(content) ? "decision" : "constraint";
  return { category, content, weight: 1 + Number(givesReason(content)) };
}

function isDecision(text: string): boolean {
  const prose = proseOf(text);
  const isExplained = givesReason(text) || REJECTION.test(prose) || sentencesOf(text).length > 1;
  return (statesDecision(text) && isExplained) || (CHOICE.test(prose) && givesReason(text));
}

function isRule(text: string): boolean {
  const prose = proseOf(text);
  return HABIT.test(prose) || /^(always|never)\b/i.test(prose) ||
    (FIRM_RULE.test(prose) && givesReason(text)) || (/\bmust\b/.test(prose) && text.includes("`"));
}

function isWhole(text: string): boolean {
  return wordCount(text) >= FEWEST_WORDS && text.length <= MAX_CHARACTERS;
}

/** The stretches of a text that are neither conversation nor about the state of the diff. */
function runsOfStatements(text: string): string[] {
  const runs: string[][] = [[]];
  for (const sentence of text.split("\n").flatMap(sentencesOf)) {
    const prose = proseOf(sentence);
    const isTalk = CONVERSATION.test(prose) || PASSING.test(prose) || /\?|\.\.\.|^[(@]/.test(prose);
    if (isTalk) runs.push([]);
    else runs.at(-1)!.push(sentence.startsWith("- ") ? `\n${sentence}` : sentence);
  }
  return runs.map((run) => run.join(" ").replaceAll(" \n", "\n").trim().replace(OPENER, ""));
}

function fromFirstThatStands(run: string): string {
  // What follows the subject's own clause may point back at it.
  const opensClearly = (sentence: string): boolean =>
    !POINTS_AT_DIFF.test(proseOf(sentence).split(/(?<=.{30})(?:[,;]| because| so) /)[0]);
  const first = sentencesOf(run)
    .find((it) => /^[^a-z-]|^we\b/.test(it) && standsAlone(it) && opensClearly(it));
  const start = first === undefined ? -1 : run.replaceAll("\n", " ").indexOf(first);
  return start < 0 ? "" : run.slice(start);
}
