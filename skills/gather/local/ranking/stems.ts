/** The form in which two words are compared, and a cheap pattern that finds its spellings. */

import { stemmer } from "stemmer";

/** What people say, and what they write in code. */
const ABBREVIATIONS = [
  "application app",
  "argument arg",
  "attribute attr",
  "authentication auth",
  "certificate cert",
  "command cmd",
  "configuration config",
  "context ctx",
  "database db",
  "directory dir",
  "environment env",
  "initialize init",
  "message msg",
  "parameter param",
  "repository repo",
].map((pair) => pair.split(" ").map(plainStem));

const SHORT_FORMS = new Map(ABBREVIATIONS.map(([long, short]) => [long, short]));
const SHORTEST_COMPOUND = 5;

/** The same for a lower-case word, its English inflections and its usual abbreviation. */
export function stemOf(word: string): string {
  const stem = plainStem(word);
  return SHORT_FORMS.get(stem) ?? stem;
}

/** Patterns of which one matches within every identifier that holds a word with the same stem. */
export function probesOf(word: string): string[] {
  // Accents may be stored apart from their letters.
  if (!/^[a-z]+$/.test(word)) return [word, word.normalize("NFD")];
  const stem = plainStem(word);
  const forms = ABBREVIATIONS.find((pair) => pair.includes(stem)) ?? [stem];
  return [...forms.map(constantStart), ...word.startsWith(constantStart(stem)) ? [] : [word]]
    .map((start) => word.length < SHORTEST_COMPOUND ? start : withJoiners(start));
}

function plainStem(word: string): string {
  return /^[a-z]+$/.test(word) ? stemmer(word) : word;
}

/** The stemmer rewrites a last letter or two: `retry` to `retri`, `visibility` to `visibl`. */
function constantStart(stem: string): string {
  return stem.length > 3 ? stem.replace(/(?<=.{4}b)l$|[eiy]$/, "") : stem.replace(/(?<=..)i$/, "");
}

/** Lets `ratelimit` find `rate_limit`. */
function withJoiners(start: string): string {
  return start[0] + [...start.slice(1)].join("[_-]?");
}
