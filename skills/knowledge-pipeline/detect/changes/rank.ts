/** One list from what each finder saw. */

import type { FoundChange } from "../../../../lib/changes/change.ts";
import { compareText } from "../../reconcile/identity/slug.ts";

/** Breaking changes, then rules, then details. Of two finders' accounts of one edit, the better. */
export function rankChanges(accounts: readonly (readonly FoundChange[])[]): FoundChange[] {
  const all = accounts.flatMap((changes, finder) => changes.map((change) => ({ change, finder })))
    .sort((a, b) => mostImportantFirst(a.change, b.change));
  const keptByPath = new Map<string, typeof all>();
  return all.filter((entry) => {
    const kept = keptByPath.get(entry.change.path) ?? [];
    const isRepeat = kept.some(({ change, finder }) =>
      finder !== entry.finder && isSameEdit(change, entry.change)
    );
    if (!isRepeat) kept.push(entry);
    keptByPath.set(entry.change.path, kept);
    return !isRepeat;
  }).map(({ change }) => change);
}

function mostImportantFirst(a: FoundChange, b: FoundChange): number {
  return Number(b.level === "rule") - Number(a.level === "rule") ||
    Number(b.breaking) - Number(a.breaking) || b.weight - a.weight ||
    compareText(a.path, b.path) || a.line - b.line;
}

function isSameEdit(a: FoundChange, b: FoundChange): boolean {
  return a.kind === b.kind && a.line <= (b.endLine ?? b.line) && b.line <= (a.endLine ?? a.line);
}
