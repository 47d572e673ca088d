/** Which of today's facts is which of the graph's. */

import type { Entry } from "../graph/graph.ts";
import { placeOf, type Unnamed } from "./identity/ids.ts";
import { byId, compareText, fileStem, slugOf } from "./identity/slug.ts";

type Described = Omit<Entry, "id">;

/** Pairs entries and facts that have the same key. One without a key is left for a later pass. */
interface Pass {
  key: (item: Described) => string | undefined;
  /** Whether the key is only circumstantial evidence, which counts for one pair or not at all. */
  isGuess?: boolean;
}

type Clue = (item: Described) => string | undefined;

/** What may survive a move, the strongest first. The last is nothing but the name. */
const CLUES: readonly Clue[] = [
  ({ path }) => path,
  ({ path, scope }) => `${path.split("/").slice(-2).join("/")}\0${scope ?? ""}`,
  ({ scope }) => scope || undefined,
  ({ path }) => fileStem(path),
  ({ domain }) => domain,
  () => "",
];

function named(item: Described, ...details: (string | undefined)[]): string | undefined {
  return details.includes(undefined)
    ? undefined
    : [item.extractor, item.name, ...details].join("\0");
}

/**
 * A fact's place is what its id was made from, so it goes first: of two equal names that swap
 * their values, both have drifted. Then come moves, and last the moves with a change.
 */
const PASSES: readonly Pass[] = [
  { key: (item) => `${placeOf(item)}\0${item.content}` },
  { key: (item) => named(item, item.path, item.content) },
  { key: placeOf },
  ...CLUES.slice(1).map((clue): Pass => ({ key: (item) => named(item, clue(item), item.content) })),
  ...CLUES.map((clue): Pass => ({ key: (item) => named(item, clue(item)), isGuess: true })),
  // The same id from another spelling, such as a route that gained a capital letter.
  { key: (item) => placeOf({ ...item, name: slugOf(item.name) }), isGuess: true },
];

/**
 * The entry that each fact continues. An entry that `isObscured` may still be where it was, unseen,
 * so no guess is made about it.
 */
export function matchFacts(
  facts: readonly Unnamed[],
  { entries, isObscured }: { entries: Iterable<Entry>; isObscured: (entry: Entry) => boolean },
): Map<Unnamed, Entry> {
  const pairs = new Map<Unnamed, Entry>();
  const unpaired = new Set(entries);
  let waiting = facts;
  for (const { key, isGuess } of PASSES) {
    if (unpaired.size === 0 || waiting.length === 0) break;
    const eligible = [...unpaired].filter((entry) => !isGuess || !isObscured(entry));
    const entriesByKey = Map.groupBy(eligible, key);
    for (const [shared, group] of Map.groupBy(waiting, key)) {
      const candidates = shared === undefined ? undefined : entriesByKey.get(shared);
      if (!candidates || (isGuess && (group.length > 1 || candidates.length > 1))) continue;
      group.sort(byPlaceThenContent);
      candidates.sort((a, b) => byPlaceThenContent(a, b) || byId(a, b));
      for (const [index, entry] of candidates.slice(0, group.length).entries()) {
        pairs.set(group[index], entry);
        unpaired.delete(entry);
      }
    }
    waiting = waiting.filter((fact) => !pairs.has(fact));
  }
  return pairs;
}

function byPlaceThenContent(a: Described, b: Described): number {
  return compareText(placeOf(a), placeOf(b)) || compareText(a.content, b.content);
}
