import { wordSet } from "../../../../lib/text/word_set.ts";
import type { Language } from "../language.ts";
import { WAIVER } from "./english/defects.ts";
import { QUESTION_CUES } from "./english/questions.ts";
import { STATEMENT_CUES, WITHDRAWAL } from "./english/statements.ts";
import { NECESSITY_CUES, SCOPE_CUES } from "./english/weights.ts";
import { anyOf } from "./english/words.ts";

const SPELLED_OUT: readonly (readonly [RegExp, string])[] = [
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\b(do|does|did|is|are|was|were|has|have|should|would|could|need|must)n'?t\b/g, "$1 not"],
  [/\blet's\b|^lets\b/g, "let us"],
  [/\b(it|that|there|here|what|who|where|how)'s\b/g, "$1 is"],
  [/\bi'?m\b/g, "i am"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/'ll\b/g, " will"],
  [/'d\b/g, " would"],
];

const COMMON_WORDS = wordSet(`
  this that these those there here with from into have does will would could should please what when
  where which also just need needs they them than then some more code line
`);

/** English, which also reads whatever no other language claims. */
export const english: Language = {
  claims: () => true,
  normalise: (sentence) =>
    SPELLED_OUT.reduce((text, [from, to]) => text.replace(from, to), sentence),
  filler: anyOf(
    "^((also|and|but|so|then|now|well|hm+|um+|hi|hey|btw|imo|imho|iiuc|afaik|actually|anyway|however|" +
      "again(?=\\W+\\w)|alternatively|additionally|besides|finally|first|second|ideally|maybe|perhaps|" +
      "probably|possibly|just|simply|personally|honestly|in general|in that case|if so|if not|separately|" +
      "one more thing|by the way|out of curiosity|just curious|(quick )?question|same( here)?(?=[,:] )|" +
      "(i )?(still |do |really )?(think|believe|guess|feel|suspect)( that| like)?|" +
      "(it )?(looks|seems) like(?= (we|you|this|it|the|there)))>[\\s,:.-]+(?=\\S))+",
  ),
  interrogative: anyOf(
    "^((what|how|where|when|who) {aux}>(?!.*[.:]$)|(why|how come|any (reason|idea|chance))>)",
    "^(is|are|was|does|did|can|could|would|will|shall) (not )?(we|you|it|this|these|there|they)>",
    "^what (happens|about|if)>",
    "^(do|should) (not )?(we|you|this be|it be)>",
  ),
  questionCues: QUESTION_CUES,
  statementCues: STATEMENT_CUES,
  responds: anyOf("^(hm+\\W+|well\\W+)?({assent}|because|{thanks}(?=\\W*$|[,!.]))>"),
  wholeQuestion: anyOf("(^|[,:;-] )((but|or|and|so|also) )?({wh}|{aux}|am|any)>"),
  challenge: anyOf("^(why|what is the point)>"),
  waives: WAIVER,
  musing: anyOf("<(i|me|my|was|were|used to|fine|ok|okay|good|nice|same as|matches|mirrors)>|URL"),
  withdraws: WITHDRAWAL,
  newPoint: anyOf(
    "^and (please|why|(can|could) you|this (will|would))>",
    "^(and )?(also|additionally|separately|besides|btw|by the way|unrelated|second(ly)?|third(ly)?|" +
      "finally|lastly|in addition|(one )?(more|other|another) (thing|point|question|nit)|" +
      "on (another|a separate|a different) note|while (you are|we are) (at it|here)|p\\.?s|nit)>",
  ),
  samePoint: anyOf(
    "^(if|or|so|then|but|otherwise|alternatively|maybe|perhaps|that|it|this|i mean|e\\.g|for example|ideally)>",
    "<(it|them|instead|that way|like (this|so)|(how|what) about|why not|just)>",
  ),
  grammar: anyOf("<{grammar}>"),
  objection: anyOf(
    "<(not|no|never|but|still|already|another|wrong|too|only|usually|typically|generally)>",
  ),
  topics: (sentence) =>
    (sentence.match(/[a-z_]{4,}/g) ?? []).filter((word) => !COMMON_WORDS.has(word))
      .map((word) => word.replace(/(?:ing|e?d|e?s|e)$/, "")),
  scopeCues: SCOPE_CUES,
  necessityCues: NECESSITY_CUES,
};
