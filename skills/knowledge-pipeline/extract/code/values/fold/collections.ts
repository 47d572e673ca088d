/** Lists and tables with their spreads laid out. */
import {
  type Entry,
  type Expression,
  is,
  isScalar,
  operandsOf,
  type Table,
} from "../expression.ts";
import { conceal } from "../secrets.ts";

/** Lists that each spread the one before twice would otherwise fill the memory. */
const MAX_SPREAD = 10_000;

/** Evaluated items, with those of a spread list in its place. */
export function foldItems(values: Expression[]): Expression[] {
  return values.flatMap((value) => {
    const spread = operandsOf(value, "...")?.[0];
    return is(spread, "list") && spread.items.length < MAX_SPREAD ? spread.items : [value];
  });
}

/** The table of evaluated entries. A later entry replaces an earlier one with its key. */
export function foldTable(entries: Entry[]): Table {
  const laidOut = entries.flatMap((entry): Entry[] => {
    const { key, value } = entry;
    if (key === undefined && is(value, "table")) return value.entries;
    return [typeof key === "string" ? { ...entry, value: conceal(key, value) } : entry];
  });
  const byKey = new Map(laidOut.map((it) => [isScalar(it.key) ? it.key : it, it]));
  return { kind: "table", entries: [...byKey.values()] };
}
