/** What an editing tool makes of a text. */

import { snapshotOf } from "./snapshot.ts";

export interface Replacement {
  from: string;
  to: string;
  everywhere: boolean;
}

/** An edit as far as its host describes it: a whole new text, replacements, or nothing. */
export interface TextEdit {
  content?: string;
  replacements?: Replacement[];
  /** The text that the tool found. */
  original?: string;
}

/** The text that the edit makes of `text`, if that can be known. */
export function applied(edit: TextEdit, text: string | undefined): string | undefined {
  if (edit.content !== undefined) return edit.content;
  return edit.replacements?.reduce(replaced, text);
}

/** What the file will hash to after the edit, if that can be known. */
export function hashAfter(edit: TextEdit, text: string | undefined): string | undefined {
  const result = applied(edit, text);
  return result === undefined ? undefined : snapshotOf(result).hash;
}

/**
 * The texts just before and just after an edit that has been made, given the version `known` from
 * earlier and the one on `disk` now. Any other difference between those is another writer's.
 */
export function bracket(
  edit: TextEdit,
  { known, disk }: { known: string; disk: string },
): { before: string; after: string } {
  const { replacements, content, original } = edit;
  if (content !== undefined) return { before: original ?? known, after: content };
  if (!replacements) return { before: original ?? known, after: disk };
  // A tool may adjust quotes or indentation, and a formatter may have run since.
  const isAsGiven = replacements.slice(-1).every(({ to }) => disk.includes(to));
  const after = isAsGiven ? applied(edit, original ?? known) : undefined;
  if (after !== undefined || original !== undefined) {
    return { before: original ?? known, after: after ?? disk };
  }
  return { before: (isAsGiven ? undone(edit, disk) : undefined) ?? known, after: disk };
}

/** The text of which the edit has made `text`, if that can be known. */
export function undone({ replacements }: TextEdit, text: string | undefined): string | undefined {
  return replacements?.map((each) => ({ ...each, from: each.to, to: each.from }))
    .reduceRight(replaced, text);
}

function replaced(
  text: string | undefined,
  { from, to, everywhere }: Replacement,
): string | undefined {
  if (text === undefined || from === "") return text === "" ? to : undefined;
  const parts = text.split(from);
  return parts.length === 2 || (everywhere && parts.length > 2) ? parts.join(to) : undefined;
}
