/** Cutting a comment into its intents. A reason, an example or a courtesy is no intent of its own. */

import type { Sentence } from "./sentences.ts";

const REQUESTS = new Set(["directive", "leading-question", "proposal", "complaint"]);

interface Passage {
  sentences: Sentence[];
  /** The last sentence in it that asks for something. */
  point?: Sentence;
  topics: Set<string>;
}

/** Runs of sentences, one per intent, that together are the whole comment. */
export function splitIntents(sentences: readonly Sentence[]): Sentence[][] {
  const passages: Passage[] = [{ sentences: [], topics: new Set() }];
  // What leads up to a point, from the start of its paragraph or its "Also", goes with it.
  let lead: Sentence[] = [];
  for (const sentence of sentences) {
    let passage = passages[passages.length - 1];
    if (sentence.opens || announces(sentence)) {
      extend(passage, lead);
      lead = [];
    }
    lead.push(sentence);
    if (!isPoint(sentence)) continue;
    if (startsAfresh(lead, passage)) {
      if (!lead[0].opens && !announces(lead[0])) extend(passage, lead.splice(0, lead.length - 1));
      passages.push(passage = { sentences: [], topics: new Set() });
    }
    extend(passage, lead);
    passage.point = sentence;
    lead = [];
  }
  extend(passages[passages.length - 1], lead);
  return passages.map((passage) => passage.sentences);
}

function extend(passage: Passage, sentences: readonly Sentence[]): void {
  for (const sentence of sentences) {
    passage.sentences.push(sentence);
    for (const topic of topicsOf(sentence)) passage.topics.add(topic);
  }
}

/** Whether a sentence asks for something. */
export function isPoint({ act, words }: Sentence): boolean {
  return words !== "" && (act === "question" || REQUESTS.has(act));
}

function announces({ words, language, convention }: Sentence): boolean {
  return convention !== undefined || language.newPoint.test(words);
}

function startsAfresh(lead: readonly Sentence[], { point, topics }: Passage): boolean {
  if (!point) return false;
  if (lead[0].opens === "item" || announces(lead[0])) return true;
  // Unannounced, it takes two outright points with nothing to tie them together.
  const next = lead[lead.length - 1];
  const acts = [point.act, next.act];
  const areOutright = acts.includes("directive") &&
    acts.every((act) => act === "directive" || act === "question");
  const own = topicsOf(next);
  return areOutright && own.length > 1 && topics.size > 0 &&
    !next.language.samePoint.test(next.words) && !own.some((topic) => topics.has(topic));
}

/** The words and code spans that say what a sentence is about. */
export function topicsOf({ raw, words, language }: Sentence): string[] {
  if (words === "") return [];
  return [...language.topics(words), ...raw.match(/`[^`]{1,80}`/g) ?? []];
}
