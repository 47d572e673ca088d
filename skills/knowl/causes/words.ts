/** The words and values of prose and of code, spelled so that the two can be compared. */

import { stemmer } from "stemmer";
import { splitIdentifier, STOP_WORDS } from "../../../lib/text/words.ts";
import { wordSet } from "../../../lib/text/word_set.ts";

/** Keywords, and words that any code or any sentence has. */
const EMPTY_WORDS = wordSet(`
  if else elif elsif then end const let var val def func function fn return await async new self this
  nil null none undefined true false not no has have get set err ctx data value values result string
  str int bool import export public private static final void class type args params options opts
  only all any its their they so than but into also each one must may will does after before use used
  uses using via through out up`);
const NUMBER_WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve".split(" ")
    .map((word, value) => [word, value] as const),
  ...Object.entries({ twice: 2, fourteen: 14, fifteen: 15, twenty: 20, thirty: 30, forty: 40 }),
  ...Object.entries({ fifty: 50, sixty: 60, ninety: 90, hundred: 100, thousand: 1000 }),
]);
/** What a number may be multiplied by in code, when prose gives it in this unit. */
const UNITS: readonly [RegExp, number[]][] = [
  [/^(%|percent)/, [0.01]],
  [/^(s|secs?|seconds?)$/, [1000]],
  [/^min/, [60, 60_000]],
  [/^(h|hours?)$/, [60, 3600, 3_600_000]],
  [/^days?$/, [24, 86_400, 86_400_000]],
  [/^weeks?$/, [7, 604_800, 604_800_000]],
  [/^ki?b$/, [1000, 1024]],
  [/^mi?b$/, [1e6, 1024, 2 ** 20]],
  [/^gi?b$/, [1e9, 1024, 2 ** 30]],
];
const NUMBER = /(?<![\p{L}\d_.])\d+(?:[_,]\d{3})*(?:\.\d+)?/gu;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:-\p{L}+)*/gu;
/** "There is no queue", "it ignores the date": the rest of the clause is said to be absent. */
const DENIAL =
  /(?:\b(?:no|(?<!(?:can|may|must) )not|nothing|never|neither|nor|without|ignor\w+|regardless)|(?<!ca)n['’]t)\b([^.;,:\n]*)/gi;
/** "Any caller", "of unlimited size": a restriction is absent, and is not named. */
const OPENNESS = /\b(any|anyone|anybody|whatever|whoever|un(limited|checked|restricted))\b/i;

/** The stems of what prose says is not there or not looked at. Nothing if it denies nothing. */
export function deniedStemsOf(prose: string): Set<string> | undefined {
  const clauses = [...prose.matchAll(DENIAL)].map(([, rest]) => rest);
  return clauses.length > 0 || OPENNESS.test(prose) ? stemsOf(clauses.join(" ")) : undefined;
}

/** The stems of the words in a text, those inside identifiers too. */
export function stemsOf(text: string): Set<string> {
  const words = splitIdentifier(text)
    .filter((word) =>
      word.length > 1 && !/^\d/.test(word) && !STOP_WORDS.has(word) && !EMPTY_WORDS.has(word)
    );
  return new Set(words.map(stemmer));
}

/** The identifiers and words of a text, whole. */
export function namesOf(text: string): Set<string> {
  return new Set(text.match(NAME));
}

/** The names in prose that are plainly code: in backticks or quotes, or spelled as no word is. */
export function codeNamesOf(prose: string): Set<string> {
  const quoted = (prose.match(/`[^`]+`|"[^"\n]+"/g) ?? []).flatMap((span) => [...namesOf(span)]);
  const spelled = [...namesOf(prose)].filter((name) => /_|\p{Ll}\p{Lu}|^\p{Lu}{4}/u.test(name));
  return new Set([...quoted, ...spelled].filter((name) => stemsOf(name).size > 0));
}

/** The numbers in code. */
export function numbersOf(code: string): Set<number> {
  return new Set(code.match(NUMBER)?.map((written) => Number(written.replace(/[_,]/g, ""))));
}

/** The numbers that prose states, in digits or words, and as code might hold them in other units. */
export function statedNumbersOf(prose: string): Set<number> {
  const words = prose.toLowerCase().match(/\d+(?:[_,]\d{3})*(?:\.\d+)?|\p{L}+|%/gu) ?? [];
  return new Set(words.flatMap((word, index) => {
    const factors = UNITS.find(([unit]) => unit.test(words[index + 1] ?? ""))?.[1] ?? [];
    const value = /^\d/.test(word)
      ? Number(word.replace(/[_,]/g, ""))
      : /^(an?|one)$/.test(word)
      ? factors.length > 0 ? 1 : undefined
      : NUMBER_WORDS.get(word);
    return value === undefined
      ? []
      : [value, ...factors.map((it) => Number((value * it).toPrecision(12)))];
  }));
}
