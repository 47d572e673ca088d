/** The output file: `Organized Feedback`, and `Unknown Items` if there are any. No audit. */

import { escapeLine } from "../../../lib/markdown/write.ts";
import { sameAuthor, type Thread, threadsOf, unitsOf } from "../review/threads.ts";
import { type Finding, KINDS, NECESSITIES, type Passage } from "../taxonomy.ts";
import type { Unit } from "../types.ts";
import { carryOver } from "./carry_over.ts";
import { type Entry, HEADINGS, renderEntry, type Voice } from "./entry.ts";

/** Where a unit stands. */
interface UnitInThread {
  unit: Unit;
  thread: Thread;
  /** Whether someone else wrote in the thread after it. */
  isAnswered: boolean;
}

type Placed = UnitInThread & Passage;

/** Writes the file's text, with the ticks and notes of `previous`. Every ref of every finding is in it. */
export function renderReport(
  findings: readonly Finding[],
  { units, previous }: { units: readonly Unit[]; previous?: string },
): string {
  const places = placesOf(units);
  const passagesOf = ({ refs, passages, location }: Finding): Placed[] =>
    (passages ?? refs.map((ref) => ({ ref, location, text: places.get(ref)!.unit.text })))
      .map((passage) => ({ ...passage, ...places.get(passage.ref)! }));
  const ranked = findings.toSorted((a, b) => rank(a) - rank(b));
  const asides = Map.groupBy(
    ranked.filter(({ kind }) => kind === "supplement").flatMap(passagesOf),
    ({ thread }) => thread,
  );
  // A thread's supplements are shown once, under the first item that comes from it. What a bot
  // prints around its findings has nothing to do with the first of them.
  const takeAsides = ({ thread, location }: Placed): Voice[] => {
    if (location && thread.root.level === "review") return [];
    const passages = asides.get(thread) ?? [];
    asides.delete(thread);
    return passages.map((aside) => ({ ...voiceOf(aside), facts: ["supplement"], isAside: true }));
  };
  const entryOf = (finding: Finding): Entry => {
    const { kind, scope, necessity, text } = finding;
    const passages = passagesOf(finding);
    const isDone = passages.every(({ thread, isWithdrawn }) => isWithdrawn || isResolved(thread));
    return {
      box: isDone ? "x" : " ",
      labels: [
        `**${kind}**`,
        necessity && `Necessity: ${necessity}`,
        scope && `Change-Scope: ${scope}`,
      ]
        .flatMap((label) => label ?? []),
      summary: passages.some((passage) => passage.text === text) ? undefined : text,
      voices: passages.flatMap((passage) => [workVoiceOf(passage), ...takeAsides(passage)]),
    };
  };
  const work = ranked.filter(({ kind }) => kind !== "supplement" && kind !== "unknown").map(
    entryOf,
  );
  const unknown = ranked.filter(({ kind }) => kind === "unknown").map(entryOf);
  const context = [...asides.values()].map(contextOf);
  const { preamble, gone } = carryOver([...work, ...unknown, ...context], previous);
  const section = (heading: string, texts: string[]): string[] =>
    texts.length > 0 ? [heading, ...texts] : [];
  const parts = [
    HEADINGS.title,
    preamble,
    ...work.length > 0 ? work.map(renderEntry) : [HEADINGS.noWork],
    ...section(HEADINGS.supplements, context.map(renderEntry)),
    ...section(HEADINGS.gone, gone),
    ...section(HEADINGS.unknown, unknown.map(renderEntry)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function placesOf(units: readonly Unit[]): Map<string, UnitInThread> {
  const places = new Map<string, UnitInThread>();
  for (const thread of threadsOf(units)) {
    let next: UnitInThread | undefined;
    for (const unit of unitsOf(thread).reverse()) {
      const isAnswered = next !== undefined && (next.isAnswered || !sameAuthor(next.unit, unit));
      places.set(unit.ref, next = { unit, thread, isAnswered });
    }
  }
  return places;
}

function rank({ kind, necessity }: Finding): number {
  return necessity ? NECESSITIES.indexOf(necessity) : NECESSITIES.length + KINDS.indexOf(kind);
}

function isResolved(thread: Thread): boolean {
  return thread.root.resolved ?? thread.replies.at(-1)?.resolved ?? false;
}

function voiceOf({ unit: { ref, author, url, id }, text }: Placed): Voice {
  return { ref, author, url, id, facts: [], words: text };
}

function workVoiceOf(passage: Placed): Voice {
  const { unit, thread, isAnswered, isWithdrawn } = passage;
  return {
    ...voiceOf(passage),
    location: passage.location ?? unit.location ?? thread.root.location,
    hunk: unit.hunk ?? thread.root.hunk,
    facts: [
      isAnswered ? "answered" : "no reply",
      ...isResolved(thread) ? ["resolved"] : [],
      ...isWithdrawn ? ["withdrawn"] : [],
    ],
  };
}

function contextOf([first, ...rest]: readonly Placed[]): Entry {
  const { location, state } = first.unit;
  const head = {
    ...voiceOf(first),
    location: first.location ?? location,
    facts: state ? [escapeLine(state)] : [],
  };
  const replies = rest.map((reply) => ({
    ...voiceOf(reply),
    location: reply.location,
    isAside: true,
  }));
  return { labels: [], voices: [head, ...replies] };
}
