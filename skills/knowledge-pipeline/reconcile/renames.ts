/** Constants and schemas that go on under another name. */

import { ownName } from "../../../lib/model/nodes.ts";
import { splitIdentifier } from "../../../lib/text/words.ts";
import type { Entry } from "../graph/graph.ts";

type Named = Pick<Entry, "extractor" | "name" | "content" | "path">;

/** Words that many unrelated constants share. */
const COMMON = new Set(["max", "maximum", "min", "minimum", "default", "limit", "of", "per", "in"]);
/** Enough of a word to tell it from others, and to find `retry` in `retries`. */
const STEM_LENGTH = 4;

/** Whether only the code would notice the new name. A field's name is part of what callers send. */
export function isMereRename(before: Named, after: Named): boolean {
  return before.extractor !== "validation-rules" || fieldOf(before) === fieldOf(after);
}

/**
 * Pairs the entries that are gone with the facts that are new, where one became the other.
 *
 * @param known The files that still hold a fact that the graph knows.
 */
export function findRenames<Found extends Named>(
  gone: readonly Entry[],
  { added, known }: { added: readonly Found[]; known: ReadonlySet<string> },
): Map<Found, Entry> {
  const pairs = new Map<Found, Entry>();
  const waiting = new Set(gone.filter(mayBeRenamed));
  function pair(
    keyOf: (item: Named) => string,
    fits: (entry: Entry, fact: Found) => boolean,
  ): void {
    const key = (item: Named): string => `${item.extractor}\0${fieldOf(item)}\0${keyOf(item)}`;
    const rivals = Map.groupBy(added.filter((fact) => !pairs.has(fact)), key);
    for (const entry of waiting) {
      const [best] = (rivals.get(key(entry)) ?? [])
        .filter((fact) => !pairs.has(fact) && fits(entry, fact))
        .sort((a, b) => sharedWords(entry, b).length - sharedWords(entry, a).length);
      if (!best) continue;
      pairs.set(best, entry);
      waiting.delete(entry);
    }
  }
  const areAlike = (a: Named, b: Named): boolean =>
    fieldOf(a) !== "" || sharedWords(a, b).some((word) => !COMMON.has(word));
  pair(({ path, content }) => `${path}\0${content}`, areAlike);
  pair(({ path }) => path, areAlike);
  pair(({ path, content }) => `${path}\0${content}`, () => true);
  // A class takes its file's name with it.
  pair(
    ({ content }) => content,
    (entry, fact) => !known.has(entry.path) && !known.has(fact.path) && areAlike(entry, fact),
  );
  // With nothing else in the file, there is nothing else that it could have become.
  const [left, right] = [gone, added].map((all) =>
    Map.groupBy<string, Named>(all, (it) => it.path)
  );
  pair(
    ({ path }) => path,
    ({ path }) => !known.has(path) && left.get(path)?.length === 1 && right.get(path)?.length === 1,
  );
  return pairs;
}

/** Gives content as it would read after these renames, since a rule names the schemas that it uses. */
export function renamer(renames: Iterable<readonly [Named, Named]>): (content: string) => string {
  const names = new Map([...renames].map(([before, after]) => [ownerOf(before), ownerOf(after)]));
  return (content) =>
    content.replace(/"(?:[^"\\]|\\.)*"|[\w$]+/g, (word) => names.get(word) ?? word);
}

function mayBeRenamed({ extractor }: Named): boolean {
  return ["enum-constants", "validation-rules", "contracts", "settings"].includes(extractor);
}

function ownerOf({ name }: Named): string {
  return name.split(".")[0];
}

function fieldOf(item: Named): string {
  return item.extractor === "validation-rules" ? item.name.slice(ownerOf(item).length) : "";
}

/** Of two entries in one table only the keys count, or every key would be like every other. */
function sharedWords(a: Named, b: Named): string[] {
  const wordsOf = ({ name }: Named): string[] =>
    splitIdentifier(ownerOf(a) === ownerOf(b) ? ownName(name) : name);
  const stems = new Set(wordsOf(b).map((word) => word.slice(0, STEM_LENGTH)));
  return wordsOf(a).filter((word) => stems.has(word.slice(0, STEM_LENGTH)));
}
