/** The passages that a change has made false. */

import type { Change, FoundChange } from "../../../../lib/changes/change.ts";
import { catalogueOf, type DocumentChoice } from "../../../../lib/documents/catalogue.ts";
import type { TreeChange } from "../../../../lib/source/file_tree.ts";
import type { OutdatedPassage } from "../../result.ts";
import { editsIn, holdsValues } from "./edits.ts";
import { inOrder, type Outdated, pagesOf } from "./page.ts";
import { RemovalSearch } from "./references/removed.ts";
import { lostRouteOf, routePassagesIn } from "./routes.ts";
import { type RetiredString, retiredStringOf, StringSearch } from "./strings.ts";
import { type Subject, subjectsOf } from "./subject.ts";
import { ValueSearch } from "./values.ts";

/** What {@link outdatedByChange} needs beside the change. */
export interface ChangeOptions {
  /** What the finders say of it. */
  changes: readonly FoundChange[];
  documents?: DocumentChoice;
  isIgnored?(path: string): boolean;
}

/**
 * Reads the documents as the change leaves them. A passage's `change` is one of `changes`, or a
 * replaced value that no finder reports.
 */
export async function outdatedByChange(
  change: TreeChange,
  options: ChangeOptions,
): Promise<Outdated> {
  const { changes, isIgnored = () => false } = options;
  const replaced = replacedBy(change, changes);
  const values = new ValueSearch(replaced.flatMap(({ subjects }) => subjects));
  const strings = new StringSearch(replaced.flatMap(({ strings }) => strings));
  const removals = new RemovalSearch(change);
  const routes = changes.flatMap((it) => lostRouteOf(it) ?? []);
  if (values.subjects.length + strings.strings.length + routes.length === 0 && removals.isEmpty) {
    return { passages: [], leftOut: [] };
  }
  const { documents, leftOut } = await catalogueOf(change.after, options.documents);
  const passages: OutdatedPassage[][] = [];
  for (const page of pagesOf(change.after, documents)) {
    passages.push(await routePassagesIn(page, routes));
    await values.read(page);
    await strings.read(page);
    await removals.read(page);
  }
  passages.unshift(values.passages(change.after));
  passages.push(await removals.passages({ tree: change.after, isIgnored }, changes));
  passages.push(strings.passages(change.after));
  return { passages: inOrder(passages.flat().filter((it) => !isPutRight(it, change))), leftOut };
}

/** What each edited file had as a value, and no longer has in that place. */
function replacedBy(
  { before, after, files }: TreeChange,
  changes: readonly FoundChange[],
): { subjects: Subject[]; strings: RetiredString[] }[] {
  const byPath = Map.groupBy(changes, ({ path }) => path);
  return files.flatMap((file) => {
    if (!file.after || !file.before) return [];
    const found = byPath.get(file.after) ?? [];
    const isSetting = holdsValues(file.after);
    if (found.length === 0 && !isSetting) return [];
    const texts = { before: before.read(file.before) ?? "", after: after.read(file.after) ?? "" };
    const lines = texts.after.split("\n");

    const known = found.flatMap((it) => subjectsOf(it, lines));
    const edits = (isSetting ? editsIn(file.after, texts) : []).map((edit) => {
      const cover = found.find(({ line, endLine = line }) =>
        line <= edit.line && edit.line <= endLine
      );
      // The finder has worked `2 * time.Hour` out, where the line alone shows a bare 2.
      const isMeasured = known.some(({ change, value }) =>
        change === cover && "unit" in value && value.unit
      );
      const subjects = (isMeasured ? [] : subjectsOf(edit, lines)).map((subject) => ({
        ...subject,
        change: cover ?? subject.change,
      }));
      const string = retiredStringOf(edit, lines[edit.line - 1]);
      return { subjects, strings: string ? [{ ...string, change: cover ?? edit }] : [] };
    });
    return [{ subjects: known, strings: [] }, ...edits];
  });
}

/** Whoever rewrote a line in this change, and gave the new value or name in it, knew of the old. */
function isPutRight(
  { path, text, change, corrected }: OutdatedPassage,
  { before, after, files }: TreeChange,
): boolean {
  if (before.contentId(path) === after.contentId(path)) return false;
  const earlier = files.find((file) => file.after === path)?.before;
  if (earlier !== undefined && before.read(earlier)?.includes(text)) return false;
  const own = new Set(text.match(/\w+/g));
  const isStated = (it: Change["after"] | undefined): boolean =>
    it?.match(/\w+/g)?.every((word) => own.has(word)) ?? false;
  return corrected === undefined ? change === null || isStated(change.after) : isStated(corrected);
}
