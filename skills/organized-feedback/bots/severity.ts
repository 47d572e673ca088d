/** How much a bot says that its finding matters. */

import { wordSet } from "../../../lib/text/word_set.ts";
import type { Necessity } from "../types.ts";

/** A level outranks a category: CodeRabbit writes "Nitpick | Major" as well as "Nitpick". */
const LEVELS: readonly (readonly [Necessity, ReadonlySet<string>])[] = [
  ["must-fix", wordSet("critical blocker blocking high major p0 p1 must")],
  ["should-fix", wordSet("medium moderate warning p2 should")],
  [
    "nice-to-have",
    wordSet("low minor trivial info p3 p4 nit nits nitpick nitpicks optional non-blocking"),
  ],
];
/** What may stand beside a level in a label, as in "High Severity" or "Nitpick comments". */
const FILLER = wordSet(`
  badge severity priority security issue issues comment comments suggestion suggestions fix
  concern concerns finding findings xref
`);
/** Bots put their labels in the title or on the line or two around it. */
const HEAD_LINES = 3;
const PLAIN_LEVEL = /\b(?:severity|priority)[*_]{0,2}:[\s*_`]{1,6}\W{0,4}(\w+)/i;

/** The necessity that a label at the head of `text` states, if there is one. */
export function statedNecessity(text: string): Necessity | undefined {
  const head = text.split("\n").filter((line) => line.trim() !== "").slice(0, HEAD_LINES);
  const labels = [PLAIN_LEVEL.exec(text)?.[1] ?? "", ...head.flatMap(labelsOn)].map(levelOf);
  return LEVELS.find(([necessity]) => labels.includes(necessity))?.[0] ??
    (text.startsWith("🔴") ? "must-fix" : undefined);
}

/** The short phrases that markup sets apart, up to the first one that is running text. */
function labelsOn(line: string): string[] {
  const phrases = line.slice(0, 200).split(/[*[\]()|·:—#]|(?<![a-z\d])_|_(?![a-z\d])/i);
  const end = phrases.findIndex((phrase) => phrase.trim().split(/\s+/).length > 5);
  return end < 0 ? phrases : phrases.slice(0, end);
}

function levelOf(label: string): Necessity | undefined {
  const words = (label.toLowerCase().match(/[a-z][\w-]*/g) ?? []).filter((word) =>
    !FILLER.has(word)
  );
  return words.length === 1 ? LEVELS.find(([, names]) => names.has(words[0]))?.[0] : undefined;
}
