/** Passages as sentences, and whether a sentence states what holds today. */

import type { Passage } from "./passages.ts";

/** No rule needs more; the limit keeps every later pattern quick. */
const MAX_SENTENCE_LENGTH = 600;

/** One sentence on one line. */
export interface Sentence {
  text: string;
  /** The line of the file that holds the character at `offset`. */
  lineAt(offset: number): number;
}

/** A full stop, a semicolon, or a new line that starts with a label, as in "Limit: 5". */
const BOUNDARY =
  /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|approx|max|min|incl)\.)\s+(?=[^\p{Ll}]|[\w-]+ )|;\s+|\n(?=\p{Lu}[\p{L} ]{1,40}: )/gu;

/** Template calls, JSX and settings that stand in a page without a code fence. */
const CODE = /\{\{|\{%|\w="|=>|```|\{ ?"?\w+"?:|^(?:import|export) /;

/** Why a rule exists says nothing of what it is about, so those words are set aside. */
const AIMS = "prevent|avoid|protect|ensure|comply|discourage|deter|guard|satisfy|minimi[sz]e";
/** These also name what a rule lets people do, so they are an aim only at a sentence's start. */
const OPENING_AIMS = `${AIMS}|keep|limit|reduce|stop|meet|help|save|make|encourage|stay`;
/** No number, so that a purpose never takes a value with it. */
const WORDS = String.raw`[^,.;\d]{1,80}`;

const PURPOSE = new RegExp(
  [
    String.raw`\bfor (?:\w+ ){1,3}(?:reasons|purposes)\b,?`,
    String.raw`\bfor (?:security|safety|compliance|good)(?=[,.]|$),?`,
    `^(?:(?:in order )?to (?:${OPENING_AIMS})|because|since) ${WORDS},`,
    String.raw`^(?:as a rule|by (?:policy|law)|(?:under|per) (?:\w+ )?(?:policy|terms|gdpr)),`,
    String.raw`\b(?:(?:in order )?to (?:${AIMS})|because|so that|as required by) ${WORDS}(?=\.?$)`,
    String.raw`\b(?:regardless of|no matter) ${WORDS}(?=[,.]|$)`,
  ].join("|"),
  "gi",
);

/** The sentences of a passage, or of one of its cells. */
export function sentencesOf({ text, line }: Pick<Passage, "text" | "line">): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  let startLine = line;
  for (const boundary of [...text.matchAll(BOUNDARY), undefined]) {
    const source = text.slice(start, boundary?.index);
    const first = startLine;
    if (source.length <= MAX_SENTENCE_LENGTH && !CODE.test(source)) {
      const lineAt = (offset: number): number => first + lineBreaks(source.slice(0, offset));
      sentences.push({ text: source.replaceAll("\n", " "), lineAt });
    }
    if (!boundary) break;
    startLine += lineBreaks(source + boundary[0]);
    start = boundary.index + boundary[0].length;
  }
  return sentences;
}

function lineBreaks(text: string): number {
  return text.split("\n").length - 1;
}

const PAST =
  /\b(?:was|were|had|used to|previously|formerly|originally|initially|historically|no longer(?! than)|prior to|lasted|took|we (?:saw|got|hit|ran|handled|processed|received|measured|served)|last (?:year|month|week|quarter)|(?:in|before|until) (?:v\d|version|(?:19|20)\d\d)|ago|deprecated)\b/i;
/** In "30 days after it was issued" only the start of the period is past. */
const PAST_START =
  /\b(?:after|since|from|of|when|once|that|which|if)(?: [\w'’]+){0,4}? (?:was|were) (?=(?:last |first )?\w+(?:ed|nt|de|id|ght)\b)/gi;
const UNREAL =
  /\b(?:e\.g|for (?:example|instance)|example|such as|say|suppose|imagine|assum\w+|would|could|might|maybe|perhaps|propos\w+|consider\w*|recommend\w*|suggest\w*|plan(?:s|ning)? to|next (?:year|quarter|release)|in (?:the )?future|what if|competitors?|let's)\b/i;
const ESTIMATE =
  /\b(?:about|around|roughly|approx\w*|typical\w*|usually|often|average|most (?:\w+s)\b(?<!at most \w+)|(?:half|part) of|nearly|almost|sometimes)\b|~/i;

/** Whether `text` tells of the past, an example, a wish or a question rather than of a rule. */
export function isNotAsserted(text: string): boolean {
  return /\?\s*$/.test(text) || PAST.test(text.replace(PAST_START, " ")) || UNREAL.test(text);
}

/** Whether `text` describes what tends to happen, which a configured value need not equal. */
export function isEstimate(text: string): boolean {
  return ESTIMATE.test(text);
}

const ASIDE_HEADING =
  /\b(?:examples?|history|change ?log|release notes|what's new|migrat\w+|upgrad\w+|alternatives?|options considered|considered options|rejected|deprecated|superseded|obsolete|roadmap|proposals?|future|benchmarks?)\b/i;

/** Whether a heading opens a section of examples, history or plans. */
export function isAsideHeading(heading: string): boolean {
  // "Order history" and "Plan upgrades" are business subjects; these words alone are not.
  const [word] = ASIDE_HEADING.exec(heading) ?? [];
  if (!word) return false;
  return !/^(?:history|upgrad|rejected)/i.test(word) ||
    /^(?:(?:version|revision|change|release) )?(?:history|upgrad|rejected (?:opt|alt|idea))/i
      .test(heading);
}

/** `sentence` with blanks for "to prevent abuse" and its like, so that every offset is kept. */
export function withoutPurposes(sentence: string): string {
  return sentence.replace(PURPOSE, (words) => " ".repeat(words.length));
}
