/** What differs between two versions of a unique key, a check or a reference. */

import { looseName } from "../../../extract/formats/format.ts";
import {
  columnsOf,
  type Constraint,
  describeConstraint,
  type Table,
} from "../../../extract/formats/schema.ts";
import {
  changedNumbers,
  code,
  difference,
  type Finding,
  gainsAndLosses,
  lostMembers,
} from "./wording.ts";

const ON_DELETE: Readonly<Record<string, string>> = {
  cascade: "deletes",
  setnull: "keeps and unlinks",
  setdefault: "keeps and relinks",
};

/** Pairs what is equal first, then what has the same columns, the same name or a column in common. */
export function pairConstraints(
  before: Constraint[],
  after: Constraint[],
): [Constraint?, Constraint?][] {
  const columns = (it: Constraint): string => it.columns.toSorted().join();
  const likenesses: ((a: Constraint, b: Constraint) => boolean)[] = [
    (a, b) => columns(a) === columns(b) && a.condition === b.condition,
    (a, b) => a.kind === "check" && a.condition === b.condition,
    (a, b) => columns(a) === columns(b),
    (a, b) => a.kind !== "reference" && a.names.length > 0 && a.names[0] === b.names[0],
    (a, b) => a.kind === "unique" && a.columns.some((it) => b.columns.includes(it)),
  ];
  const [old, now] = [withoutImplied(before), withoutImplied(after)];
  const pairs: [Constraint?, Constraint?][] = [];
  for (const isAlike of likenesses) {
    for (const was of old) {
      const is = [...now].find((it) => it.kind === was.kind && isAlike(was, it));
      if (is && old.delete(was) && now.delete(is)) pairs.push([was, is]);
    }
  }
  for (const was of old) pairs.push([was, undefined]);
  for (const is of now) pairs.push([undefined, is]);
  return pairs;
}

/** A unique key that holds all the columns of another, such as the primary key, refuses nothing more. */
function withoutImplied(constraints: readonly Constraint[]): Set<Constraint> {
  const kept = new Set(constraints);
  for (const key of constraints.toReversed().filter(({ kind }) => kind === "unique")) {
    const isImplied = kept.values().some((other) =>
      other !== key && other.kind === "unique" && !other.condition &&
      other.columns.every((column) => key.columns.includes(column))
    );
    if (isImplied) kept.delete(key);
  }
  return kept;
}

export function compareConstraints(
  old: Constraint | undefined,
  now: Constraint | undefined,
  table: Table,
): Finding | undefined {
  const [before, after] = [old, now].map((it) => it && describeConstraint(it, table));
  const { kind } = now ?? old!;
  const finding = kind === "reference"
    ? compareReferences(old, now, table)
    : kind === "check"
    ? compareChecks(old, now, table)
    : compareUniques(old, now, table);
  return finding && { aspect: kind, before, after, ...finding };
}

type Verdict = Omit<Finding, "aspect"> | undefined;

function compareReferences(
  old: Constraint | undefined,
  now: Constraint | undefined,
  table: Table,
): Verdict {
  const target = code((now ?? old!).target!);
  if (!now) return { summary: `% need no longer point at an existing ${target}`, weight: 0.6 };
  const [was, is] = [old, now].map((it) => ON_DELETE[looseName(it?.onDelete ?? "")]);
  const rows = `${code(table.name)} records`;
  const effect = is ? `now ${is} its ${rows}` : `is now refused while it has ${rows}`;
  if (!old) return { summary: `Deleting any ${target} ${effect}`, weight: 0.6 };
  if (was !== is) {
    const change = `${code(now.onDelete!)} instead of ${code(old.onDelete!)}`;
    return {
      summary: `Deleting any ${target} ${effect}: ${change}`,
      breaking: !is,
      weight: 0.85,
    };
  }
  if (old.onUpdate === now.onUpdate) return undefined;
  return { summary: `% follows a changed ${target} in another way`, isDetail: true, weight: 0.2 };
}

function compareUniques(
  old: Constraint | undefined,
  now: Constraint | undefined,
  table: Table,
): Verdict {
  const [was, is] = [old, now].map((it) =>
    it && code(columnsOf(it, table)) + (it.condition ? ` where ${code(it.condition)}` : "")
  );
  const { added, removed } = difference(old?.columns ?? [], now?.columns ?? []);
  if (added.length + removed.length === 0 && old?.condition === now?.condition) return undefined;
  const subject = `Two ${code(table.name)} records`;
  const isDetail = [old, now].every((it) => !it || it.columns.includes("id"));
  const summary = !now
    ? `${subject} may now have the same ${was}`
    : old
    ? `${code(table.name)} records must now be unique by ${is} instead of ${was}`
    : `${subject} may no longer have the same ${is}`;
  const breaking = now &&
    (!old || removed.length > 0 || (old.condition !== undefined && !now.condition));
  return { summary, breaking, isDetail, weight: isDetail ? 0.2 : 0.8 };
}

function compareChecks(
  old: Constraint | undefined,
  now: Constraint | undefined,
  table: Table,
): Verdict {
  const [was, is] = [old?.condition ?? "", now?.condition ?? ""];
  // The order of a list's values, and brackets round a whole, mean nothing.
  const [from, to] = [was, is].map((it) =>
    it.replace(/[()]/g, "").replace(
      /'[^']*'(, '[^']*')+/g,
      (list) => list.split(", ").sort().join(", "),
    )
  );
  if (from === to) return undefined;
  const names = [...(now ?? old!).columns, table.name];
  const members = difference<string>(
    ...[was, is].map((it) => Array.from(it.matchAll(/'([^']*)'/g), (m) => m[1])) as [
      string[],
      string[],
    ],
  );
  const numbers = changedNumbers(names, was, is);
  const isTighter = numbers.some(({ before, after }) => {
    const sign = new RegExp(`([<>]|between|and)=? ${RegExp.escape(String(before))}\\b`).exec(was)
      ?.[1];
    return sign !== undefined && (sign === "<" || sign === "and") === (after! < before);
  });
  const changed = { added: is ? [is] : [], removed: was ? [was] : [] };
  return {
    summary: `% ${gainsAndLosses(["must meet", "has to meet"], changed)}`,
    breaking: !old || isTighter || (now && members.removed.length > 0 && !/not in|<>/.test(is)),
    weight: 0.85,
    values: [...numbers, ...now ? lostMembers(names, members) : []],
  };
}
