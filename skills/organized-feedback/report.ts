/** The output file: `Organized Feedback`, and `Unknown Items` if there are any. No audit. */

import { blockQuote, escapeLine, inlineCode } from "../../lib/markdown/write.ts";
import { oneLine } from "../../lib/terminal/text.ts";
import { inertMarkdown } from "./inert_markdown.ts";
import { sameAuthor, type Thread, threadsOf, unitsOf } from "./review/threads.ts";
import { type Finding, KINDS, NECESSITIES } from "./taxonomy.ts";
import type { Unit } from "./types.ts";

/** Where a unit stands. */
interface Place {
  unit: Unit;
  thread: Thread;
  /** Whether someone else wrote in the thread after it. */
  isAnswered: boolean;
}

/** What one unit said towards one finding. */
interface Voice extends Place {
  words: string;
}

/** Writes the file's text. Every ref of every finding is in it. */
export function renderReport(units: readonly Unit[], findings: readonly Finding[]): string {
  const places = placesOf(units);
  const voicesOf = ({ refs, passages }: Finding): Voice[] =>
    refs.flatMap((ref) => places.get(ref) ?? [])
      .map((place) => ({ ...place, words: passages?.get(place.unit.ref) ?? place.unit.text }));
  const ranked = findings.toSorted((a, b) => rank(a) - rank(b));
  const asides = new Map<Thread, Voice[]>();
  for (const voice of ranked.filter(({ kind }) => kind === "supplement").flatMap(voicesOf)) {
    if (!asides.has(voice.thread)) asides.set(voice.thread, []);
    asides.get(voice.thread)?.push(voice);
  }
  // A thread's supplements are shown once, under the first item that comes from it.
  const takeAsides = (thread: Thread): Voice[] => {
    const voices = asides.get(thread) ?? [];
    asides.delete(thread);
    return voices;
  };
  const entry = (finding: Finding): string => {
    const voices = voicesOf(finding);
    const lines = voices.flatMap((voice) => [
      renderVoice(voice, whereabouts(voice)),
      ...takeAsides(voice.thread).map((aside) => indent(renderVoice(aside, ["supplement"]))),
    ]);
    return [headline(finding, voices), ...lines.map(indent)].join("\n");
  };
  const work = ranked.filter(({ kind }) => kind !== "supplement" && kind !== "unknown").map(entry);
  const unknown = ranked.filter(({ kind }) => kind === "unknown").map(entry);
  const context = [...asides.values()].map(renderContext);
  const parts = [
    "# Organized Feedback",
    ...work.length > 0 ? work : ["No requests or questions."],
    ...context.length > 0 ? ["**Supplements**", ...context] : [],
    ...unknown.length > 0 ? ["# Unknown Items", ...unknown] : [],
  ];
  return `${parts.join("\n\n")}\n`;
}

function placesOf(units: readonly Unit[]): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const thread of threadsOf(units)) {
    let next: Place | undefined;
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

function headline(finding: Finding, voices: readonly Voice[]): string {
  const { kind, scope, necessity, refs, text } = finding;
  const isSummary = text !== "" && !voices.some(({ words }) => words === text);
  return [
    `- [${voices.every(({ thread }) => isResolved(thread)) ? "x" : " "}] **${kind}**`,
    necessity && `Necessity: ${necessity}`,
    scope && `Change-Scope: ${scope}`,
    refs.join(", "),
    isSummary && escapeLine(oneLine(text)),
  ].filter(Boolean).join(" · ");
}

function isResolved(thread: Thread): boolean {
  return thread.root.resolved ?? thread.replies.at(-1)?.resolved ?? false;
}

function whereabouts({ unit, thread, isAnswered }: Voice): string[] {
  const location = unit.location ?? thread.root.location;
  return [
    ...location ? [inlineCode(oneLine(location))] : [],
    isAnswered ? "answered" : "no reply",
    ...isResolved(thread) ? ["resolved"] : [],
  ];
}

/** A thread that holds no work. */
function renderContext([first, ...rest]: readonly Voice[]): string {
  const { location, state } = first.unit;
  const facts = [location && inlineCode(oneLine(location)), state && escapeLine(state)];
  const replies = rest.map((voice) => indent(renderVoice(voice, [])));
  return [renderVoice(first, facts.flatMap((fact) => fact || [])), ...replies].join("\n");
}

function renderVoice({ unit, words }: Voice, facts: readonly string[]): string {
  const author = unit.author ? [escapeLine(oneLine(unit.author))] : [];
  const head = `- ${[unit.ref, ...author, ...facts].join(" · ")}`;
  return words === "" ? head : `${head}\n${indent(blockQuote(inertMarkdown(words)))}`;
}

function indent(text: string): string {
  return `  ${text.replaceAll("\n", "\n  ")}`;
}
