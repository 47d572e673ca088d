/** Changes of what a database keeps and insists on. */

import { type FileLine, looseName } from "../../../extract/formats/format.ts";
import {
  type Enum,
  isScratch,
  type Routine,
  type Schema,
  type Table,
} from "../../../extract/formats/schema.ts";
import { historyOf } from "../../../extract/formats/sql/files.ts";
import { SCHEMA_FORMATS } from "../../../extract/formats/table.ts";
import type { Finder } from "../finder.ts";
import { compareTables, pairUp } from "./tables.ts";
import { readVersions, type Versions } from "./versions.ts";
import {
  changedNumbers,
  changesOf,
  code,
  difference,
  gainsAndLosses,
  listed,
  lostMembers,
  type Note,
} from "./wording.ts";

/** More new tables than this are one piece of news. */
const MAX_NEW_TABLES = 3;

type Pair<Item> = { key: string; old?: Item; now?: Item; droppedAt?: FileLine };

/** The aliases of tables and the numbers of parameters, which are the author's choice. */
const INCIDENTAL = /(?<![\w'])[a-z_]\w*\.(?=[a-z_])|(?<=\$)\d+/g;

export const findSchemaChanges: Finder = async (change, context) => {
  const units = await readVersions(change, { ...context, formats: SCHEMA_FORMATS });
  // Of a schema and the migration that follows it, the schema says it better.
  units.sort((a, b) => Number(isHistory(a)) - Number(isHistory(b)));
  shareRenames(units.flatMap(({ after }) => [...after?.tables ?? []]));
  const all = pairsOf(units, ({ tables }) => tables).filter(({ key }) => !isScratch(key));
  // Alterations of a table that was never seen whole say less than a schema that has it.
  const whole = new Set(all.filter(({ now }) => now && !now.isPartial).map(({ key }) => key));
  const tables = all.filter(({ key, now }) => !now?.isPartial || !whole.has(key));
  const added = tables.filter(({ old, now }) => !old && !now!.isPartial);
  const notes = [
    ...tables.filter((it) => !added.includes(it)).flatMap(({ key, old, now, droppedAt }) =>
      now ? compareTables(old, now, key) : [lostTable(key, { ...old!, ...droppedAt })]
    ),
    ...newTables(
      [...new Map(added.toReversed().map(({ key, now }) => [key, now!])).values()].reverse(),
    ),
    ...pairsOf(units, ({ enums }) => enums).flatMap(compareEnums),
    ...pairsOf(units, ({ routines }) => routines).flatMap(compareRoutines),
    ...units.flatMap(unseenDrops),
  ];
  return changesOf(notes);
};

function isHistory({ path }: Versions<Schema>): boolean {
  return historyOf(path) !== undefined;
}

/** Only a migration can tell a rename from a loss, so the schema beside it is told. */
function shareRenames(tables: [key: string, table: Table][]): void {
  for (const copies of Map.groupBy(tables, ([key]) => key).values()) {
    for (const [, table] of copies) {
      table.formerly ??= copies.find(([, it]) => it.formerly)?.[1].formerly;
      for (const [key, column] of table.columns) {
        column.formerly ??= copies.map(([, it]) => it.columns.get(key)?.formerly).find(Boolean);
      }
    }
  }
}

/** Each item with what it was, in its own files or in others that it moved from. */
function pairsOf<Item extends FileLine & { formerly?: string[] }>(
  units: readonly Versions<Schema>[],
  itemsOf: (schema: Schema) => Map<string, Item>,
): Pair<Item>[] {
  const pairs = units.flatMap(({ before, after }): Pair<Item>[] =>
    pairUp(before ? itemsOf(before) : new Map(), after ? itemsOf(after) : new Map())
      .map((pair) => ({ ...pair, droppedAt: after?.dropped.get(pair.key) }))
  );
  const earlier = new Map(pairs.filter(({ old }) => old).map(({ key, old }) => [key, old]));
  const kept = new Set(pairs.filter(({ now }) => now).map(({ key }) => key));
  const arrived = new Set(pairs.filter(({ old }) => !old).map(({ key }) => key));
  return pairs.filter(({ key, now, droppedAt }) =>
    now || !(arrived.has(key) || (kept.has(key) && !droppedAt))
  ).map((pair) => ({ ...pair, old: pair.old ?? earlier.get(pair.key) }));
}

function lostTable(key: string, table: FileLine & { name: string }): Note {
  const { name } = table;
  return {
    kind: "schema",
    name,
    place: table,
    identity: `${looseName(key)} gone`,
    summary: `${code(name)} is no longer kept`,
    before: name,
    breaking: true,
    weight: 0.6,
    values: [{ names: [name], before: name }],
  };
}

function newTables(tables: Table[]): Note[] {
  const groups = tables.length > MAX_NEW_TABLES ? [tables] : tables.map((it) => [it]);
  return groups.map((group) => ({
    kind: "schema",
    name: group[0].name,
    place: group[0],
    identity: `${group[0].name} new`,
    summary: `The database now keeps ${listed(group.map(({ name }) => name))}`,
    after: group.map(({ name, columns }) =>
      `${name} (${[...columns.values()].map(({ name }) => name).join(", ")})`
    ).join("; "),
    weight: 0.55,
  }));
}

function compareEnums({ key, old, now }: Pair<Enum>): Note[] {
  // A new enum, or one that is gone, shows in the column that uses it.
  if (!now || (!old && !now.isPartial)) return [];
  const members = difference(old?.members ?? [], now.members);
  if (members.added.length + members.removed.length === 0) return [];
  return [{
    kind: "schema",
    name: now.name,
    place: now,
    identity: `${looseName(key)} members`,
    summary: `${code(now.name)} ${gainsAndLosses(["allows", "allows"], members)}`,
    before: old?.members.join(", "),
    after: now.members.join(", "),
    breaking: members.removed.length > 0,
    weight: 0.75,
    values: lostMembers([now.name], members),
  }];
}

/** What a new migration drops, though no migration here made it. */
function unseenDrops({ before, after, path }: Versions<Schema>): Note[] {
  return [...after?.dropped ?? []].filter(([key, { wasKnown }]) => {
    const [table, part] = key.split(".");
    const now = after!.tables.get(table);
    const isRemade = part === undefined
      ? now !== undefined
      : !now?.isPartial || now.columns.has(part) ||
        now.constraints.some(({ names }) => names.includes(part));
    return !wasKnown && !isRemade && !before?.dropped.has(key) && !isScratch(table) &&
      historyOf(path);
  }).map(([key, place]) => lostTable(key, { ...place, name: key }));
}

function compareRoutines({ key, old, now, droppedAt }: Pair<Routine>): Note[] {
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
