/** Ids for facts that the graph does not know yet. Those it knows keep theirs. */

import { shortHash } from "../../../../lib/hash.ts";
import type { Fact } from "../../fact.ts";
import { fileStem, slugOf } from "./slug.ts";

/** A fact with a domain and, as yet, no id. */
export type Unnamed = Omit<Fact, "id">;

/** What tells equal names apart, from the most readable to the most certain. Never their order. */
const QUALIFIERS: readonly ((fact: Unnamed) => string)[] = [
  () => "",
  ({ scope = "" }) => slugOf(scope),
  ({ scope = "", path }) => slugOf(`${scope} ${fileStem(path)}`),
  ({ scope = "", path }) => slugOf(`${scope} ${path}`),
  (fact) => shortHash(placeOf(fact)),
];

/** Equal for two facts only if they have one name in one place. */
export function placeOf(fact: Pick<Fact, "extractor" | "name" | "scope" | "path">): string {
  const { extractor, name, scope = "", path } = fact;
  return `${extractor}\0${name}\0${scope}\0${path}`;
}

/**
 * Gives each newcomer the plainest id that is not taken and that no other newcomer wants too.
 * No two newcomers may be equal in both place and content.
 */
export function assignIds(
  newcomers: readonly Unnamed[],
  takenIds: Iterable<string>,
): Map<Unnamed, string> {
  const taken = new Set(takenIds);
  const assigned = new Map<Unnamed, string>();
  let waiting = newcomers.map((fact) => ({ fact, plain: plainIdOf(fact) }));
  for (let round = 0; waiting.length > 0; round++) {
    const qualify = QUALIFIERS[round] ?? ((fact) => saltedHash(fact, round));
    const wishes = Map.groupBy(waiting, ({ fact, plain }) => qualified(plain, qualify(fact)));
    waiting = [];
    for (const [id, rivals] of wishes) {
      if (rivals.length === 1 && !taken.has(id)) assigned.set(rivals[0].fact, id);
      else for (const rival of rivals) waiting.push(rival);
      // A contested id stays unused, or a later round could hand it to one rival.
      taken.add(id);
    }
  }
  return assigned;
}

function plainIdOf(fact: Unnamed): string {
  const { type, name, path, comparedOnly, wholeDomain: domain = fact.domain } = fact;
  const id = `${type}:${slugOf(domain) || "unknown"}:${slugOf(name) || shortHash(name)}`;
  // The graph will never pin this id, so it must not depend on what other files say.
  return comparedOnly ? qualified(id, slugOf(path)) : id;
}

function qualified(plain: string, qualifier: string): string {
  return qualifier === "" ? plain : `${plain}@${qualifier}`;
}

function saltedHash(fact: Unnamed, salt: number): string {
  return shortHash(`${salt}\0${placeOf(fact)}\0${fact.content}`);
}
