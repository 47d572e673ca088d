/** One list from what each finder saw. */

import type { FoundChange } from "../../../../lib/changes/change.ts";
import { compareText } from "../../reconcile/identity/slug.ts";

/** What a change loses in weight for each weightier one in its file, and for each with its words. */
const SAME_FILE = 0.02;
const SAME_WORDS = 0.1;
const NEAR_LINES = 10;
const PARAMETER = /:\w+|\{[^}]*\}|<[^>]*>|\[[^\]]*\]/g;

/** Breaking changes, then rules, then details. Of two finders' accounts of one edit, the better. */
export function rankChanges(accounts: readonly (readonly FoundChange[])[]): FoundChange[] {
  const all = accounts.flatMap((changes, finder) => changes.map((change) => ({ change, finder })))
    .sort((a, b) => mostImportantFirst(a.change, b.change));
  const kept = new Map<string, FoundChange[][]>();
  const distinct: FoundChange[] = [];
  for (const { change, finder } of all) {
    const byFinder = kept.get(change.path) ?? accounts.map(() => []);
    kept.set(change.path, byFinder);
    const better = byFinder.flatMap((changes, other) =>
      other === finder ? [] : changes.find((it) =>
        isSameEdit(it, change)
      ) ?? []
    )[0];
    if (better) better.values = better.values?.length ? better.values : change.values;
    else {
      distinct.push({ ...change });
      byFinder[finder].push(distinct.at(-1)!);
    }
  }
  return varied(withoutEchoes(distinct));
}

/** A contract that lists a new or a lost route again says nothing more. It may lack the prefix. */
function withoutEchoes(changes: readonly FoundChange[]): FoundChange[] {
  const told = changes.filter(({ kind, level }) => kind === "route" && level === "rule")
    .flatMap(routesComeOrGone);
  return changes.filter((change) => {
    const [route] = change.kind === "payload" ? routesComeOrGone(change) : [];
    return !route ||
      !told.some(({ isNew, method, path }) =>
        isNew === route.isNew && method === route.method && path.endsWith(route.path)
      );
  });
}

function routesComeOrGone(
  { kind, name, before, after }: FoundChange,
): { isNew: boolean; method: string; path: string }[] {
  const text = before === null ? after : after === null ? before : null;
  if (text === null || (kind === "payload" && !text.startsWith(name))) return [];
  return (kind === "payload" ? [name] : text.split(", ")).flatMap((route) => {
    const [, method, path] = /^([A-Z]+) (\/\S+)$/.exec(route) ?? [];
    return path ? { isNew: before === null, method, path: path.replace(PARAMETER, "*") } : [];
  });
}

/** Moves repeats down, so that the first few changes tell of different things. */
function varied(changes: readonly FoundChange[]): FoundChange[] {
  const counts = new Map<string, number>();
  const seen = (key: string): number => counts.set(key, (counts.get(key) ?? -1) + 1).get(key)!;
  return changes.map((change) => {
    const { path, before, after, weight } = change;
    const loss = SAME_FILE * seen(path) + SAME_WORDS * seen(JSON.stringify([before, after]));
    return { change, ranked: { ...change, weight: weight - loss } };
  }).sort((a, b) => mostImportantFirst(a.ranked, b.ranked)).map(({ change }) => change);
}

function mostImportantFirst(a: FoundChange, b: FoundChange): number {
  return Number(b.level === "rule") - Number(a.level === "rule") ||
    Number(b.breaking) - Number(a.breaking) || b.weight - a.weight ||
    compareText(a.path, b.path) || a.line - b.line;
}

function isSameEdit(a: FoundChange, b: FoundChange): boolean {
  const overlap = a.line <= (b.endLine ?? b.line) && b.line <= (a.endLine ?? a.line);
  if (a.kind === b.kind && overlap) return true;
  // A route's guard is told at the route, which may be some lines from the annotation or the value.
  const isNear = Math.abs(a.line - b.line) <= NEAR_LINES;
  return isNear && a.kind === "guard" && /guard|literal/.test(b.kind) &&
    quotes(a.before, b.before) && quotes(a.after, b.after);
}

function quotes(whole: string | null, part: string | null): boolean {
  const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  return part === null || bare(whole ?? "").includes(bare(part));
}
