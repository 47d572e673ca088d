/** Changed values in configuration files. */

import type { ChangedValue } from "../../../../../lib/changes/change.ts";
import { isLowerBound } from "../../../../../lib/changes/vocabulary.ts";
import { isMasked } from "../../../../../lib/text/secrets.ts";
import { looseName, type Scalar } from "../../../extract/formats/format.ts";
import type { Setting } from "../../../extract/formats/setting.ts";
import {
  isDependency,
  RULE_WEIGHT,
  weightOfSetting,
} from "../../../extract/formats/setting_weight.ts";
import { SETTING_FORMATS } from "../../../extract/formats/table.ts";
import type { Finder } from "../finder.ts";
import { readVersions } from "./versions.ts";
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

const EXAMPLE = /(example|sample|template|\.dist)[^/]*$/i;
/** How each unit is written, and how many of the smallest of its kind it holds. */
const UNITS: readonly [spelling: RegExp, unit: string, size: number][] = [
  [/^ms$/, "ms", 1],
  [/^s(ec(ond)?s?)?$/i, "s", 1e3],
  [/^m(in(ute)?s?)?$/, "min", 6e4],
  [/^h(ours?)?$/i, "h", 36e5],
  [/^d(ays?)?$/i, "d", 864e5],
  [/^ki?b?$/i, "KB", 2 ** 10],
  [/^mi?b?$/i, "MB", 2 ** 20],
  [/^gi?b?$/i, "GB", 2 ** 30],
];

export const findSettingChanges: Finder = async (change, context) => {
  const files = await readVersions(change, { ...context, formats: SETTING_FORMATS });
  const notes: Note[] = [];
  const removed: Setting[] = [];
  const added: Setting[] = [];
  const inWholeFiles = new Set(
    files.flatMap(({ before, after }) => before && after ? [] : before ?? after ?? []),
  );
  for (const file of files) {
    const [before, after] = [file.before, file.after].map((all = []) =>
      new Map(all.filter((it) => !isDependency(it)).map((it) => [keyOf(it), it]))
    );
    for (const [key, old] of before) {
      if (after.has(key)) notes.push(...compare(old, after.get(key)!));
      else removed.push(file.after ? { ...old, path: file.path } : old);
    }
    for (const [key, now] of after) if (!before.has(key)) added.push(now);
  }
  // An example that gains or loses a line says what the code does, and does not alter it.
  const weightAlone = (it: Setting): number =>
    Math.max(
      0,
      weightOfSetting(it) - (EXAMPLE.test(it.path) ? 0.3 : inWholeFiles.has(it) ? 0.2 : 0.1),
    );
  // A setting that went to another file is the same setting.
  const arrivals = new Map(added.map((it) => [keyOf(it), it]));
  const successors = Map.groupBy(added, likenessOf);
  const claimed = new Set<Setting | undefined>();
  for (const old of removed) {
    const moved = arrivals.get(keyOf(old));
    const renamed = moved ? undefined : successors.get(likenessOf(old))?.shift();
    notes.push(...moved ? compare(old, moved) : [removal(old, renamed, weightAlone(old))]);
    claimed.add(moved ?? renamed);
  }
  const fresh = added.filter((it) => !claimed.has(it));
  const isRule = (it: Setting): boolean => weightAlone(it) >= RULE_WEIGHT;
  const sections = Map.groupBy(
    fresh,
    (it) => isRule(it) && it.keys.length > 1 ? [it.path, ...it.keys.slice(0, -1)].join("\0") : it,
  );
  for (const section of sections.values()) {
    const [first] = section;
    if (isRule(first) || !inWholeFiles.has(first)) {
      notes.push(addition(section, weightAlone(first)));
    }
  }
  return changesOf(notes);
};

function keyOf({ keys }: Setting): string {
  return looseName(keys.join(""));
}

/** Equal for a setting and what it may have been renamed to. */
function likenessOf({ keys, value }: Setting): string {
  const isTelling = typeof value !== "boolean" && String(value).length > 1;
  return JSON.stringify([value, isTelling || looseName(keys.at(-1)!)]);
}

/** `.env` and properties files name a setting in full. Elsewhere the nearest key comes first. */
function namesOf({ keys, variable }: Setting): string[] {
  return [...new Set([variable ?? [], keys.toReversed(), keys.join(".")].flat())];
}

function noteOn(setting: Setting, weight: number) {
  const name = setting.keys.join(".");
  const isDetail = weight < RULE_WEIGHT;
  return { kind: "setting" as const, name, place: setting, weight, isDetail };
}

function quote({ keys, value }: Setting): string {
  return `${keys.at(-1)}${value === "" ? "" : `: ${[value].flat().join(", ")}`}`;
}

function compare(old: Setting, now: Setting): Note[] {
  const [was, is] = [old, now].map(membersOf);
  const members = difference(was, is);
  const [from, to] = [old, now].map(({ value }) => measureOf(value));
  const isSame = from && to
    ? from.size === to.size
    : members.added.length + members.removed.length === 0;
  if (isSame || isNewerImage(old, now)) return [];
  const weights = [old, now].map(weightOfSetting);
  // A blank in an example is filled in, or a value is left to the environment: what holds is unknown.
  const isKnown = [old, now].every(({ value }) => value !== "" && !/^(\$|<%)/.test(`${value}`));
  const note = noteOn(now, isKnown ? Math.max(...weights) : Math.min(...weights));
  const isList = was.length !== 1 || is.length !== 1;
  const names = namesOf(old);
  const values: ChangedValue[] = from?.unit && to?.unit
    ? [{ names, before: from.amount, after: to.size / from.size * from.amount, unit: from.unit }]
    : lostMembers(names, members).flatMap((it) =>
      typeof it.before === "string" && typeof it.after === "string"
        ? [it, ...changedNumbers(names, it.before, it.after)]
        : [it]
    );
  const isTighter = from && to &&
    (isLowerBound(note.name)
      ? to.size > from.size
      : /max|limit|quota/i.test(note.name) && to.size < from.size && to.size > 0);
  const losesMember = isList && members.removed.length > 0 &&
    /allow|support|accept|permit/i.test(note.name);
  return [{
    ...note,
    weight: note.weight + (note.isDetail ? 0 : 0.1),
    identity: [keyOf(now), was, is].join("\0"),
    before: quote(old),
    after: quote(now),
    breaking: isTighter || losesMember,
    summary: `${code(note.name)} ${
      isList
        ? gainsAndLosses(["includes", "includes"], members)
        : `changes from ${code(was[0])} to ${code(is[0])}`
    }`,
    values: values.filter(({ before }) => before !== "" && !isMasked(String(before))),
  }];
}

/** A list may be written as one string with commas. */
function membersOf({ value }: Setting): Scalar[] {
  const isList = typeof value === "string" && /^[^\s,]+(, ?[^\s,]+)+$/.test(value);
  return isList ? value.split(/, ?/) : [value].flat();
}

function measureOf(
  value: Setting["value"],
): { amount: number; size: number; unit?: string } | undefined {
  if (typeof value === "number") return { amount: value, size: value };
  const [, amount, written] = /^(?:PT?)?(\d+(?:\.\d+)?) ?([a-z]+)$/i.exec(String(value)) ?? [];
  const spelling = String(value).startsWith("PT") ? written?.toLowerCase() : written;
  const [, unit, size = 1] = UNITS.find(([pattern]) => spelling && pattern.test(spelling)) ?? [];
  return unit ? { amount: Number(amount), size: Number(amount) * size, unit } : undefined;
}

/** Only a new major version of an image is something that a manual states. */
function isNewerImage(old: Setting, now: Setting): boolean {
  const major = ({ value }: Setting) => `${value}`.replace(/(:v?\d+)[^,]*|@sha256:\w+/g, "$1");
  return /^(image|FROM)$/.test(now.keys.at(-1)!) && major(old) === major(now);
}

function removal(old: Setting, renamed: Setting | undefined, weight: number): Note {
  const note = noteOn(renamed ?? old, renamed ? 0.2 : weight);
  const [name, own] = [old.keys.join("."), old.keys.at(-1)!];
  const isStillCalled = renamed?.keys.at(-1) === own;
  return {
    ...note,
    name,
    identity: `${keyOf(old)} gone`,
    before: quote(old),
    after: renamed && quote(renamed),
    summary: `${code(name)} is ${renamed ? `now called ${code(note.name)}` : "gone"}`,
    values: [{
      names: namesOf(old),
      before: isStillCalled ? name : own,
      after: isStillCalled ? note.name : renamed?.keys.at(-1),
    }],
  };
}

/** One new setting, or the new rules of one section. */
function addition(section: Setting[], weight: number): Note {
  const [first] = section;
  const quotes = section.map(quote);
  const note = {
    ...noteOn(first, weight),
    identity: `${keyOf(first)} new`,
    after: quotes.join(", "),
  };
  if (section.length > 1) {
    const name = first.keys.slice(0, -1).join(".");
    return { ...note, name, summary: `${code(name)} now has ${listed(quotes)}` };
  }
  const value = first.value === "" ? "" : `: ${code([first.value].flat().join(", "))}`;
  return { ...note, summary: `${code(note.name)} is new${value}` };
}
