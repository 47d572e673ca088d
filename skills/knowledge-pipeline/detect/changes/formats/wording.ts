/** What the changes of all formats share in how they are put. */

import type { ChangedValue, FoundChange } from "../../../../../lib/changes/change.ts";
import { MAX_QUOTE, shorten } from "../../../../../lib/changes/judge/quotes.ts";
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import type { FileLine, Scalar } from "../../../extract/formats/format.ts";

const MAX_LISTED = 3;
const MAX_ALIKE = 4;
const MAX_VALUE = 120;

/** A change as a comparison first notes it. */
export interface Note extends Pick<FoundChange, "kind" | "name" | "summary" | "weight" | "values"> {
  place: FileLine;
  before?: string;
  after?: string;
  isDetail?: boolean;
  breaking?: boolean;
  /** Equal for the same change in a copy, such as a generated file or another dialect. */
  identity: string;
}

/** A note before it is known what it is about. `aspect` says which side of that it concerns. */
export type Finding =
  & Omit<Note, "kind" | "name" | "place" | "identity">
  & Partial<Pick<Note, "kind">>
  & { aspect: string };

/** The changes of `notes`. Of equal ones the first is kept, and is breaking if any is. */
export function changesOf(notes: readonly Note[]): FoundChange[] {
  const quoted = (text?: string) => text ? shorten(maskCredentials(text), MAX_QUOTE) : null;
  const distinct = [...Map.groupBy(notes, ({ identity }) => identity).values()].map((equal) =>
    equal.find((it) => it.breaking && !it.isDetail) ?? equal.find((it) => !it.isDetail) ?? equal[0]
  );
  return [...Map.groupBy(distinct, predicateOf).values()].flatMap(joinedIfMany).map((note) => {
    const { kind, name, place: { path, line }, weight, values, isDetail } = note;
    return {
      level: isDetail ? "detail" : "rule",
      kind,
      name,
      path,
      line,
      before: quoted(note.before),
      after: quoted(note.after),
      breaking: !isDetail && note.breaking === true,
      summary: `${maskCredentials(note.summary)}.`,
      weight,
      values,
    };
  });
}

/** What a rule's sentence says of its subject. */
function predicateOf(note: Note): unknown {
  const { summary, name, isDetail, kind } = note;
  // Switches that are flipped together have no more in common than that.
  return !isDetail && kind !== "setting" && summary.startsWith(code(name))
    ? summary.slice(code(name).length)
    : note;
}

/** One edit made in many places is one piece of news. */
function joinedIfMany(alike: Note[]): Note[] {
  if (alike.length <= MAX_ALIKE) return alike;
  const [first, ...others] = alike;
  const quote = (side: "before" | "after") =>
    first[side] && `${first[side]} (in ${alike.map(({ name }) => name).join(", ")})`;
  return [{
    ...first,
    summary: `${first.summary}; the same goes for ${listed(others.map(({ name }) => name))}`,
    before: quote("before"),
    after: quote("after"),
    breaking: alike.some(({ breaking }) => breaking),
    values: alike.flatMap(({ values = [] }) => values),
  }];
}

/** A name or value in a sentence. */
export function code(value: Scalar): string {
  if (typeof value === "number") return String(value);
  const text = String(value).replaceAll("`", "'").replace(/\s+/g, " ");
  return text === "" ? "nothing" : `\`${shorten(text, MAX_VALUE)}\``;
}

/** The first few of some names in a sentence. */
export function listed(values: readonly Scalar[]): string {
  const more = values.length - MAX_LISTED;
  return values.slice(0, MAX_LISTED).map(code).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** `now has a instead of b`, or the half of it that applies. */
export function gainsAndLosses(
  [has, hasNot]: [string, string],
  { added, removed }: { added: readonly Scalar[]; removed: readonly Scalar[] },
): string {
  if (added.length === 0) return `no longer ${hasNot} ${listed(removed)}`;
  return `now ${has} ${listed(added)}${removed.length > 0 ? ` instead of ${listed(removed)}` : ""}`;
}

/** What one list has and the other has not. */
export function difference<Item>(
  before: Iterable<Item>,
  after: Iterable<Item>,
): { added: Item[]; removed: Item[] } {
  const [was, now] = [new Set(before), new Set(after)];
  return { added: [...now.difference(was)], removed: [...was.difference(now)] };
}

/** The values that documents may still state of a list. A lone replacement has its successor. */
export function lostMembers(
  names: string[],
  { added, removed }: { added: readonly Scalar[]; removed: readonly Scalar[] },
): ChangedValue[] {
  const after = added.length === 1 && removed.length === 1 ? added[0] : undefined;
  return removed.map((before) => ({ names, before, after }));
}

/** The numbers that differ between two texts that are otherwise alike, such as two ports. */
export function changedNumbers(names: string[], before: string, after: string): ChangedValue[] {
  const [was, now] = [before, after].map((text) => text.split(/(\d+(?:\.\d+)*)/));
  const isAlike = was.length === now.length &&
    was.every((it, at) => at % 2 === 1 || it === now[at]);
  const plain = (text: string): Scalar => String(Number(text)) === text ? Number(text) : text;
  return (isAlike ? was : []).flatMap((it, at) =>
    it === now[at] ? [] : [{ names, before: plain(it), after: plain(now[at]) }]
  );
}
