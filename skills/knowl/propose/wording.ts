/** What the wording of English prose shows: a rule, a reason, or words that lean on others. */

import { plainText } from "../../../lib/documents/blocks.ts";

const MAX_TITLE = 90;

/** Matches any of some phrases, which commas part, as whole words. */
export function phrases(list: string, { atStart = false } = {}): RegExp {
  const choices = list.split(",").map((phrase) => phrase.trim()).filter(Boolean).join("|");
  return new RegExp(`${atStart ? "^\\W*" : "\\b"}(?:${choices})(?![\\w'-])`, "i");
}

/** "Amounts must be in cents." */
const OBLIGATION = phrases(`
  must, mustn't, never, always, do not, don't, should, shouldn't, may not, cannot, can't, avoid,
  prefer, preferred, required, requires, forbidden, not allowed, only, make sure, ensure,
  instead of, rather than, has to, have to, needs to, need to, by convention, source of truth
`);
/** "Keep queries in the store." */
const ORDER = phrases(
  `use, keep, put, place, add, wrap, name, call, pass, return, throw, raise, treat, store, define,
  declare, import, export, write, follow, update, register, validate, check, handle, include, mark,
  prefix, extend, reuse, go through, leave, let, favor, favour, no, create, set, log, move, scope`,
  { atStart: true },
);
/** "..., because the bank rounds down." */
const REASON = phrases(`
  because, so that, otherwise, since(?! \\S+ ?\\d| #| v?\\d), to avoid, to prevent, to keep, the reason,
  which means, which would, or else, so it, so we, so they, so the, so a
`);
/** "We chose polling." */
const DECISION = phrases(`
  (?<!has )decided, we chose, i chose, opted, went with, settled on, deliberately, intentionally,
  intentional, on purpose, by design, trade-off, tradeoff, ruled out, we rejected, decision:
`);
/** "Sessions live in Redis": a verb makes a sentence of what would be a label. */
const STATEMENT = phrases(`
  is, are, has, have, uses, lives, live, runs, returns, holds, owns, means, goes, does, will, can,
  handles, keeps, stores, reads, writes, calls, takes, gets, comes, belongs, belong, throws
`);
/** "This is why ...": what it speaks of stands in an earlier passage. */
const LEANS_BACK = phrases(
  `this(?! project| repo| repository| codebase| package| app| application| module), that, these,
  those, it, its, it's, they, then, otherwise, also, however, but, and, or, so, instead, here(?:'s)?,
  for example, for instance, e\\.g, example, examples, see, finally, next, now, both, such, same,
  alternatively, additionally, again, once, after that, in that case, in this case, if so, if not,
  everything else, provides, contains, handles, a similar, similarly, likewise, moreover,
  furthermore, therefore, thus, hence, (?:\\w+ly )?because(?![^.]*\\x2c), the reason,
  the (?:hook|function|method|command|script|tool|latter|former|same|other) (?!CODE)\\w+`,
  { atStart: true },
);
const POINTS_AWAY = phrases(`
  the following, as follows, (?:below|above)(?! [\\d(]| CODE| the | an? | zero), like this, like so,
  (?:that|the) (?:last|previous|preceding) (?:rule|point|section|example|step), one without the other,
  this (?:file|document|guide|section|rule documents), these (?:rules|instructions|guidelines|steps)
`);

/** The words outside code spans and link targets, on one line. */
export function proseOf(text: string): string {
  return plainText(text.replace(/`[^`]*`/g, "CODE")).replaceAll("’", "'").replace(/\s+/g, " ");
}

export function wordCount(text: string): number {
  return proseOf(text).match(/[\p{L}\p{N}][^\s]*/gu)?.length ?? 0;
}

/** The sentences of a paragraph. A stop in a code span or an abbreviation ends none. */
export function sentencesOf(text: string): string[] {
  const flat = text.replace(/\s+/g, " ").trim();
  const masked = flat.replace(/`[^`]*`|\b(e\.g|i\.e|etc|vs|cf)\./gi, (it) => "X".repeat(it.length));
  const ends = [...masked.matchAll(/[.!?][*_)"]* (?=[^a-z])/g)].map((it) =>
    it.index + it[0].length
  );
  return [0, ...ends].map((start, at) => flat.slice(start, ends[at]).trim()).filter(Boolean);
}

export function statesRule(text: string): boolean {
  const clauses = sentencesOf(text).flatMap((sentence) => proseOf(sentence).split(/: | [-–—] /));
  return OBLIGATION.test(proseOf(text)) || clauses.some((clause) => ORDER.test(clause));
}

export function givesReason(text: string): boolean {
  return REASON.test(proseOf(text));
}

export function statesDecision(text: string): boolean {
  return DECISION.test(proseOf(text));
}

export function isStatement(text: string): boolean {
  return STATEMENT.test(proseOf(text));
}

/** Whether it can be understood without the text round it. */
export function standsAlone(text: string): boolean {
  const prose = proseOf(text).trim();
  return !LEANS_BACK.test(prose) && !POINTS_AWAY.test(prose) && !/[:?]$/.test(prose);
}

/** The first sentence, cut at a word, after the topic that it stands under. */
export function titleOf(text: string, topic?: string): string {
  const [lead, item, more] = text.split("\n");
  // One item under the words that announce it says more than those words do.
  const [first = ""] = sentencesOf(item && more === undefined ? item.slice(2) : lead);
  const sentence = unmarked(first).replace(/[.:;]$/, "");
  const label = topic && unmarked(topic).replace(/^(:\w+:)?[^\p{L}]*|:$/gu, "");
  const isTold = !label || sentence.toLowerCase().includes(label.toLowerCase());
  const title = isTold || label.length > MAX_TITLE / 2 ? sentence : `${label}: ${sentence}`;
  if (title.length <= MAX_TITLE) return title;
  return `${title.slice(0, MAX_TITLE).replace(/[\s,;:(]+\S*$/, "")}…`;
}

/** Without markup, but a `*` in a code span is part of a glob. */
export function unmarked(text: string): string {
  const kept = text.replaceAll("\0", "").replace(/`[^`]*`/g, (code) => code.replaceAll("*", "\0"));
  return plainText(kept).replaceAll("\0", "*").replace(/\s+/g, " ").trim();
}
