/** A query as terms, and which of them an identifier holds. */

import { isUnspaced, pairsOf, splitIdentifier, STOP_WORDS } from "../../../../lib/text/words.ts";
import { probesOf, stemOf } from "./stems.ts";

const MAX_QUERY_CHARACTERS = 2000;
const MAX_WORDS = 32;
const MAX_JOINED_WORDS = 6;
const SHORTEST_PREFIX = 4;
/** How much `sign` in `signature` counts, against the word itself. */
const PREFIX_STRENGTH = 0.2;

/** Something to look for. */
export interface Term {
  /** As the query spells it, in lower case. */
  text: string;
  /** A `phrase` is two neighbouring words, and a `name` a whole identifier such as `maxRetries`. */
  kind: "word" | "phrase" | "name";
  /** The words that a phrase or name is made of, which `ratelimit` holds as `rateLimit` does. */
  parts: Term[];
}

/** What one identifier has in common with the query. */
export interface Match {
  /** By term, how well it matches, up to 1. */
  strengths: Map<Term, number>;
  /** The identifier's words, in lower case. */
  words: string[];
  /** The share of those words that the query has. */
  share: number;
}

/** A parsed query. */
export class Query {
  /** Matches, globally, somewhere in every identifier that holds a term. */
  readonly probe: RegExp;
  readonly #byStem = new Map<string, Term>();
  readonly #byWord = new Map<string, Term | undefined>();
  readonly #matches = new Map<string, Match>();

  constructor(query: string) {
    const text = query.slice(0, MAX_QUERY_CHARACTERS);
    const all = splitIdentifier(text);
    const telling = all.filter((word) => !STOP_WORDS.has(word) && !/^[a-z\d]$/.test(word));
    const words = (telling.length > 0 ? telling : all)
      .flatMap((word) => isUnspaced(word) && [...word].length > 1 ? pairsOf(word) : [word])
      .slice(0, MAX_WORDS);
    for (const word of words) this.#add([word], "word");
    const names = text.split(/[^\p{L}\p{N}\p{M}_]+/u).filter((name) => !isUnspaced(name))
      .map((name) => splitIdentifier(name))
      .filter((parts) => parts.length > 1 && parts.some((part) => words.includes(part)));
    for (const parts of names) this.#add(parts, "name");
    const spaced = words.filter((word) => !isUnspaced(word));
    spaced.slice(1).forEach((word, index) => this.#add([spaced[index], word], "phrase"));
    this.probe = new RegExp([...new Set(words.flatMap(probesOf))].join("|") || "(?!)", "gi");
  }

  get terms(): Term[] {
    return [...this.#byStem.values()];
  }

  /** The term that these lower-case letters spell, if any. */
  termOf(word: string): Term | undefined {
    if (!this.#byWord.has(word)) this.#byWord.set(word, this.#byStem.get(stemOf(word)));
    return this.#byWord.get(word);
  }

  /** Compares an identifier or a file name. Projects repeat theirs, so each is split only once. */
  match(identifier: string): Match {
    let match = this.#matches.get(identifier);
    if (!match) this.#matches.set(identifier, match = this.#compare(identifier));
    return match;
  }

  #add(words: string[], kind: Term["kind"]): void {
    const text = words.join("");
    const parts = words.flatMap((word) => this.#byStem.get(stemOf(word)) ?? []);
    const stem = stemOf(text);
    if (!this.#byStem.has(stem)) this.#byStem.set(stem, { text, kind, parts });
  }

  #compare(identifier: string): Match {
    const words = splitIdentifier(identifier);
    const strengths = new Map<Term, number>();
    const matched = new Set<number>();
    words.forEach((word, start) => {
      const isRun = isUnspaced(word);
      for (const term of this.#byStem.values()) {
        if (isRun && word.includes(term.text)) {
          strengths.set(term, 1);
          matched.add(start);
        } else if (term.text.length >= SHORTEST_PREFIX && word.startsWith(term.text)) {
          strengths.set(term, strengths.get(term) ?? PREFIX_STRENGTH);
        }
      }
      for (let end = start + 1; end <= Math.min(words.length, start + MAX_JOINED_WORDS); end++) {
        const term = this.termOf(words.slice(start, end).join(""));
        if (!term) continue;
        strengths.set(term, 1);
        for (const part of term.parts) strengths.set(part, 1);
        for (let index = start; index < end; index++) matched.add(index);
      }
    });
    return { strengths, words, share: matched.size / Math.max(1, words.length) };
  }
}
