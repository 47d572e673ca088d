/**
 * How far what changed is what an atom speaks of. A passage scores for how much it alters, for how
 * near it lies to the lines that the atom describes, and for the atom's own values and words in it.
 */

import { isObserver, speaksOfAccess } from "../../../lib/changes/vocabulary.ts";
import type { Atom } from "../atoms/atom.ts";
import type { Line, Passage } from "./passages.ts";
import {
  codeNamesOf,
  deniedStemsOf,
  namesOf,
  numbersOf,
  statedNumbersOf,
  stemsOf,
} from "./words.ts";

/** From this score on, a passage has likely made its atom untrue. */
export const LIKELY = 3;
/** Evidence of so few lines is what its atom speaks of, whatever words the atom uses. */
const FEW_LINES = 8;
/** So many lines on each side of a passage say what it is about. */
const CONTEXT = 3;
const MAX_LINES = 200;
const USED_NAME = /(?<=\.|->|::)\w+|\w+(?=\()/g;
const WHO = /\b(who|(any|every)(one|body)|themselves|signed[ -]in)\b/i;
/** A line that decides whether the code goes on. */
const TEST = /^(\}? ?else ?|el|els)?(if|unless)\b|\b(if|unless) |^@|^\[/;
/** A test of whether the call before went wrong. */
const FAILURE = /\b(err|error|ok)\b/;
const TOKEN = /\.?[\p{L}_$][\p{L}\p{N}_$]*[?!]?|\d+|"[^"\n]*"|'[^'\n]*'|[<>=!&|+*/%-]+/gu;

/** What an atom says, in the terms that code is compared by. */
export interface Claim extends Terms {
  /** The stems of its title, which is the heart of it. */
  titleStems: Set<string>;
  names: Set<string>;
  /** What it says is absent, if it says so of anything. Only added code can make that untrue. */
  denied?: Set<string>;
  /** Whether it says who may do something. */
  isOfAccess: boolean;
}

/** The words and numbers of some text. */
export interface Terms {
  stems: Set<string>;
  numbers: Set<number>;
}

/** The region round some passages. */
export interface Scene {
  /** Its symbol or part. */
  name?: string;
  isCode: boolean;
  /** How it bears on the atom: 0 for the evidence itself, then the steps to a dependency. */
  distance: number | "cited";
  /** Its lines as they were. */
  lines: (Terms & { text: string })[];
  /** Its text now, with that of any code that it has come to use. */
  now: Terms & { text: string; names: Set<string> };
}

export function claimOf({ title, content }: Pick<Atom, "title" | "content">): Claim {
  const text = `${title}\n${content}`;
  return {
    stems: stemsOf(text),
    titleStems: stemsOf(title),
    names: codeNamesOf(text),
    numbers: statedNumbersOf(text),
    denied: deniedStemsOf(text),
    isOfAccess: speaksOfAccess(text.replace(/\bcan(not)?\b/gi, "")) || WHO.test(text),
  };
}

/** A function that gives the signs of each passage in `scene`. Their sum is its score. */
export function signsIn(scene: Scene, claim: Claim): (passage: Passage) => Record<string, number> {
  const { lines, distance, now: remaining } = scene;
  const focus = new Focus(scene, claim);
  const title = stemsOf(scene.name?.split(".").at(-1) ?? "");
  const isNamed = title.size > 0 && title.intersection(claim.stems).size >= Math.min(2, title.size);
  const isSubject = distance === 0 || (distance === 1 && isNamed);
  const isStated = (value: unknown): boolean =>
    typeof value === "number" ? claim.numbers.has(value) : claim.names.has(String(value));
  const remains = (value: unknown): boolean =>
    typeof value === "number" ? remaining.numbers.has(value) : remaining.names.has(String(value));
  const isFresh = freshnessIn(scene);
  const earlier = new Set(lines.flatMap(({ stems }) => [...stems]));
  const isDenied = (stem: string): boolean =>
    [...claim.denied ?? []].some((it) => it === stem || (stem.length > 2 && it.startsWith(stem)));

  return (passage) => {
    const [was, is] = [passage.removed, passage.added].map((side) => textOf(side, scene));
    const fresh = is.split("\n").filter(isFresh);
    const gate = scene.isCode ? gateOf(passage, fresh) : undefined;
    const force = Math.max(
      forceOf(passage, { was, is, scene }),
      gate === "access" ? 1.25 : gate ? 1 : 0,
    );
    const appeared = [...stemsOf(fresh.join("\n")).difference(earlier)].filter(isDenied);
    const [oldStems, newStems] = [stemsOf(was), stemsOf(is)];
    const lost = oldStems.difference(newStems).intersection(claim.stems);
    const gained = newStems.difference(oldStems).intersection(claim.stems);
    const replacesValue = passage.differences.flatMap(({ values }) => values)
      .some(({ before, after }) => isStated(before) && (after !== undefined || !remains(before)));
    const dropsNumber = force > 0 && [...numbersOf(was).difference(numbersOf(is))]
      .some((it) => isStated(it) && (!scene.isCode || (it > 1 && !remains(it))));
    const dropsName = namesOf(was).intersection(claim.names).difference(remaining.names).size > 0;
    const isWhole = isSubject && lines.length <= FEW_LINES;
    const nearness = force > 0 ? focus.nearness(passage, { was, is, isWhole }) : 0;
    return {
      force,
      nearness: nearness * (isSubject ? 1.75 : distance === 1 || distance === "cited" ? 1.5 : 1),
      whole: isWhole && was !== "" ? 0.5 * nearness : 0,
      value: replacesValue || dropsNumber ? 2 : 0,
      name: dropsName ? 2 : 0,
      vanished: Math.min(1.5, 0.75 * focus.worth(lost.difference(remaining.stems))),
      appeared: force > 0 ? Math.min(1.5, 0.75 * focus.worth(appeared)) : 0,
      gate: gate && isSubject
        ? (claim.denied ? 0.5 : 0) + (gate === "access" && claim.isOfAccess ? 0.75 : 0)
        : 0,
      words: force > 0 ? Math.min(0.5, 0.25 * focus.worth(lost.union(gained))) : 0,
      distance: distance === 0 ? 0.25 : distance === 1 || distance === "cited" ? 0 : -0.25,
    };
  };
}

/** Which lines of a region an atom speaks of. */
class Focus {
  readonly #claim: Claim;
  /** For each line, the atom's words and numbers in it. */
  readonly #spoken: Set<string>[];
  readonly #counts: Map<string, string[]>;
  /** How much of the atom the line that it speaks of most has. */
  readonly #most: number;

  constructor({ lines, name }: Scene, claim: Claim) {
    this.#claim = claim;
    // A symbol's first line names it, which says nothing of the part that is meant.
    const isHead = (at: number): boolean => at === 0 && name !== undefined && lines.length > 1;
    this.#spoken = lines.map((line, at) => isHead(at) ? new Set() : this.#termsIn(line));
    this.#counts = Map.groupBy(this.#spoken.flatMap((terms) => [...terms]), (term) => term);
    this.#most = this.#spoken.reduce(
      (most, own, at) => own.size > 0 ? Math.max(most, this.#affinity(own, at, at + 1)) : most,
      0,
    );
  }

  /** A word of the title counts most, and one that is all over the region least. */
  worth(terms: Iterable<string>): number {
    return [...terms].reduce((sum, term) => {
      const spread = Math.max(1, (this.#counts.get(term)?.length ?? 0) / 3);
      return sum + (this.#claim.titleStems.has(term) ? 1 : 0.7) / Math.sqrt(spread);
    }, 0);
  }

  /** From 0 to 1. With `isWhole`, an atom that singles out no line speaks of them all. */
  nearness(
    { at, removed, differences }: Passage,
    { was, is, isWhole }: { was: string; is: string; isWhole: boolean },
  ): number {
    if (isWhole && (this.#most < 1 || this.#spoken.length <= 3)) return 1;
    const keys = differences.map(({ name, symbol }) => name.slice(symbol.length));
    // Line by line, since a long passage has many of any atom's words.
    const mostOf = (text: string): number =>
      text.split("\n", MAX_LINES).reduce((most, line) => {
        const said = [line, ...keys].join(" ");
        const own = this.#termsIn({ stems: stemsOf(said), numbers: numbersOf(said) });
        return Math.max(most, this.#affinity(own, at, at + Math.min(removed.length, CONTEXT)));
      }, 0);
    // Much new code is about the same things as the old, and leaves the old as it was.
    const affinity = Math.max(
      mostOf(was),
      mostOf(is) * (is.split("\n").length > FEW_LINES ? 0.5 : 0.9),
    );
    return Math.min(1, affinity / Math.min(Math.max(0.8 * this.#most, isWhole ? 1 : 1.5), 3));
  }

  #affinity(own: ReadonlySet<string>, from: number, to: number): number {
    const round = this.#spoken.slice(Math.max(0, from - CONTEXT), to + CONTEXT);
    return this.worth(own) +
      0.3 * this.worth(new Set(round.flatMap((it) => [...it])).difference(own));
  }

  #termsIn(terms: Terms): Set<string> {
    const numbers = [...terms.numbers.intersection(this.#claim.numbers)].filter((it) => it > 1);
    return terms.stems.intersection(this.#claim.stems).union(new Set(numbers.map(String)));
  }
}

/** How much a passage alters, whatever it is about. Nothing for a refactoring. */
function forceOf(
  { differences }: Passage,
  { was, is, scene }: { was: string; is: string; scene: Scene },
): number {
  if (!scene.isCode) return was === "" ? 0.75 : 1;
  const isAltered = differences.some(({ before }) => before !== undefined);
  if (differences.some(({ level }) => level === "rule")) {
    return isTweak(was, is) ? 1.75 : isAltered ? 1.5 : 1.25;
  }
  if (differences.some(({ level }) => level === "detail") || isTweak(was, is)) return 1.25;
  if (isAltered) return 1;
  // A statement that has gone, and with it a name that nothing uses now, was no mere rewording.
  if (is === "" && [...was.match(USED_NAME) ?? []].some((name) => !scene.now.text.includes(name))) {
    return 1;
  }
  return differences.length > 0 ? 0.5 : 0;
}

/** Whether a passage brings a new test that a caller must pass, and if that is of who they are. */
function gateOf(
  { differences, removed, added }: Passage,
  fresh: readonly string[],
): "access" | "other" | undefined {
  const rules = differences.filter(({ level, after }) => level === "rule" && after);
  // The lines count too: the comparison takes a test that its file has elsewhere for a moved one.
  const [had, has] = [removed, added].map((side) => side.filter(({ text }) => TEST.test(text)));
  const tests = has.length > had.length ? fresh.filter((line) => TEST.test(line)) : [];
  if (rules.some(({ kind }) => kind === "guard") || tests.some(speaksOfAccess)) return "access";
  const refuses = rules.some(({ kind, before, breaking }) =>
    breaking || (!before && /condition|query|validation/.test(kind))
  );
  return refuses || tests.some((line) => !FAILURE.test(line)) ? "other" : undefined;
}

/** Tells the lines of which a region has more than it had, and which were therefore not just moved. */
function freshnessIn({ lines, now }: Scene): (line: string) => boolean {
  const [old, present] = [lines.map(({ text }) => text), now.text.split("\n")]
    .map((texts) => Map.groupBy(texts, (text) => text));
  return (line) => (present.get(line)?.length ?? 0) > (old.get(line)?.length ?? 0);
}

/** Whether one operator, literal or member has taken the place of another. */
function isTweak(was: string, is: string): boolean {
  const [old, now] = [was, is].map((text) => [...text.match(TOKEN) ?? []]);
  const differing = old.filter((token, index) => token !== now[index]);
  return old.length === now.length && differing.length === 1 &&
    /^([^\p{L}_$"']|(true|false|and|or|min|max)$)/iu.test(differing[0]);
}

/** Without the lines that only log. */
function textOf(lines: readonly Line[], { isCode }: Scene): string {
  const logs = (text: string): boolean =>
    /^[\w$@.]+(?=[.:-])/.exec(text)?.[0].split(".").some(isObserver) ?? false;
  return lines.map(({ text }) => text).filter((text) => !(isCode && logs(text))).join("\n");
}
