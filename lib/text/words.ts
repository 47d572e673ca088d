/** Cutting text and identifiers into the words that a search compares. */

/** The inside of a character class: the scripts that are written without spaces between words. */
export const UNSPACED_SCRIPTS: string = ["Han", "Hiragana", "Katakana", "Hangul", "Thai"]
  .map((script) => `\\p{scx=${script}}`).join("");

/** English words that say nothing about what is sought. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  ("a an and are as at be by can did do does for from how i in is it of on or our should that " +
    "the this to was we what when where which who why with").split(" "),
);

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SCRIPT_RUN = new RegExp(`[${UNSPACED_SCRIPTS}]+|[^${UNSPACED_SCRIPTS}]+`, "gu");
const UNSPACED = new RegExp(`[${UNSPACED_SCRIPTS}]`, "u");

/**
 * Where a capital starts a word. The last capital of a run does so only before two small letters,
 * so `URLs` stays whole. The ids of facts are cut here, so it must never change.
 */
const CASE_BOUNDARY = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;

/** Where one word of an identifier ends and the next starts: at a capital or a number. */
export const HUMP: RegExp = new RegExp(
  `${CASE_BOUNDARY.source}|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})`,
  "u",
);

/** `max Upload2 URLs` for `maxUpload2URLs`. */
export function spaceCamelCase(text: string): string {
  return text.replace(CASE_BOUNDARY, " ");
}

/** Whether `text` holds a letter of one of the {@link UNSPACED_SCRIPTS}. */
export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text);
}

/** The runs of letters and digits in `text`, cut where an unspaced script starts or ends. */
export function runsOf(text: string): string[] {
  const words = text.normalize("NFKC").match(WORD) ?? [];
  return isUnspaced(text) ? words.flatMap((word) => word.match(SCRIPT_RUN)!) : words;
}

/** The lower-case words of an identifier, path or phrase, whatever its style. */
export function splitIdentifier(text: string): string[] {
  return runsOf(text).flatMap((run) => run.split(HUMP)).map((word) => word.toLowerCase());
}

/** Each two neighbouring letters, which stand in for words in an unspaced script. */
export function pairsOf(run: string): string[] {
  const letters = [...run];
  return letters.slice(1).map((letter, index) => letters[index] + letter);
}
