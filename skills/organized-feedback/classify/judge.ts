/** From the acts of a passage's sentences to what the passage as a whole does. */

import type { Kind } from "../types.ts";
import type { Role } from "./roles.ts";
import type { Sentence } from "./sentences.ts";

type Acts = readonly Sentence["act"][];

/** The first row with an act that the passage has gives its kind. */
type Precedence = readonly (readonly [Acts, Kind])[];

const RAISING: Precedence = [
  [["directive", "leading-question"], "request-for-change"],
  [["proposal", "complaint"], "request-for-change"],
  [["question", "doubt"], "question"],
  [["report", "answer", "explanation"], "supplement"],
  [["hint"], "request-for-change"],
  [["courtesy"], "supplement"],
];

const FOLLOWING_UP: Precedence = [
  [["directive", "leading-question"], "request-for-change"],
  [["question"], "question"],
  [["proposal"], "request-for-change"],
  [["doubt"], "question"],
  [["report", "answer", "courtesy", "explanation"], "supplement"],
  [["complaint", "hint"], "request-for-change"],
];

const RESPONDING: Precedence = [
  [["report"], "supplement"],
  [["question", "leading-question"], "question"],
  [["answer", "courtesy", "explanation", "proposal", "complaint", "hint", "doubt"], "supplement"],
  [["directive"], "request-for-change"],
];

/** The kind that a passage's own words show, or `unknown`. */
export function judge(sentences: readonly Sentence[], role: Role): Kind {
  const spoken = sentences.filter(({ act }) => act !== "quotation");
  if (spoken.length === 0) return "supplement";
  const acts = new Set(spoken.map(({ act }) => act));
  const label = spoken[0].convention?.act;
  if (label) {
    if (label === "directive") return "request-for-change";
    if (label === "question" && !acts.has("directive")) return "question";
  }
  const precedence = precedenceFor(spoken, role);
  if (role === "responder" && (acts.has("question") || acts.has("leading-question"))) {
    if (spoken.some(asksOutright)) return "question";
    if (spoken.length > 1) return "supplement";
  }
  if (precedence === RAISING && isArguedDoubt(spoken)) return "request-for-change";
  return precedence.find(([row]) => row.some((act) => acts.has(act)))?.[1] ?? "unknown";
}

function asksOutright({ act, words, language }: Sentence): boolean {
  return (act === "question" || act === "leading-question") && language.wholeQuestion.test(words);
}

/** "Why is this skipped? It works on Windows." has answered its own question. */
function isArguedDoubt([first, ...rest]: readonly Sentence[]): boolean {
  return first.act === "question" && first.language.challenge.test(first.words) &&
    rest.length > 0 &&
    rest.every(({ act, words, language }) =>
      (act === "statement" || act === "hint") && !language.musing.test(words)
    );
}

/** A comment that reads like a response is one, wherever the document puts it. */
function precedenceFor(spoken: readonly Sentence[], role: Role): Precedence {
  if (role === "responder") return RESPONDING;
  const has = (...acts: Acts): boolean => spoken.some(({ act }) => acts.includes(act));
  const [{ act, words, language }] = spoken;
  const opensAsResponse = language.responds.test(words);
  if (has("directive", "leading-question") && !opensAsResponse) return RAISING;
  if (has("report") && (act === "report" || !has("directive", "question"))) return RESPONDING;
  return role === "follower" || opensAsResponse ? FOLLOWING_UP : RAISING;
}
