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

/** `sentence` with blanks for "to prevent abuse" and its like, so that every offset is kept. */
export function withoutPurposes(sentence: string): string {
  return sentence.replace(PURPOSE, (words) => " ".repeat(words.length));
}
