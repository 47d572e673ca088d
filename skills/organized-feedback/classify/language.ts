/** What the classifier needs to know of a human language. */

import type { Necessity, Scope } from "../types.ts";

/** What one sentence does. */
export type Act =
  /** Tells or asks for a change outright: "Rename this", "Could you add a test?" */
  | "directive"
  /** Puts a change forward: "We should cache this", "A map would be simpler". */
  | "proposal"
  /** A proposal in the shape of a question: "Why not use a map?" */
  | "leading-question"
  /** Names a fault and leaves the change implied: "This leaks the handle". */
  | "complaint"
  /** Has words that requests use, but so do explanations: "We need the lock first". */
  | "hint"
  /** Seeks information: "When is this null?" */
  | "question"
  /** Says that something is unclear without asking: "I don't follow". */
  | "doubt"
  /** Says that a change was or will be made: "Done", "I'll move it". */
  | "report"
  /** Responds to what was said before: "Yes, because…", "Good point". */
  | "answer"
  /** Gives context: "Note that…", "This is how the old code did it". */
  | "explanation"
  /** Thanks, praise, approval and housekeeping. */
  | "courtesy"
  /** Points at an earlier comment: "Ditto". */
  | "repeat"
  /** Matches no cue. */
  | "statement";

/** A pattern and what it signals. In a list of cues, the first that matches decides. */
export type Cue<Meaning> = readonly [meaning: Meaning, pattern: RegExp];

/**
 * The rules of one language. All patterns see a sentence as `normalise` leaves it.
 *
 * To add a language, write one in `languages/` and list it in `LANGUAGES`.
 */
export interface Language {
  /** Whether a sentence is to be read by these rules. */
  claims(sentence: string): boolean;
  /** Irons out spelling. Its input is in lower case, with `CODE` and `URL` for those things. */
  normalise(sentence: string): string;
  /** Words at the start that change nothing about the act, such as "also" or "I think". */
  filler: RegExp;
  /** Marks a question that may lack its question mark. */
  interrogative: RegExp;
  /** For questions; one that matches none is a `question`. */
  questionCues: readonly Cue<Act>[];
  /** For other sentences, without their filler. */
  statementCues: readonly Cue<Act>[];
  /** A start that shows the sentence to be a response. */
  responds: RegExp;
  /** Starts a question that is whole, and not a fragment with a question mark. */
  wholeQuestion: RegExp;
  /** Starts a question that doubts the code, so that a reason after it asks for a change. */
  challenge: RegExp;
  /** Says that a request need not hold up the merge. */
  waives: RegExp;
  /** Shows a sentence to be about its writer or their past, and not about the code. */
  musing: RegExp;
  /** Takes back what its writer asked for earlier. */
  withdraws: RegExp;
  /** A start that announces a further point. */
  newPoint: RegExp;
  /** Ties a sentence to the point before it. */
  samePoint: RegExp;
  /** Words that show a text to be a sentence of this language and not a scrap or another's. */
  grammar: RegExp;
  /** Words with which a plain statement about code takes issue with it. */
  objection: RegExp;
  /** The words that say what a sentence is about. */
  topics(sentence: string): string[];
  scopeCues: readonly Cue<Scope>[];
  necessityCues: readonly Cue<Necessity>[];
}

/** Writes patterns in which `{name}` stands for any word of a class. */
export interface PatternWriter {
  /** One pattern that matches if any of the given ones does. */
  anyOf(...patterns: string[]): RegExp;
  cue<Meaning>(meaning: Meaning, ...patterns: string[]): Cue<Meaning>;
}

/**
 * A {@link PatternWriter} for these word classes. In a pattern `<` and `>` are word boundaries and
 * `…` is a gap of bounded length, so that no pattern backtracks badly.
 */
export function patternWriter(classes: Readonly<Record<string, string>>): PatternWriter {
  const expand = (pattern: string): string =>
    pattern.replace(/\{([a-z]+)\}/gi, (_, name: string) => {
      if (!(name in classes)) throw new ReferenceError(`No word class "${name}"`);
      return `(?:${expand(classes[name].trim().split(/\s*,\s+/).join("|"))})`;
    });
  const anyOf = (...patterns: string[]): RegExp =>
    new RegExp(
      patterns.map(expand).join("|")
        .replace(/(?<!\(\?)<|>/g, "\\b").replaceAll("…", ".{0,90}"),
    );
  return { anyOf, cue: (meaning, ...patterns) => [meaning, anyOf(...patterns)] };
}

/** The meaning of the first cue that matches. */
export function firstMatch<Meaning>(
  cues: readonly Cue<Meaning>[],
  text: string,
): Meaning | undefined {
  return cues.find(([, pattern]) => pattern.test(text))?.[0];
}
