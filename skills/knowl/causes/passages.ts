/** An edit, cut into the runs of lines that differ. */

import type { CodeDifference } from "../../../lib/changes/mod.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import { isSecret, isSecretFile, mask, maskCredentials } from "../../../lib/text/secrets.ts";
import type { CodeVersion, Region } from "../code/version.ts";
import { hunksBetween } from "../impact/hunks.ts";
import type { Edit, Versions } from "./edits.ts";

const MAX_LINE_LENGTH = 400;
const COMMENT = /^(\/\/|#(?![[!\w])|\/\*|\*( |\/|$)|\{\/\*|-- |<!--)/;
const PROSE = /\.(mdx?|mdc|markdown|rst|txt|adoc)$/i;
const ASSIGNED = /([\w.-]{1,80})["']?\s*(?::=|=>|[:=])\s*(?:"([^"]+)"|'([^']+)'|([^\s"',;]+)$)/g;

/** A line without its indentation. */
export interface Line {
  number: number;
  text: string;
}

/** Lines that were replaced by others. */
export interface Passage {
  removed: Line[];
  added: Line[];
  /** How many of the earlier lines of its region stand before it. */
  at: number;
  /** Where it stands in the later version. */
  line?: number;
  /** What the comparison of code makes of these lines. Empty for a refactoring, and outside code. */
  differences: CodeDifference[];
}

/** The passages of `edit`, given all that differs in the meaning of its files. */
export function passagesOf(
  { before, after }: Versions,
  edit: Edit,
  differences: readonly CodeDifference[],
): Passage[] {
  const [olds, nows] = [linesOf(before, edit.before), linesOf(after, edit.after)];
  const key = ({ text }: Line): string => text.replace(/[\s,;]/g, "").replaceAll("'", '"');
  return hunksBetween(olds.map(key), nows.map(key)).flatMap((hunk) => {
    const removed = olds.slice(hunk.before[0] - 1, hunk.before[1]);
    const added = nows.slice(hunk.after[0] - 1, hunk.after[1]);
    if (removed.map(key).join("") === added.map(key).join("")) return [];
    const own = differences.filter((it) =>
      covers(it.before, edit.before, removed) || covers(it.after, edit.after, added)
    );
    const line = (nows[hunk.after[0] - 1] ?? nows.at(-1))?.number;
    return { removed, added, at: hunk.before[0] - 1, line, differences: own };
  });
}

/** The lines of a region that say something. */
export function linesOf(version: CodeVersion, region: Region | undefined): Line[] {
  if (!region || version.text(region.path)?.includes("\0")) return [];
  const { path, line, endLine } = region;
  const hasComments = languageOf(path) !== undefined || !PROSE.test(path);
  return version.lines(path).slice(line - 1, endLine)
    .map((text, index) => ({ number: line + index, text: text.trim() }))
    .filter(({ text }) => text !== "" && !(hasComments && COMMENT.test(text)));
}

/** A line of the file at `path` as it may be shown. */
export function shown(path: string, { text }: Line): string {
  const isAllSecret = isSecretFile(path);
  return maskCredentials(text.slice(0, 10 * MAX_LINE_LENGTH)).replace(
    ASSIGNED,
    (whole, name, double, single, bare) => {
      // In code, a value without quotes is a name.
      const value: string | undefined = double ?? single ?? (languageOf(path) ? undefined : bare);
      return value && (isAllSecret || isSecret(name, value))
        ? whole.replace(value, mask(value))
        : whole;
    },
  ).slice(0, MAX_LINE_LENGTH).toWellFormed();
}

function covers(
  quote: CodeDifference["before"],
  region: Region | undefined,
  lines: Line[],
): boolean {
  return quote !== undefined && quote.path === region?.path &&
    lines.some(({ number }) => quote.line <= number && number <= quote.endLine);
}
