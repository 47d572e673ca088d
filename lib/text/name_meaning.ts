/** What the words of a name say of its value. */

import { WORD_LISTS, type WordList } from "./name_words.ts";
import { splitIdentifier } from "./words.ts";

let latest = { name: "", phrase: "" };

/** A name's words with spaces between. Many questions are asked of one name in a row. */
function phraseOf(name: string): string {
  if (name !== latest.name) latest = { name, phrase: splitIdentifier(name).join(" ") };
  return latest.phrase;
}

/** The test of whether a name holds an entry of a list. */
export function matching(list: WordList): (name: string) => boolean {
  const entries = (phrases: string | undefined, before: string, after: string): string[] =>
    phrases ? [`${before}(${phrases.replaceAll("(s)", "s?").replace(/,\s+/g, "|")})${after}`] : [];
  const alternatives = [
    ...entries(list.anywhere, "", ""),
    ...entries(list.first, "^", " .*"),
    ...entries(list.last, "", "$"),
    ...entries(list.whole, "^", "$"),
    ...Object.keys(list.patterns ?? {}),
  ];
  const pattern = new RegExp(`(^| )(${alternatives.join("|")})( |$)`);
  return (name) => pattern.test(phraseOf(name));
}

const mentions = Object.fromEntries(
  Object.entries(WORD_LISTS).map(([topic, list]) => [topic, matching(list)]),
) as Record<keyof typeof WORD_LISTS, (name: string) => boolean>;

/** The name of something that is drawn. `THEME_PRICE` and `BORDER_CROSSING_LIMIT` are not. */
export function isPresentation(name: string): boolean {
  const isDrawn = mentions.screen(name) ||
    (mentions.screenOrBusiness(name) && (!mentions.rule(name) || mentions.layout(name)));
  return isDrawn && !mentions.business(name) && !mentions.choice(name);
}

/** The name of classes, which are those of a style sheet or a library more often than of goods. */
export function namesCodeClasses(name: string): boolean {
  return /classes/i.test(name) && !mentions.business(name);
}

/** On a screen, the name of a size, a place or a movement. An upload's `MAX_WIDTH` is none. */
export function isLayout(name: string): boolean {
  return (mentions.layout(name) || /\.[xy]$/.test(name)) && !mentions.measured(name) &&
    !mentions.business(name);
}

/** On a screen, the name of a control's state or arrangement, and not of a limit or default. */
export function isWidget(name: string): boolean {
  return mentions.widget(name) && !isAmount(name) && !isDefault(name);
}

/** The name of a part of the program's own machinery, or of sample data. */
export function isPlumbing(name: string): boolean {
  return mentions.machinery(name) || (mentions.sample(name) && !mentions.rule(name));
}

/** The name of a made-up value. `SAMPLE_RATE` is none. */
export function isExample(name: string): boolean {
  return mentions.example(name) && !isAmount(name) && !mentions.category(name);
}

/** The name of a default, or of a switch for a feature. */
export const isDefault = mentions.default;
/** The name of what a form or a store holds before anything has happened. */
export const isBlankState = mentions.blankState;
/** The name of the columns or rows that a query asks for, as Prisma writes them. */
export const isQueryPart = mentions.queryPart;
/** The name of text that is written for people to read, or of code in another language. */
export const isWording = mentions.wording;
/** A name that starts by saying what kind of wording it is, as `subjectPasswordReset` does. */
export const startsAsWording = mentions.kindOfWording;
/** The name of a string that only says where to find something else. */
export const isLookupKey = mentions.lookupKey;
/** The name of an amount. */
export const isAmount = mentions.amount;
/** The name of a group of settings. */
export const isSettings = mentions.settings;
/** The name of a pattern that data is held to. */
export const isFormat = mentions.format;
/** The name of places in a page's markup. */
export const isSelectors = mentions.selectors;
/** The name of a variable of the environment, as in `TOKEN_ENV`. */
export const isVariableName = mentions.variable;

/** Whether a string only repeats its constant's name, as in `POOL_SIZE = "db.pool-size"`. */
export function spellsOut(name: string, text: string): boolean {
  const said = new Set(splitIdentifier(text));
  return splitIdentifier(name).every((word) => said.has(word));
}

/** `MAX_ITEMS`, with or without a leading underscore. */
export function isShouted(name: string): boolean {
  return /^_*\p{Lu}[\p{Lu}\d_]+$/u.test(name);
}
