/** Phase 2: today's facts beside the graph's. */

import type { FileTree } from "../../../lib/source/file_tree.ts";
import type { Extraction } from "../extract/extract.ts";
import type { Inventory } from "../extract/inventory.ts";
import type { Fact, RawFact } from "../fact.ts";
import { type Entry, type Graph, IMPORTED_SOURCE } from "../graph/graph.ts";
import { domainFinder } from "./identity/domains.ts";
import { assignIds, placeOf, type Unnamed } from "./identity/ids.ts";
import { byId, wordsOf } from "./identity/slug.ts";
import type { Project } from "../project.ts";
import type { Unreadable } from "../extract/source.ts";
import { BlindSpots, type Evidence } from "./blind_spots.ts";
import { matchFacts } from "./match.ts";

/** What became of one id. An `unchecked` entry differs, but perhaps only because of its `cause`. */
export type Change =
  | { kind: "new"; fact: Fact; entry?: undefined }
  | { kind: "same" | "drifted"; fact: Fact; entry: Entry }
  | { kind: "stale"; fact?: undefined; entry: Entry }
  | { kind: "unchecked"; fact?: Fact; entry: Entry; cause: Unreadable };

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
  const domainOf = domainFinder(inventory.tree.list(), project.config);
  const all = distinct(extraction.facts).map((raw) => ({ ...raw, domain: domainOf(raw) }));
  const found = all.filter(({ comparedOnly }) => !comparedOnly);
  const blindSpots = new BlindSpots(extraction);
  const entries = [...graph.entries.values()].filter(({ source }) => source !== IMPORTED_SOURCE);
  const pairs = matchFacts(found, {
    entries,
    isObscured: (entry) => blindSpots.obscuring(entry) !== undefined,
  });

  const changes = new Map<string, Change>();
  for (const [unnamed, entry] of pairs) {
    changes.set(entry.id, compared(entry, { fact: { ...unnamed, id: entry.id }, blindSpots }));
  }
  const evidence = evidenceFrom(inventory.tree, [...changes.values()]);
  for (const entry of entries.filter(({ id }) => !changes.has(id))) {
    const cause = blindSpots.explainingLoss(entry, evidence);
    changes.set(entry.id, cause ? { kind: "unchecked", entry, cause } : { kind: "stale", entry });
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

function compared(
  entry: Entry,
  { fact, blindSpots }: { fact: Fact; blindSpots: BlindSpots },
): Change {
  if (entry.content === fact.content && entry.name === fact.name) {
    return { kind: "same", entry, fact };
  }
  const cause = blindSpots.explainingChange(entry, fact);
  return cause ? { kind: "unchecked", entry, fact, cause } : { kind: "drifted", entry, fact };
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
