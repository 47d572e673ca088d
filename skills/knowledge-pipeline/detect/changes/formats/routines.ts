/** What differs between two versions of a query, view, function, trigger or policy in SQL. */

import type { FileLine } from "../../../extract/formats/format.ts";
import type { Routine } from "../../../extract/formats/schema.ts";
import { changedNumbers, code, difference, gainsAndLosses, type Note } from "./wording.ts";

/** The aliases of tables and the numbers of parameters, which are the author's choice. */
const INCIDENTAL = /(?<![\w'])[a-z_]\w*\.(?=[a-z_])|(?<=\$)\d+/g;

export function compareRoutines(
  { key, old, now, droppedAt }: { key: string; old?: Routine; now?: Routine; droppedAt?: FileLine },
): Note[] {
  const [was, is] = [old, now]
    .map((it) => new Map(it?.clauses.map((text) => [text.replace(INCIDENTAL, ""), text])));
  const keys = difference(was.keys(), is.keys());
  const removed = keys.removed.map((it) => was.get(it)!);
  const added = keys.added.map((it) => is.get(it)!);
  if (added.length + removed.length === 0) return [];
  const [before, after] = [removed, added].map((it) => it.join(" … "));
  const { name, isGuard } = now ?? old!;
  const values = changedNumbers([name], before, after);
  const note = { name, place: now ?? droppedAt ?? old!, identity: key, before, after, values };
  if (isGuard) {
    const summary = `The access rule ${code(name)} ${
      !old ? "is new" : now ? "changes" : "is gone"
    }`;
    return [{ ...note, kind: "guard", summary, breaking: Boolean(old), weight: old ? 0.9 : 0.6 }];
  }
  // A query that comes or goes changes nothing until code calls it, or stops.
  if (!old || !now) return [];
  const summary = `${code(name)} ${gainsAndLosses(["goes by", "goes by"], { added, removed })}`;
  return [{ ...note, kind: "query", summary, weight: 0.7 }];
}
