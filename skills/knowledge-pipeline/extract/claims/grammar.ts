/** Just enough English grammar to cut a clause into phrases. */

import { wordSet } from "../../../../lib/text/word_set.ts";
import type { Phrase } from "./wording.ts";
import { stem, stemsOf, tokens } from "./words.ts";

const DETERMINERS = wordSet(
  "the a an each every all any its their our your this these those his her my one both",
);

const CONDITIONS = wordSet(
  "for if when whenever unless except during with without while where via through whose",
);

/** After these, "for" brings in an object and no condition. */
const TAKES_FOR = wordSet("ask asks eligible look");

const ENDS_CONDITION = wordSet(", : within");

const VERBS_OF_BEING = wordSet(`
  is are be been being am has have having had do does must shall should may can cannot will would
  need needs get gets
`);

const OTHER_FUNCTION_WORDS = wordSet(`
  of to in on at by from as into onto over under above below up out off after before since within
  between past beyond per than then and or but nor not no never so such that which who it they them we you i us
  there here also only just still now always currently exactly most least more less fewer greater
  higher lower longer shorter larger smaller bigger older later again once own same other either
  please too very many much nobody t s , : ( ) =
`);

/** "In Germany" and "to Alaska" narrow a rule just as "for gift cards" does. */
const PLACE = /^(?:In|On|At) |\b(?:in|on|to|outside|across) (?=(?:the )?\p{Lu}\p{Ll}+\b(?!\.\w))/gu;

/** The next word that carries meaning is a verb. */
const BEFORE_VERB = wordSet("must shall should may can cannot will we you they");
const PARTICIPLE = /^(?:\w{2,}[^e]ed|sent|spent|paid|unpaid|held)$/;
const PLURAL = /[^sui]s$/;
/** Plurals that still qualify the noun after them, as in "sales tax". */
const QUALIFYING_PLURALS = wordSet("sales savings points returns payments analytics operations");

function isFunctionWord(token: string): boolean {
  return DETERMINERS.has(token) || CONDITIONS.has(token) || VERBS_OF_BEING.has(token) ||
    OTHER_FUNCTION_WORDS.has(token);
}

/** The stems of the words of `text` that carry meaning. */
export function contentStems(text: string): string[] {
  return tokens(text).filter((token) => !isFunctionWord(token)).map(stem);
}

/** Cuts `text` at its function words. `place` is where it stands relative to the value. */
export function phrasesOf(text: string, place: "lead" | "tail"): Phrase[] {
  const words = tokens(text.replace(PLACE, "for "));
  const phrases: Phrase[] = [];
  let inCondition = false;
  let open: Phrase | undefined;
  for (const [index, word] of words.entries()) {
    if (isFunctionWord(word)) {
      if (CONDITIONS.has(word)) inCondition ||= !TAKES_FOR.has(words[index - 1]);
      else if (ENDS_CONDITION.has(word) || VERBS_OF_BEING.has(word)) inCondition = false;
      open = undefined;
      continue;
    }
    // Before a determiner stands a verb, which is no part of the noun phrase in front of it.
    if (!open || DETERMINERS.has(words[index + 1])) {
      open = { words: [], place: inCondition ? "condition" : place };
      if (PARTICIPLE.test(word)) open.opensWithState = true;
      phrases.push(open);
    }
    if (isVerbAt(words, index)) open.verbAt ??= open.words.length;
    open.words.push(stem(word));
  }
  return phrases;
}

/** Whether the word before shows this one to be a verb: "we issue", "invitations lapse". */
function isVerbAt(words: readonly string[], index: number): boolean {
  const previous = words[index - 1] ?? "";
  if (BEFORE_VERB.has(previous)) return true;
  if (VERBS_OF_BEING.has(previous)) return isPassive(words, index);
  const isLast = isFunctionWord(words[index + 1] ?? ",");
  if (isLast && PARTICIPLE.test(words[index])) return true;
  return PLURAL.test(previous) && !isFunctionWord(previous) && !QUALIFYING_PLURALS.has(previous) &&
    !PLURAL.test(words[index]) && !BEFORE_VERB.has(words[index - 2]);
}

/** "Is edited" is a verb, but "are edited messages" is not. */
function isPassive(words: readonly string[], index: number): boolean {
  return PARTICIPLE.test(words[index]) && !PLURAL.test(words[index + 1] ?? "");
}

/** The noun phrase that `text` starts with, as written: what a number in front of it counts. */
export function leadingNoun(text: string): string {
  const words = /^(?:[ -]\p{L}[\p{L}-]{0,40}){1,4}/u.exec(text)?.[0].split(/(?= )/) ?? [];
  const end = words.findIndex((word) => isFunctionWord(word.trim().toLowerCase()));
  const noun = end < 0 ? words : words.slice(0, end);
  // A plural ends the phrase: in "5 attempts lock the account", `lock` is a verb.
  const plural = noun.findIndex((word) => /[^su]s$/.test(word));
  return (plural < 0 ? noun : noun.slice(0, plural + 1)).join("");
}

/** `text` as written, without function words, cut to a few words: the name of a subject. */
export function subjectName(text: string, ignored: (stem: string) => boolean): string {
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{N}_.'’-]*(?<![.])/gu) ?? [];
  const telling = words.filter((word) =>
    !isFunctionWord(word.toLowerCase()) && !stemsOf(word).every(ignored)
  );
  return telling.slice(0, 6).join(" ");
}
