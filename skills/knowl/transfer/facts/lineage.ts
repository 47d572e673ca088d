/**
 * Telling which atoms earlier imports made of a fact. Such an atom has the fact's key as its
 * `conflictKey`, and in `conflictScope` a digest of what the fact said, so people may reword it.
 */

import type { Atom, StoredAtom } from "../../atoms/atom.ts";
import { sha256 } from "../../../../lib/hash.ts";
import { type PlacedFact, placeOfEvidence } from "./place.ts";

const KEY_PREFIX = "knowledge-pipeline:";

/** The fields that tie an atom to its fact. */
export function marksOf(fact: PlacedFact): Pick<Atom, "conflictKey" | "conflictScope"> {
  const { key, extractor, name } = fact;
  const scope = { extractor, name: sha256(name, 8), says: digestOf(fact) };
  return { conflictKey: KEY_PREFIX + key, conflictScope: scope };
}

export function says(atom: Atom, fact: PlacedFact): boolean {
  return atom.conflictScope?.says === digestOf(fact);
}

export class Lineage {
  readonly #byKey: Map<string | undefined, StoredAtom[]>;
  /** Atoms whose key no fact of the input has, by extractor and file. */
  readonly #orphans: Map<string, StoredAtom[]>;
  readonly #adopted = new Set<StoredAtom>();

  constructor(atoms: readonly StoredAtom[], facts: readonly PlacedFact[]) {
    const imported = atoms.filter(({ atom }) => atom.conflictKey?.startsWith(KEY_PREFIX));
    const keys = new Set(facts.map(({ key }) => KEY_PREFIX + key));
    this.#byKey = Map.groupBy(imported, ({ atom }) => atom.conflictKey);
    this.#orphans = Map.groupBy(
      imported.filter(({ atom }) => !keys.has(atom.conflictKey!)),
      ({ atom }) => `${atom.conflictScope?.extractor} ${placeOf(atom)}`,
    );
  }

  /** Without a graph, a fact's id changes with its domain or when a namesake turns up. */
  atomsOf(fact: PlacedFact): StoredAtom[] {
    const own = this.#byKey.get(KEY_PREFIX + fact.key);
    if (own) return own;
    const { name } = marksOf(fact).conflictScope!;
    const namesakes = this.orphansBeside(fact).filter(({ atom }) =>
      atom.conflictScope?.name === name
    );
    const heir = namesakes.find(({ atom }) => says(atom, fact)) ?? namesakes.at(0);
    const line = namesakes.filter(({ atom }) => atom.conflictKey === heir?.atom.conflictKey);
    for (const stored of line) this.#adopted.add(stored);
    return line;
  }

  /** The atoms of facts that the same extractor no longer finds in this fact's file. */
  orphansBeside({ extractor, place }: PlacedFact): StoredAtom[] {
    return this.#orphans.get(`${extractor} ${place}`)?.filter((one) => !this.#adopted.has(one)) ??
      [];
  }
}

function digestOf({ name, content }: PlacedFact): string {
  return sha256(JSON.stringify([name, content]), 16);
}

function placeOf({ evidence: [first] }: Atom): string | undefined {
  return first && placeOfEvidence(first);
}
