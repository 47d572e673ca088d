/** Phase 2: today's facts beside the graph's. */

import { isLink } from "../../../lib/files/paths.ts";
import { isIgnored } from "../../../lib/files/walk.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { findCredential } from "../../../lib/text/secrets.ts";
import type { Extraction } from "../extract/extract.ts";
import type { Inventory } from "../extract/inventory.ts";
import type { Unreadable } from "../extract/source.ts";
import type { Fact, RawFact } from "../fact.ts";
import { type Entry, type Graph, IMPORTED_SOURCE } from "../graph/graph.ts";
import type { Project } from "../project.ts";
import { BlindSpots, type Evidence } from "./blind_spots.ts";
import { isDroppedGuess, isReadMoreExactly } from "./earlier_routes.ts";
import { withDomains } from "./identity/domains.ts";
import { assignIds, placeOf, type Unnamed } from "./identity/ids.ts";
import { byId, wordsOf } from "./identity/slug.ts";
import { matchFacts } from "./match.ts";
import { findRenames, isMereRename, renamer } from "./renames.ts";
import { isDroppedConstant, isMaskOf, MORE_EXACT, NOW_MASKED, sameValue } from "./rereadings.ts";

/**
 * What became of one id. An `unchecked` entry differs, but perhaps only because of its `cause`. A
 * difference is `harmless`, for the reason given, if the product does what it did.
 */
export type Change =
  | { kind: "new"; fact: Fact; entry?: undefined; harmless?: undefined }
  | { kind: "same" | "drifted"; fact: Fact; entry: Entry; harmless?: string }
  | { kind: "stale"; fact?: undefined; entry: Entry; harmless?: string }
  | { kind: "unchecked"; fact?: Fact; entry: Entry; cause: Unreadable; harmless?: undefined };

/** The outcome of phase 2. */
export interface Reconciliation {
  /** Today's facts that can be believed, sorted by id. */
  facts: Fact[];
  /** Claims in ordinary documents, which the graph never holds. */
  comparedOnly: Fact[];
  changes: Map<string, Change>;
  blindSpots: BlindSpots;
}

/** Gives every fact its id, and says how it differs from the graph. */
export function reconcile(
  project: Project,
  { inventory, extraction, graph }: { inventory: Inventory; extraction: Extraction; graph: Graph },
): Reconciliation {
  const { tree } = inventory;
  const all = withDomains(distinct(extraction.facts), { paths: tree.list(), ...project.config });
  const found = all.filter(({ comparedOnly }) => !comparedOnly);
  const blindSpots = new BlindSpots(extraction);
  const entries = [...graph.entries.values()].filter(({ source }) => source !== IMPORTED_SOURCE);
  const pairs = pairUp(found, { entries, blindSpots });
  const changes = changesOf(pairs, { blindSpots, tree });

  const evidence = evidenceFrom(tree, [...changes.values()]);
  const gone = entries.filter(({ id }) => !changes.has(id));
  const byOrigin = Map.groupBy(gone.length > 0 ? found : [], originOf);
  for (const entry of gone) {
    const cause = blindSpots.explainingLoss(entry, evidence);
    const harmless = harmlessLoss(entry, { project, tree, now: byOrigin.get(originOf(entry)) });
    changes.set(
      entry.id,
      cause ? { kind: "unchecked", entry, cause } : { kind: "stale", entry, harmless },
    );
  }
  const obscuredOrigins = new Set(
    [...changes.values()].flatMap(({ kind, entry }) => kind === "unchecked" ? originOf(entry) : []),
  );
  // With its mount file broken, a route turns up under a shorter name. That is no new route.
  const newcomers = found.filter((fact) =>
    !pairs.has(fact) && !obscuredOrigins.has(originOf(fact))
  );
  for (const [unnamed, id] of assignIds(newcomers, graph.entries.keys())) {
    changes.set(id, { kind: "new", fact: { ...unnamed, id } });
  }

  const facts = [...changes.values()].flatMap(({ kind, fact }) =>
    fact && kind !== "unchecked" ? fact : []
  );
  const passing = assignIds(all.filter(({ comparedOnly }) => comparedOnly), changes.keys());
  const comparedOnly = [...passing].map(([unnamed, id]) => ({ ...unnamed, id }));
  return { facts: facts.sort(byId), comparedOnly: comparedOnly.sort(byId), changes, blindSpots };
}

/** Saying the same thing twice in one place is one fact. */
function distinct(facts: readonly RawFact[]): RawFact[] {
  const firsts = new Map<string, RawFact>();
  for (const fact of facts) {
    const key = `${placeOf(fact)}\0${fact.content}`;
    if (fact.line < (firsts.get(key)?.line ?? Infinity)) firsts.set(key, fact);
  }
  return [...firsts.values()];
}

/** The entry that each fact continues, under its own name or else under another. */
function pairUp(
  found: readonly Unnamed[],
  { entries, blindSpots }: { entries: readonly Entry[]; blindSpots: BlindSpots },
): Map<Unnamed, Entry> {
  const isObscured = (entry: Entry): boolean => blindSpots.obscuring(entry) !== undefined;
  const pairs = matchFacts(found, { entries, isObscured });
  if (pairs.size === entries.length || pairs.size === found.length) return pairs;
  const paired = new Set(pairs.values());
  const lost = entries.filter((it) => !paired.has(it) && !isObscured(it) && !isExposed(it));
  const renames = findRenames(lost, {
    added: found.filter((fact) => !pairs.has(fact)),
    known: new Set(pairs.keys().map(({ path }) => path)),
  });
  return new Map([...pairs, ...renames]);
}

/** Whether a claim holds a secret in clear. Its name and id do too, so it is never continued. */
function isExposed({ extractor, content }: Entry): boolean {
  return extractor === "linker" && findCredential(content) !== undefined;
}

function changesOf(
  pairs: Map<Unnamed, Entry>,
  { blindSpots, tree }: { blindSpots: BlindSpots; tree: FileTree },
): Map<string, Change> {
  const renames = [...pairs].filter(([fact, entry]) => fact.name !== entry.name);
  const renamed = renamer(renames.map(([fact, entry]) => [entry, fact]));
  function compared(entry: Entry, fact: Fact): Change {
    if (entry.content === fact.content && entry.name === fact.name) {
      return { kind: "same", entry, fact };
    }
    const cause = blindSpots.explainingChange(entry, fact);
    if (cause) return { kind: "unchecked", entry, fact, cause };
    if (!isMereRename(entry, fact)) return { kind: "drifted", entry, fact };
    const isRenamed = entry.content === fact.content ||
      (entry.extractor !== "api-paths" && renamed(entry.content) === fact.content);
    const rename = entry.name === fact.name
      ? "uses something renamed"
      : `renamed from ${entry.name}`;
    return {
      kind: "drifted",
      entry,
      fact,
      harmless: isRenamed ? rename : sameValue(entry, fact, tree),
    };
  }
  return new Map([...pairs].map(([fact, entry]) => [
    entry.id,
    compared(entry, { ...fact, id: entry.id }),
  ]));
}

/** `now` are the facts that the entry's extractor finds in its file. */
function harmlessLoss(
  entry: Entry,
  { project, tree, now = [] }: { project: Project; tree: FileTree; now?: readonly Unnamed[] },
): string | undefined {
  if (isReadMoreExactly(entry, now)) return MORE_EXACT;
  if (isExposed(entry) && now.some(({ content }) => isMaskOf(content, entry.content))) {
    return NOW_MASKED;
  }
  if (isDroppedGuess(entry, tree)) return "no longer taken for a route";
  if (isDroppedConstant(entry, tree)) return "no longer taken for a business value";
  const isLeftOut = !tree.contentId(entry.path) && !isLink(entry.path) &&
    isIgnored(project.root, entry.path, { onlyFromAbove: true });
  return isLeftOut ? "left out, since git ignores its file" : undefined;
}

function originOf({ extractor, path }: Pick<Unnamed, "extractor" | "path">): string {
  return `${extractor}\0${path}`;
}

function evidenceFrom(tree: FileTree, matched: readonly Change[]): Evidence {
  let intactOrigins: Set<string> | undefined;
  const words = new Map<string, Set<string>>();
  return {
    hasIntactNeighbour(entry): boolean {
      intactOrigins ??= new Set(
        matched.flatMap((change) => change.kind === "same" ? originOf(change.fact) : []),
      );
      return intactOrigins.has(originOf(entry));
    },
    wordsIn(path): Set<string> {
      if (!words.has(path)) words.set(path, new Set(wordsOf(tree.read(path) ?? "")));
      return words.get(path)!;
    },
  };
}
