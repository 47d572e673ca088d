/** What differs between two versions of a table. */

import { type FileLine, looseName } from "../../../extract/formats/format.ts";
import {
  type Column,
  columnsOf,
  describeColumn,
  describeDefault,
  type Table,
} from "../../../extract/formats/schema.ts";
import { compareConstraints, pairConstraints } from "./constraints.ts";
import {
  changedNumbers,
  code,
  difference,
  type Finding,
  gainsAndLosses,
  lostMembers,
  type Note,
} from "./wording.ts";

/** Each item with what it was, under its key or an earlier one. */
export function pairUp<Item extends { formerly?: string[] }>(
  before: ReadonlyMap<string, Item>,
  after: ReadonlyMap<string, Item>,
): { key: string; old?: Item; now?: Item }[] {
  const left = new Map([...before].filter(([key]) => !after.has(key)));
  const pairs = [...after].map(([key, now]) => {
    const was = before.has(key) ? key : now.formerly?.find((it) => left.has(it)) ??
      [...left.keys()].find((it) => isRenamed([it, left.get(it)!], [key, now]));
    left.delete(was ?? "");
    return { key, old: before.get(was ?? ""), now };
  });
  return [...pairs, ...[...left].map(([key, old]) => ({ key, old }))];
}

/** Whether only the spelling of a key differs, or only the key of a table with these columns. */
function isRenamed([was, old]: [string, object], [is, now]: [string, object]): boolean {
  const columns = (it: Partial<Table>) => [...it.columns?.keys() ?? []].sort().join();
  const name = (it: { name?: string }) => it.name;
  return looseName(was) === looseName(is) || name(old) === name(now) ||
    (columns(old).split(",").length > 3 && columns(old) === columns(now));
}

/** `old` is missing if only alterations of the table are seen. */
export function compareTables(old: Table | undefined, now: Table, key: string): Note[] {
  const earlier = old ?? { ...now, columns: new Map(), constraints: [] };
  const noteOn = (part: { key: string; name: string }, place: FileLine) =>
  (
    { aspect, ...it }: Finding,
  ): Note => {
    const name = [now.name, part.name].filter(Boolean).join(".");
    const identity = `${looseName(`${key}.${part.key}`)} ${aspect}`;
    return {
      ...it,
      kind: "schema",
      name,
      place,
      identity,
      summary: it.summary.replace("%", () => code(name)),
    };
  };
  const altered = now.alteredAt ?? now;
  const columns = pairUp(earlier.columns, now.columns);
  const notes = columns.flatMap(({ key, old, now: column }) => {
    const { name } = column ?? old!;
    return compareColumns(old, column, [name, now.name]).map(
      noteOn({ key, name }, column ?? altered),
    );
  });
  if (earlier.name !== now.name) {
    notes.push(noteOn({ key: "", name: "" }, altered)(renaming(earlier.name, now.name)));
  }
  const keys = new Map(
    [...earlier.columns].map(([key, it]) => [key, columns.find(({ old }) => old === it)!]),
  );
  const renamed = (key: string): string => keys.get(key)?.key ?? key;
  const constraints = earlier.constraints
    // What holds for a column goes with it.
    .filter(({ columns }) => columns.every((key) => !keys.has(key) || keys.get(key)!.now))
    .map((it) => ({
      ...it,
      columns: it.columns.map(renamed),
      condition: it.condition?.replace(/'[^']*'|[\p{L}\w]+/gu, renamed),
    }));
  const fresh = new Set(columns.filter(({ old, now }) => !old && now!.type).map(({ key }) => key));
  for (const [was, is] of pairConstraints(constraints, now.constraints)) {
    const either = is ?? was!;
    const finding = compareConstraints(was, is, now);
    const isOfNewColumns = !was && either.columns.length > 0 &&
      either.columns.every((it) => fresh.has(it));
    const name = either.label ?? (either.columns.length === 1 ? columnsOf(either, now) : "");
    const note = noteOn({ key: either.columns.toSorted().join(), name }, is ?? altered);
    if (finding) {
      notes.push(note(isOfNewColumns ? { ...finding, breaking: false, weight: 0.5 } : finding));
    }
  }
  return notes;
}

function renaming(before: string, after: string): Finding {
  const values = [{ names: [before], before, after }];
  const summary = `${code(before)} is now called %`;
  return { aspect: "name", summary, before, after, isDetail: true, weight: 0.3, values };
}

function compareColumns(
  old: Column | undefined,
  now: Column | undefined,
  names: string[],
): Finding[] {
  const [before, after] = [old, now].map((it) => it && `${it.name} ${describeColumn(it)}`.trim());
  if (!now) {
    const values = [{ names, before: old!.name }];
    return [{
      aspect: "gone",
      summary: "% is no longer kept",
      before,
      breaking: true,
      weight: 0.6,
      values,
    }];
  }
  if (
    !old && now.isRequired !== undefined && now.default !== undefined && now.type && !now.isRestated
  ) {
    const fallback = now.default && "value" in now.default ? code(now.default.value) : undefined;
    const isDemanded = now.isRequired && !now.default;
    const how = fallback ? `, and is ${fallback} unless set` : isDemanded ? " and required" : "";
    const isDetail = how === "" && !now.members;
    return [{
      aspect: "new",
      summary: `% is new${how}`,
      after,
      breaking: isDemanded,
      isDetail,
      weight: isDetail ? 0.3 : 0.55,
    }];
  }
  const was: Partial<Column> = old ?? {};
  const findings = [requirement(was, now), fallbackOf(was, now, names), capacity(was, now, names)];
  if (old && old.name !== now.name) findings.push(renaming(old.name, now.name));
  return findings.flatMap((it) => it ? [{ before, after, ...it }] : []);
}

function requirement(
  old: Partial<Column>,
  { isRequired, isRestated }: Column,
): Finding | undefined {
  if (isRequired === undefined || isRequired === old.isRequired) return undefined;
  const summary = `% is ${isRequired ? "now" : "no longer"} required`;
  return { aspect: "required", summary, breaking: isRequired && !isRestated, weight: 0.75 };
}

function fallbackOf(old: Partial<Column>, now: Column, names: string[]): Finding | undefined {
  const [was, is] = [old.default, now.default].map((it) => it && describeDefault(it));
  const [from, to] = [old.default, now.default].map((it) =>
    it && "value" in it ? it.value : undefined
  );
  // Dialects and versions write the same switch as a number or a word.
  const isSame = was === is ||
    (from !== undefined && from !== "" && to !== "" && Number(from) === Number(to));
  if (is === undefined || isSame || (now.isRestated && !is)) return undefined;
  const isDetail = from === undefined && to === undefined && was !== undefined &&
    !/interval|[-+*] /.test(`${was} ${is}`);
  return {
    aspect: "default",
    summary: !is
      ? "% no longer has a default"
      : `% now defaults to ${code(to ?? is)}${was ? ` instead of ${code(from ?? was)}` : ""}`,
    breaking: !is && now.isRequired,
    isDetail,
    weight: isDetail ? 0.2 : was && is ? 0.85 : 0.65,
    values: from === undefined
      ? changedNumbers(names, was ?? "", is ?? "")
      : [{ names, before: from, after: to }],
  };
}

/** What the column can hold. Another type of the same size is the database's own business. */
function capacity(old: Partial<Column>, now: Column, names: string[]): Finding | undefined {
  const members = difference(old.members ?? [], now.members ?? []);
  if (now.members && members.added.length + members.removed.length > 0) {
    return {
      aspect: "members",
      summary: `% ${gainsAndLosses(["allows", "allows"], members)}`,
      breaking: members.removed.length > 0,
      weight: 0.75,
      values: lostMembers(names, members),
    };
  }
  if (now.type === undefined || (old.type === now.type && old.size === now.size)) return undefined;
  const [was, is] = [old, now].map(({ type, size }) => type + (size ? `(${size})` : ""));
  const [from, to] = [old, now].map(({ size }) => parseInt(size ?? "") || Infinity);
  const isDetail = from === to && (old.size ?? "") === now.size;
  return {
    aspect: "type",
    summary: `% is now ${code(is)}${old.type ? ` instead of ${code(was)}` : ""}`,
    breaking: old.type !== undefined && to < from,
    isDetail,
    weight: isDetail ? 0.2 : 0.7,
    values: changedNumbers(names, old.size ?? "", now.size ?? ""),
  };
}
