/** Numbers as prose writes them: "1,500", "twenty-five", "half an", "two and a half". */

const SMALL_NUMBERS = ("zero one two three four five six seven eight nine ten eleven twelve " +
  "thirteen fourteen fifteen sixteen seventeen eighteen nineteen").split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: Record<string, number> = { hundred: 100, thousand: 1e3, k: 1e3, million: 1e6 };

const DIGITS = String.raw`\d{1,3}(?:[,_]\d{3}){1,5}(?:\.\d{1,9})?|\d{1,15}(?:\.\d{1,9})?`;
const SPELLED = `(?:${TENS.join("|")})(?:[- ](?:${SMALL_NUMBERS.slice(1, 10).join("|")}))?|` +
  SMALL_NUMBERS.toReversed().join("|");
const ARTICLE = "(?:half |a quarter of )?an?(?= (?:minute|hour|day|week|fortnight|month|year)\\b)";
/** "Every minute" leaves out its number. */
const EVERY = "(?<=\\bevery )(?=(?:minute|hour|day|week|month)\\b)";

/** The source of a pattern for one number. */
export const NUMBER =
  `(?:${DIGITS}|${SPELLED}|${ARTICLE}|${EVERY}|twice)(?: (?:hundred|thousand|million)(?: (?:and )?(?:${SPELLED})\\b)?| and a half|k\\b)?`;

/** The value of a text that {@link NUMBER} matched. */
export function valueOf(text: string): number {
  const [whole, half] = text.toLowerCase().replace(/[,_]/g, "").split(" and a ");
  if (!whole) return 1;
  if (half) return valueOf(whole) + 0.5;
  let value = 0;
  for (const word of whole.match(/[\d.]+|[a-z]+/g)!) {
    if (word === "half") return 0.5;
    if (word === "twice") return 2;
    if (word === "quarter") return 0.25;
    if (word === "and") continue;
    if (word in SCALES) value *= SCALES[word];
    else if (TENS.includes(word)) value += 20 + 10 * TENS.indexOf(word);
    else if (SMALL_NUMBERS.includes(word)) value += SMALL_NUMBERS.indexOf(word);
    else value += word.startsWith("a") ? 1 : Number(word);
  }
  return value;
}

/** The word that a number from 1 to 99 starts with. */
export function firstWordOf(number: number): string | undefined {
  return number < 1 ? undefined : SMALL_NUMBERS[number] ?? TENS[Math.floor(number / 10) - 2];
}
