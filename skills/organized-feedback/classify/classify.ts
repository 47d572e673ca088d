/** The embedded classifier: split, judge, reflect, weigh and merge. */

import { type Thread, threadsOf, unitsOf } from "../review/threads.ts";
import { type Finding, KINDS } from "../taxonomy.ts";
import type { Review } from "../types.ts";
import { judge } from "./judge.ts";
import { type Intent, mergeIntents } from "./merge.ts";
import { reflect, type Setting, wasActedOn } from "./reflect.ts";
import { rolesIn } from "./roles.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { splitIntents } from "./split.ts";
import { necessityOf, scopeOf } from "./weigh.ts";

/** Findings for every unit, in reading order; of one unit's findings, the weightiest is first. */
export function classify(review: Review): Finding[] {
  return mergeIntents(intentsOf(review));
}

function* intentsOf({ units, author }: Review): Generator<Intent> {
  for (const thread of threadsOf(units)) yield* intentsOfThread(thread, author);
}

function intentsOfThread(thread: Thread, pullAuthor: string | undefined): Intent[] {
  const units = unitsOf(thread);
  const roles = rolesIn(thread, pullAuthor);
  const readings = units.map(({ text }) => sentencesOf(text));
  return units.flatMap((unit, index) => {
    const role = roles[index];
    const response = readings[index + 1] ?? [];
    const setting = { unit, role, state: thread.review?.state, response };
    const intentOf = (sentences: Sentence[]): Intent => ({
      ...assess(sentences, setting),
      text: sentences.map(({ raw }) => raw).join("").trim(),
      unit,
      root: thread.root,
      sentences,
    });
    const whole = intentOf(readings[index]);
    const passages = whole.kind === "supplement" ? [] : splitIntents(readings[index]);
    if (passages.length < 2) return [whole];
    return passages.map(intentOf).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  });
}

function assess(
  sentences: readonly Sentence[],
  setting: Setting,
): Pick<Intent, "kind" | "scope" | "necessity" | "isRepeat"> {
  const judged = judge(sentences, setting.role);
  const isReasonForChange = judged === "supplement" && setting.role === "opener" &&
    wasActedOn(setting) && sentences.some(({ act }) => act === "explanation");
  const kind = judged === "unknown" || isReasonForChange ? reflect(sentences, setting) : judged;
  const isRepeat = judged === "unknown" && setting.role !== "responder" &&
    sentences.some(({ act }) => act === "repeat");
  if (kind !== "request-for-change") return { kind, scope: null, necessity: null, isRepeat };
  const necessity = necessityOf(sentences, setting.unit.state);
  return { kind, scope: scopeOf(sentences), necessity, isRepeat };
}
