/** Cutting text into the terms that are indexed and searched for. FTS5 stems them afterwards. */

const CJK = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{scx=Thai}";
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SCRIPT_RUN = new RegExp(`[${CJK}]+|[^${CJK}]+`, "gu");
const IS_CJK = new RegExp(`[${CJK}]`, "u");
const HUMP =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const SIMPLE_WORD = /^(?:[A-Za-z][a-z]*|\d+)$/;

const MAX_QUERY_CHARACTERS = 2000;
const MAX_QUERY_TERMS = 32;
const SHORTEST_PREFIX = 3;
const STOP_WORDS = new Set(
  ("a an and are as at be by can did do does for from how i in is it of on or our should that " +
    "the this to was we what when where which who why with").split(" "),
);

/** Each identifier whole and in parts, and text without spaces as single letters and pairs. */
export function indexedText(texts: readonly string[]): string {
  const terms: string[] = [];
  for (const run of runsOf(texts.join("\n"))) {
    if (SIMPLE_WORD.test(run)) terms.push(run);
    else if (IS_CJK.test(run)) terms.push([...run].join(" "), pairsOf(run).join(" "));
    else terms.push(run, HUMP.test(run) ? run.split(HUMP).join(" ") : "");
  }
  return terms.join(" ");
}

/** One FTS5 expression for each term of a query. They hold only letters, so any text is safe. */
export function queryTerms(query: string): string[] {
  const runs = runsOf(query.slice(0, MAX_QUERY_CHARACTERS));
  const telling = runs.filter((run) => !STOP_WORDS.has(run.toLowerCase()));
  const terms = (telling.length > 0 ? telling : runs).flatMap((run) => {
    if (IS_CJK.test(run)) return ([...run].length > 1 ? pairsOf(run) : [run]).map(quoted);
    const whole = quoted(run) + (run.length >= SHORTEST_PREFIX && !/^\d/.test(run) ? "*" : "");
    const parts = run.split(HUMP);
    return parts.length > 1 ? `(${whole} OR (${parts.map(quoted).join(" AND ")}))` : whole;
  });
  return [...new Set(terms)].slice(0, MAX_QUERY_TERMS);
}

function runsOf(text: string): string[] {
  const words = text.normalize("NFKC").match(WORD) ?? [];
  return IS_CJK.test(words.join("")) ? words.flatMap((word) => word.match(SCRIPT_RUN)!) : words;
}

function pairsOf(run: string): string[] {
  const letters = [...run];
  return letters.slice(1).map((letter, index) => letters[index] + letter);
}

function quoted(term: string): string {
  return `"${term.toLowerCase()}"`;
}
