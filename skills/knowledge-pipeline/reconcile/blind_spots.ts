/**
 * Whether a fact that seems gone or changed may only be hidden by something that could not be read.
 *
 * Grammars lag behind languages, so some good files have syntax errors for ever. An error hides
 * nothing if the fact was seen despite that same error before, or if it is plainly elsewhere.
 *
 * So changes and deletions are seen if the error was there when the fact was recorded. Changes are
 * seen if a new error comes well after the fact's top-level statement. If a new error spans a few
 * lines short of the file's end and shares no word with the fact, the deletion of a name that the
 * file no longer holds is seen too. In any other case the fact is not checked, and the file's new
 * facts of its kind wait.
 */

import { isLink } from "../../../lib/files/paths.ts";
import { MANY_ERRORS, type SyntaxDamage } from "../extract/code/syntax_damage.ts";
import type { Extraction } from "../extract/extract.ts";
import type { Fact } from "../fact.ts";
import type { Entry } from "../graph/graph.ts";
import { wordsOf } from "./identity/slug.ts";
import { atOrAbove, indexByPath } from "../paths.ts";
import type { Unreadable } from "../extract/source.ts";

/** What else is known of a file with a new syntax error. */
export interface Evidence {
  /** Whether another of the graph's facts from the same file and extractor is still there. */
  hasIntactNeighbour(entry: Entry): boolean;
  /** Every word in the file. */
  wordsIn(path: string): ReadonlySet<string>;
}

/** The parts of a project that one extraction could not see. */
export class BlindSpots {
  readonly #unreadable: Map<string, Unreadable>;
  readonly #partial: Map<string, Unreadable>;
  readonly #damaged: ReadonlyMap<string, SyntaxDamage>;
  readonly #brokenSettings: readonly Unreadable[];

  constructor({ unreadable, opaque, damaged, brokenSettings }: Extraction) {
    this.#brokenSettings = brokenSettings;
    this.#unreadable = indexByPath([...opaque, ...unreadable.filter(({ only }) => !only)]);
    this.#partial = indexByPath(unreadable.filter(({ only }) => only));
    this.#damaged = damaged;
  }

  /** The signatures of the errors in the files that `fact` was read from. */
  errorsAround(fact: Fact): string[] {
    const all = filesOf(fact).flatMap((path) => this.#damaged.get(path)?.signatures ?? []);
    return [...new Set(all)].sort();
  }

  /** What keeps any file of this entry, or its connector, from being seen as before. */
  obscuring(entry: Entry): Unreadable | undefined {
    return this.#beyondOwnErrors(entry) ?? this.#lostPart(entry) ??
      this.#newError(entry, entry.path);
  }

  /** What could account for this entry's not being found. */
  explainingLoss(entry: Entry, evidence: Evidence): Unreadable | undefined {
    const certain = this.#beyondOwnErrors(entry) ?? this.#lostPart(entry);
    const error = this.#newError(entry, entry.path);
    if (certain || !error) return certain;
    const name = wordsOf(entry.name);
    const isPlainlyGone = this.#isFarFrom(entry.path, name) && evidence.hasIntactNeighbour(entry) &&
      !evidence.wordsIn(entry.path).has(name.at(-1) ?? "");
    return isPlainlyGone ? undefined : error;
  }

  /** What could account for this entry's being found as `fact`, with other content. */
  explainingChange(entry: Entry, fact: Fact): Unreadable | undefined {
    const moved = { ...entry, path: fact.path };
    const certain = this.#beyondOwnErrors(moved);
    const error = this.#newError(entry, fact.path);
    if (certain || !error) return certain;
    const isPlainlyChanged = fact.line < this.#damaged.get(fact.path)!.soundBefore ||
      this.#isFarFrom(fact.path, wordsOf(`${fact.name} ${entry.content} ${fact.content}`));
    return isPlainlyChanged ? undefined : error;
  }

  #beyondOwnErrors(entry: Entry): Unreadable | undefined {
    let cause = isLink(entry.path) ? this.#unreadable.get(entry.source) : undefined;
    for (const path of filesOf(entry)) cause ??= atOrAbove(this.#unreadable, path);
    for (const path of entry.via ?? []) cause ??= this.#newError(entry, path);
    return cause ?? this.#lostImports(entry);
  }

  #lostPart({ path, extractor }: Entry): Unreadable | undefined {
    const part = this.#partial.get(path);
    return part?.only === extractor ? part : undefined;
  }

  #lostImports(entry: Entry): Unreadable | undefined {
    if (!entry.via || !/\.[cm]?[jt]sx?$/.test(entry.path)) return undefined;
    return this.#brokenSettings.find(({ path: settings }) => {
      const folder = settings.slice(0, settings.lastIndexOf("/") + 1);
      return filesOf(entry).some((path) => path.startsWith(folder));
    });
  }

  #newError({ seenDespite = [] }: Entry, path: string): Unreadable | undefined {
    const damage = this.#damaged.get(path);
    if (!damage || seenDespite.includes(MANY_ERRORS)) return undefined;
    if (damage.signatures.every((signature) => seenDespite.includes(signature))) return undefined;
    return { path, line: damage.line, reason: "it has a syntax error" };
  }

  #isFarFrom(path: string, words: readonly string[]): boolean {
    const broken = this.#damaged.get(path)?.words;
    return broken !== undefined && !words.some((word) => broken.includes(word));
  }
}

function filesOf({ path, via = [] }: Pick<Entry, "path" | "via">): string[] {
  return [path, ...via];
}
