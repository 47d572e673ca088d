/** Answers that fit an agent's context, and that say where they were cut. */

const MAX_ANSWER_CHARACTERS = 24_000;

/** Tried in turn until the answer fits. */
const CUTS = [
  { characters: 20_000, items: 400 },
  { characters: 20_000, items: 100 },
  { characters: 2000, items: 50 },
  { characters: 500, items: 25 },
  { characters: 200, items: 10 },
  { characters: 200, items: 5 },
];
const LAST_CUT = { characters: 100, items: 2 };

type Cut = typeof LAST_CUT;

/** `value` as JSON, with its long texts and lists shortened as little as need be. */
export function boundedJson(value: unknown): string {
  for (const cut of CUTS) {
    const json = shortenedJson(value, cut);
    if (json.length <= MAX_ANSWER_CHARACTERS) return json;
  }
  return shortenedJson(value, LAST_CUT);
}

export function shortened(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters).toWellFormed()}… (${
    text.length - characters
  } more characters)`;
}

function shortenedJson(value: unknown, { characters, items }: Cut): string {
  return JSON.stringify(value, (_key, part: unknown) => {
    if (typeof part === "string") return shortened(part, characters);
    if (!Array.isArray(part) || part.length <= items) return part;
    return [...part.slice(0, items), `… (${part.length - items} more)`];
  });
}
