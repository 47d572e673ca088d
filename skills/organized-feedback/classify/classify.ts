/** The embedded classifier: split, judge, reflect, weigh and merge. */

import { type BotFinding, isFromBot, readBotComment, readBotReport } from "../bots/findings.ts";
import { sameAuthor, type Thread, threadsOf, unitsOf } from "../review/threads.ts";
import { type Finding, KINDS, NECESSITIES, SCOPES } from "../taxonomy.ts";
import type { Kind, Necessity, Review, Scope } from "../types.ts";
import { judge } from "./judge.ts";
import { type Cue, firstMatch, type Language } from "./language.ts";
import { type Intent, isWork, mergeIntents } from "./merge.ts";
import { reflect, type Setting, wasActedOn } from "./reflect.ts";
import { rolesIn } from "./roles.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { isPoint, splitIntents } from "./split.ts";

/** What a unit says, before it is placed in its thread. */
type Said = Omit<Intent, "unit" | "root">;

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
  const bots = units.map((unit) => isFromBot(unit) ? readBotComment(unit.text) : undefined);
  const readings = units.map(({ text }, index) => sentencesOf(bots[index]?.text ?? text));
  const intents = units.map((unit, index) => {
    const response = readings[index + 1] ?? [];
    const setting = { unit, role: roles[index], state: thread.review?.state, response };
    const bot = bots[index];
    const said = bot && saidByBot(bot, setting) || saidIn(readings[index], setting);
    return said.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
      .map((intent): Intent => ({ ...intent, unit, root: thread.root }));
  });
  markWithdrawn(intents);
  return intents.flat();
}

function saidIn(sentences: Sentence[], setting: Setting): Said[] {
  const whole = assess(sentences, setting);
  const passages = whole.kind === "supplement" ? [] : splitIntents(sentences);
  const said = passages.length < 2 ? [whole] : passages.map((passage) => assess(passage, setting));
  // "None of this is blocking" speaks for all the points after it.
  if (said.length > 1 && !isPoint(sentences[0]) && isWaived(sentences.slice(0, 1))) {
    for (const point of said) point.necessity &&= "nice-to-have";
  }
  return isStatus(whole, setting) ? [weighed("supplement", sentences)] : said;
}

/** What a program posts in the conversation is its status, unless it asks for something outright. */
function isStatus({ kind, sentences }: Said, { unit }: Setting): boolean {
  if (!isFromBot(unit)) return false;
  const asks = sentences.some(({ act }) => act === "directive" || act === "question");
  return kind === "unknown" || (unit.state === "CONVERSATION" && !asks);
}

/** Nothing for a bot's reply or plain prose, which is read like anybody's. */
function saidByBot(comment: BotFinding, setting: Setting): Said[] | undefined {
  const { unit, role } = setting;
  if (role !== "opener") return undefined;
  if (unit.level === "comment") return [assessFinding(comment)];
  const report = readBotReport(unit.text);
  if (!report) return comment.necessity && [assessFinding(comment)];
  if (report.findings.length === 0 && comment.necessity) return [assessFinding(comment)];
  const isVerdict = report.findings.length === 0 && unit.state === "CHANGES_REQUESTED";
  const context = isVerdict
    ? assess(sentencesOf(report.context), setting)
    : { ...weighed("supplement", []), text: report.context };
  const isEmpty = report.context === "" && report.findings.length > 0;
  return [...report.findings.map(assessFinding), ...isEmpty ? [] : [context]];
}

function assess(sentences: Sentence[], setting: Setting): Said {
  const judged = judge(sentences, setting.role);
  const isReasonForChange = judged === "supplement" && setting.role === "opener" &&
    wasActedOn(setting) && sentences.some(({ act }) => act === "explanation");
  const kind = judged === "unknown" || isReasonForChange ? reflect(sentences, setting) : judged;
  const isRepeat = judged === "unknown" && setting.role !== "responder" &&
    sentences.some(({ act }) => act === "repeat");
  return { ...weighed(kind, sentences, setting.unit.state), isRepeat };
}

/** A bot points at code to have it changed, unless it only praises or asks. */
function assessFinding({ text, location, necessity }: BotFinding): Said {
  const sentences = sentencesOf(text);
  const judged = judge(sentences, "opener");
  const isPraise = judged === "supplement" && (text === "" || sentences[0].act === "courtesy");
  const kind = !necessity && (isPraise || judged === "question") ? judged : "request-for-change";
  return {
    ...weighed(kind, sentences),
    ...necessity && !isWaived(sentences) && { necessity },
    location,
  };
}

function weighed(kind: Kind, sentences: Sentence[], state?: string): Said {
  const isRequest = kind === "request-for-change";
  return {
    kind,
    scope: isRequest ? scopeOf(sentences) : null,
    necessity: isRequest ? necessityOf(sentences, state) : null,
    text: sentences.map(({ raw }) => raw).join("").trim(),
    sentences,
    isRepeat: false,
  };
}

/**
 * "Never mind" takes back its writer's latest point in the thread. After a comment with several
 * points it is not clear which, so all stay open.
 */
function markWithdrawn(byUnit: readonly Intent[][]): void {
  const latest = new Map<string | undefined, Intent[]>();
  for (const intents of byUnit) {
    const [{ unit, sentences }] = intents;
    const writer = unit.author?.toLowerCase();
    const work = intents.filter(isWork);
    for (const intent of work) {
      intent.isWithdrawn = /^~~[^~]+~~(?:\s*edit\b.*)?$/is.test(intent.text);
    }
    if (work.length > 0) {
      latest.set(writer, work);
    } else if (takesBack(sentences)) {
      const [point, ...others] = latest.get(writer) ?? [];
      if (point && others.length === 0 && sameAuthor(point.unit, unit)) point.isWithdrawn = true;
    }
  }
}

/** In the middle of a long reply, "never mind" is about some detail of the argument. */
function takesBack(sentences: readonly Sentence[]): boolean {
  const spoken = sentences.filter(({ words }) => words !== "");
  return [...spoken.slice(0, 2), ...spoken.slice(-1)]
    .some(({ words, language }) => language.withdraws.test(words));
}

/** The widest scope that any sentence shows. */
function scopeOf(sentences: readonly Sentence[]): Scope {
  const found = matchesOf(sentences, (language) => language.scopeCues);
  return SCOPES.findLast((scope) => found.includes(scope)) ?? "local";
}

/** Whether the writer says that this need not hold up the merge, which outweighs all else. */
function isWaived(sentences: readonly Sentence[]): boolean {
  return sentences.some(({ words, language }) => language.waives.test(words));
}

/** What the reviewer's label says, else what the words and the review's verdict imply. */
function necessityOf(sentences: readonly Sentence[], summaryState?: string): Necessity {
  if (isWaived(sentences)) return "nice-to-have";
  const labelled = sentences.find(({ convention }) => convention?.necessity);
  if (labelled?.convention?.necessity) return labelled.convention.necessity;
  const found = matchesOf(sentences, (language) => language.necessityCues);
  const stated = NECESSITIES.find((necessity) => found.includes(necessity));
  return stated ?? (summaryState === "CHANGES_REQUESTED" ? "must-fix" : "should-fix");
}

function matchesOf<Meaning>(
  sentences: readonly Sentence[],
  cuesOf: (language: Language) => readonly Cue<Meaning>[],
): (Meaning | undefined)[] {
  return sentences.map(({ words, language }) => firstMatch(cuesOf(language), words));
}
