/** A comment as a row of sentences, each with its speech act. */

import { type Stretch, stretchesOf } from "../../../lib/markdown/fences.ts";
import { type Convention, conventionalLabel } from "./conventions.ts";
import { type Act, firstMatch, type Language } from "./language.ts";
import { chinese } from "./languages/chinese.ts";
import { english } from "./languages/english.ts";

/** The first that claims a sentence reads it. */
const LANGUAGES: readonly Language[] = [chinese, english];

/** One sentence, code block or quotation. The `raw` texts of a comment add up to all of it. */
export interface Sentence {
  raw: string;
  /** As the cues see it; empty for code and quotations. */
  words: string;
  act: Act | "code" | "quotation";
  language: Language;
  /** Set on the first sentence of a paragraph or list item. */
  opens?: "paragraph" | "item";
  convention?: Convention;
}

/** Cues look at this much of a sentence, which bounds their cost. */
const MAX_SENTENCE_LENGTH = 500;
const LIST_MARK = /^[ \t]*(?:[-*+•]\s+(?:\[[ x]\]\s+)?|\(?\d{1,2}(?:[.)]\s+|[、）]))/;
/** Quotations, hidden notes, and the footer with which review bots ask for a reaction. */
const NOT_SPEECH = /^\s*(?:>|<!--|$|Useful\? React with)/;
const OPAQUE = /(`{1,3})[^`]{1,400}\1|https?:\/\/[^\s)>]+|\b(?:e\.g|i\.e|etc|vs|cf)\.|\.{3}|\?\)/gi;
const SENTENCE_END = new RegExp(
  [
    /[.?!][)"'*_]{0,3}\s+|[。？！；]\s*/,
    // People often end a sentence with nothing but a line break.
    /\n[ \t]{0,8}(?=[A-Z][a-z ]|\p{sc=Han})/u,
    // A further point may be tacked on as a clause.
    /[,;] (?=and (?:also|please|why)\b|also,? (?:please|why|can|could)\b)|[，,](?=另外|此外|还有|顺便)/,
  ].map(({ source }) => source).join("|"),
  "gu",
);

/** Reads one comment. */
export function sentencesOf(text: string): Sentence[] {
  return stretchesOf(text).flatMap((stretch) =>
    stretch.fence ? readCode(stretch) : blocksOf(stretch.raw).flatMap(readBlock)
  );
}

function readCode({ fence, lines, raw }: Stretch): Sentence {
  // A hunk with its header is the code under review, which the document supplies.
  const act = /^suggestion/i.test(fence?.info ?? "")
    ? "directive"
    : lines[0]?.startsWith("@@")
    ? "quotation"
    : "code";
  return { raw, words: "", act, language: english };
}

/** Paragraphs, list items and quoted lines, each with the blank lines after it. */
function blocksOf(prose: string): string[] {
  const blocks: string[] = [];
  let isOpen = false;
  for (const line of prose.split(/(?<=\n)/)) {
    const isQuoted = line.trimStart().startsWith(">");
    const isBlank = line.trim() === "";
    const continues = isBlank || (isOpen && !isQuoted && !LIST_MARK.test(line));
    if (continues && blocks.length > 0) blocks[blocks.length - 1] += line;
    else blocks.push(line);
    isOpen = !isBlank && !isQuoted;
  }
  return blocks;
}

function readBlock(block: string): Sentence[] {
  if (NOT_SPEECH.test(block)) {
    return [{ raw: block, words: "", act: "quotation", language: english }];
  }
  const mark = LIST_MARK.exec(block)?.[0] ?? "";
  // Blanked to the same length, so that a full stop in code or an address ends nothing.
  const masked = block.replace(OPAQUE, (match) => "x".repeat(match.length));
  const ends = [...masked.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length)
    .filter((end) => end > mark.length && end < block.length);
  return [0, ...ends].map((start, index) => {
    const raw = block.slice(start, ends[index]);
    const sentence = readSentence(raw, index === 0 ? raw.slice(mark.length) : raw);
    if (index === 0) sentence.opens = mark ? "item" : "paragraph";
    return sentence;
  });
}

function readSentence(raw: string, text: string): Sentence {
  const simple = simplify(text.slice(0, MAX_SENTENCE_LENGTH));
  const language = LANGUAGES.find(({ claims }) => claims(simple)) ?? english;
  const words = language.normalise(simple);
  const core = words.replace(/^[\s(\[,:;#-]+/, "").replace(language.filler, "");
  const asks = /\p{L}/u.test(words) &&
    /[?？][\s)"'*_!.]{0,5}(?:\S{1,3}\s*)?$/.test(text.trimEnd().slice(-16));
  const convention = conventionalLabel(text);
  const act = convention?.act ?? (
    asks || language.interrogative.test(core)
      ? firstMatch(language.questionCues, core) ?? hedged(words) ?? "question"
      : firstMatch(language.statementCues, core) ?? hedged(words) ?? "statement"
  );
  return { raw, words, act, language, convention };
}

/** "Maybe a map" proposes, though without its filler it is a mere scrap. */
function hedged(words: string): Act | undefined {
  return /^(?:maybe|perhaps) (?:an? |CODE|"|something)/.test(words) ? "proposal" : undefined;
}

function simplify(text: string): string {
  return text.toLowerCase()
    .replace(
      /^[_\p{Extended_Pictographic}\ufe0f ]{2,6}(?=potential|refactor|nitpick)|_ \| _/gu,
      " ",
    )
    .replace(/(`{1,3})[^`]+\1/g, "CODE")
    .replace(/!?\[([^\][]*)\]\([^)\s]*\)/g, "$1")
    .replace(/https?:\/\/\S+/g, "URL")
    .replace(/<\/?(?:img|a|br|p|b|sub|details|summary)\b[^<>]*>|(?<![\w.])@[\w.@-]+|\*+|~~/g, "")
    .replace(/-?[-=]>/g, "→")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}
