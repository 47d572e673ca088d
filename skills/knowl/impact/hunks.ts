/** The lines in which two versions differ. It loads an npm package, so import it lazily. */

import { diffArrays } from "diff";
import { type Hunk, outermostHunk } from "./lines.ts";

/** Past this many differing lines, everything between the first and the last is one hunk. */
const MAX_EDIT_LENGTH = 3000;

export function hunksBetween(before: string[], after: string[]): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [outermostHunk(before, after)];
  const hunks: Hunk[] = [];
  let [oldLine, newLine] = [1, 1];
  let open: Hunk | undefined;
  for (const { added, removed, value: { length } } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) hunks.push(open = { before: [oldLine, 0], after: [newLine, 0] });
    if (!added) oldLine += length;
    if (!removed) newLine += length;
    if (open) [open.before[1], open.after[1]] = [oldLine - 1, newLine - 1];
  }
  return hunks;
}
