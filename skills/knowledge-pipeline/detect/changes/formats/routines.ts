/** What differs between two versions of a query, view, function, trigger or policy in SQL. */

import { clausesOf } from "../../../../../lib/changes/read/sql.ts";
import type { Place } from "../../../extract/formats/format.ts";
import type { Routine } from "../../../extract/formats/schema.ts";
import { changedNumbers, code, difference, gainsAndLosses, type Note } from "./wording.ts";

/** The clauses that decide which rows are found, and in which order. */
const DECIDING = new Set(["where", "order", "limit"]);

export function compareRoutines(
  { key, old, now, droppedAt }: { key: string; old?: Routine; now?: Routine; droppedAt?: Place },
): Note[] {
  if (old?.sql === now?.sql) return [];
  const { name, isGuard } = now ?? old!;
  const note = { name, place: now ?? droppedAt ?? old!, identity: key };
  if (isGuard) {
    const summary = `The access rule ${code(name)} ${
      !old ? "is new" : now ? "changes" : "is gone"
    }`;
    const quotes = { before: old?.sql, after: now?.sql };
    return [{
      ...note,
      ...quotes,
      kind: "guard",
      summary,
      breaking: old !== undefined,
      weight: old ? 0.9 : 0.6,
    }];
  }
  // A query that comes or goes changes nothing until code calls it, or stops.
  if (!old || !now) return [];
  const [was, is] = [old, now].map(({ sql }) =>
    new Map(
      clausesOf(sql, "select").filter(({ role }) => DECIDING.has(role))
        .map(({ role, node, text }) => [JSON.stringify([role, node]), text.replace(/\s+/g, " ")]),
    )
  );
  const keys = difference(was.keys(), is.keys());
  const [removed, added] = [
    keys.removed.map((it) => was.get(it)!),
    keys.added.map((it) => is.get(it)!),
  ];
  if (added.length + removed.length === 0) return [];
  const [before, after] = [removed, added].map((it) => it.join(" … "));
  return [{
    ...note,
    kind: "query",
    summary: `${code(name)} ${gainsAndLosses(["selects by", "selects by"], { added, removed })}`,
    before,
    after,
    weight: 0.7,
    values: changedNumbers([name], before, after),
  }];
}
