/** Active atoms that say the same, and add nothing to one that stays. */

import type { Atom, Category, StoredAtom } from "../atoms/atom.ts";

const NEVER_PURGED: readonly Category[] = ["decision", "constraint", "architecture", "skill"];

/** The id of each atom that may go, with that of the atom that makes it needless. */
export function findDuplicates(
  atoms: readonly StoredAtom[],
  isSpared: (atom: Atom) => boolean,
): Map<string, string> {
  const successors = new Set(atoms.map(({ atom }) => atom.supersededById));
  const mustStay = (atom: Atom): boolean => isSpared(atom) || successors.has(atom.id);
  const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, " ").trim();
  const groups = Map.groupBy(
    atoms.map(({ atom }) => atom)
      .filter(({ status, category }) => status === "active" && !NEVER_PURGED.includes(category)),
    ({ category, title, content }) => [category, plain(title), plain(content)].join("\n"),
  );
  const survivors = new Map<string, string>();
  for (const group of groups.values().filter(({ length }) => length > 1)) {
    const kept: { id: string; holds: Set<string> }[] = [];
    const members = group.map((atom) => ({ atom, holds: holdingsOf(atom) })).sort((a, b) =>
      b.holds.size - a.holds.size || Number(mustStay(b.atom)) - Number(mustStay(a.atom)) ||
      Date.parse(a.atom.createdAt ?? "") - Date.parse(b.atom.createdAt ?? "") || 0
    );
    for (const { atom, holds } of members) {
      const survivor = kept.find((other) => holds.isSubsetOf(other.holds));
      if (survivor && !mustStay(atom)) survivors.set(atom.id, survivor.id);
      else kept.push({ id: atom.id, holds });
    }
  }
  return survivors;
}

/** Everything that would be lost with the atom, apart from its wording and bookkeeping. */
function holdingsOf(atom: Atom): Set<string> {
  const { tags, affectedPaths, alternatives, reasoning, source, sourceCommit, provenance } = atom;
  const { conflictKey, conflictScope, extra } = atom;
  const evidence = atom.evidence.map((
    { type, locator, relationship, excerpt, metadata },
  ) => [type, locator, relationship, excerpt, metadata]);
  const lists = { tags, affectedPaths, alternatives, evidence };
  const verified = atom.tier === "verified" || undefined;
  const values = { reasoning, source, sourceCommit, provenance, conflictKey, conflictScope };
  return new Set([
    ...Object.entries(lists).flatMap(([key, list]) => list.map((item) => [key, item])),
    ...Object.entries({ ...values, extra, verified }).filter(([, value]) => value !== undefined),
  ].map((holding) => JSON.stringify(holding)));
}
